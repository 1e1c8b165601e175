"""Finds audio files by their first bytes. Phone systems and downloads often get the extension wrong."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from audio.recordings.decoded import SUFFIXES

_HEAD_BYTES = 16_384
# By FFmpeg's names for them. Playlists, which name other files and addresses, are left out on purpose.
_SIGNATURES = {
    "wav": rb"(RIFF|RIFX|RF64)(.{4}WAVE|.{0,7}\Z)",
    "flac": rb"fLaC",
    "ogg": rb"OggS",
    "mp4": rb".{4}ftyp",
    "matroska": rb"\x1a\x45\xdf\xa3",
    "aiff": rb"FORM.{4}AIF[FC]",
    "au": rb"\.snd",
    "nistsphere": rb"NIST_1A",
    "amr": rb"#!AMR",
    "asf": rb"\x30\x26\xb2\x75\x8e\x66\xcf\x11",
}
_NOT_AUDIO = {
    "a playlist, which only names other files": rb"\W*(EXTM3U|ffconcat|playlist\])",
    "HTML or XML, perhaps the error from a download": rb"(\xef\xbb\xbf)?\s*<[!?a-zA-Z][ -~]{4}",
    "JSON, perhaps the error from a download": rb'(\xef\xbb\xbf)?\s*\{\s*"\w+"\s*:',
    "a Git LFS pointer": rb"version https://git-lfs",
    "an archive": rb"PK\x03\x04|\x1f\x8b\x08",
}
_MP3_KBPS = {
    True: (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0),
    False: (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0),
}
_FRAMES = 4  # quiet mu-law often begins just as a frame does, but does not go on so

# Headerless audio can only be known by its name.
_NAMED_AS_AUDIO = SUFFIXES | {
    *(".al", ".alaw", ".gsm", ".pcm", ".pcma", ".pcmu", ".sln", ".sln16", ".ul", ".ulaw"),
    *(".mka", ".mp4", ".wav49", ".webm"),
}


def head(file: BinaryIO) -> bytes:
    """The first bytes, after any ID3 tag."""
    file.seek(0)
    start = file.read(_HEAD_BYTES)
    if re.match(rb"ID3[\x02-\x04]\x00.[\x00-\x7f]{4}", start, re.DOTALL):
        file.seek(10 + sum(byte << 7 * place for place, byte in enumerate(reversed(start[6:10]))))
        start = file.read(_HEAD_BYTES)
    file.seek(0)
    return start


def container(start: bytes) -> str | None:
    if name := _matching(_SIGNATURES, start):
        return name
    return next((name for name in ("mp3", "aac") if _is_run_of_frames(start.lstrip(b"\0"), name)), None)


def not_audio(start: bytes) -> str | None:
    """What the file is, if it is something that is often saved in place of a recording."""
    return _matching(_NOT_AUDIO, start)


def _matching(patterns: dict[str, bytes], start: bytes) -> str | None:
    return next((name for name, pattern in patterns.items() if re.match(pattern, start, re.DOTALL)), None)


def _is_run_of_frames(data: bytes, name: str) -> bool:
    at = 0
    for _ in range(_FRAMES):
        header = data[at : at + 6]
        if len(header) < 6 or header[:2] != data[:2] or not (size := frame_bytes(header, name)):
            return False
        at += size
    return True


def frame_bytes(header: bytes, name: str) -> int:
    """The size of the MP3 or AAC frame that begins so, or 0 if none does."""
    word = int.from_bytes(header[:6].ljust(6, b"\0"), "big")
    if name == "aac":
        return word >> 5 & 0x1FFF if word >> 32 & 0xFFF6 == 0xFFF0 else 0
    version, kbps, rate, padding = word >> 35 & 3, word >> 28 & 15, word >> 26 & 3, word >> 25 & 1
    if word >> 32 & 0xFFE6 != 0xFFE2 or version == 1 or rate == 3:
        return 0
    first = version == 3  # MPEG-1, whose rates the later versions halve and quarter
    hertz = (44_100, 48_000, 32_000)[rate] // {3: 1, 2: 2, 0: 4}[version]
    size = (144_000 if first else 72_000) * _MP3_KBPS[first][kbps] // hertz
    return size and size + padding


@dataclass
class FoundFiles:
    files: list[Path] = field(default_factory=list)
    passed_over: list[Path] = field(default_factory=list)  # neither audio nor named like it
    problems: dict[Path, str] = field(default_factory=dict)


def find_audio(folder: Path, skip: Callable[[Path], bool]) -> FoundFiles:
    """At any depth, without hidden files and folders, or the folders for which `skip` holds."""
    found = FoundFiles()

    def unlisted(error: OSError) -> None:
        found.problems[Path(error.filename)] = f"cannot read the folder {error.filename}: {error.strerror}"

    for parent, folders, names in os.walk(folder, onerror=unlisted):
        folders[:] = sorted(
            name for name in folders if not (name.startswith(".") or skip(Path(parent, name)))
        )
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            (found.files if _looks_like_audio(path) else found.passed_over).append(path)
    return found


def _looks_like_audio(path: Path) -> bool:
    if path.suffix.lower() in _NAMED_AS_AUDIO:
        return True
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return container(head(file)) is not None
    except OSError:
        return True  # it may be, and importing it will say why it cannot be read
