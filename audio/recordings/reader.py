"""Opens whatever a phone system saved, and reads it block by block."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile
import soxr

from audio.recordings import sniff, wav
from audio.recordings.decoded import MAX_HOURS, MAX_S, BadRecording, DecodedAudio, Truncated, Unreadable
from audio.recordings.ffmpeg import open_ffmpeg
from audio.samples import RATE, Samples

ENCODINGS = {
    "s16le": ("PCM_16", "LITTLE"),
    "s16be": ("PCM_16", "BIG"),
    "u8": ("PCM_U8", "FILE"),
    "f32le": ("FLOAT", "LITTLE"),
    "mu-law": ("ULAW", "FILE"),
    "a-law": ("ALAW", "FILE"),
    "gsm": ("GSM610", "FILE"),
}
MIN_RATE, MAX_RATE = 1000, 768_000
_TOO_LONG = f"is longer than the limit of {MAX_HOURS} hours"
_LOUDEST = 2.0**31  # some recorders write floats on the scale of whole numbers


@dataclass(frozen=True)
class RawFormat:
    """What a file with no header cannot say for itself."""

    encoding: str
    rate: int
    channels: int


@dataclass(frozen=True)
class ReadOptions:
    raw: RawFormat | None = None  # for a file that has no header
    allow_truncated: bool = False


@contextmanager
def open_recording(path: Path, reading: ReadOptions) -> Iterator[DecodedAudio]:
    """Decodes at the file's own rate. Any fault, on opening or in a block, raises `BadRecording`."""
    try:
        with ExitStack() as stack:
            audio = _open(stack.enter_context(_file(path)), reading.raw, stack)
            if audio.truncation:
                _truncated(audio, audio.truncation, reading)
            if not MIN_RATE <= audio.rate <= MAX_RATE:
                raise Unreadable(f"has a rate of {audio.rate:,} Hz, outside {MIN_RATE:,} to {MAX_RATE:,}")
            if audio.seconds > MAX_S:
                raise Unreadable(_TOO_LONG)
            yield replace(audio, blocks=_checked(audio, reading))
    except Unreadable as error:
        raise BadRecording(f"{path} {error}") from error


def phone_blocks(audio: DecodedAudio) -> Iterator[Samples]:
    """The blocks, resampled to 8 kHz. Audio that is at 8 kHz already keeps every sample."""
    if audio.rate == RATE:
        yield from audio.blocks
        return
    resampler = soxr.ResampleStream(audio.rate, RATE, audio.channels)
    yield from map(resampler.resample_chunk, audio.blocks)
    yield resampler.resample_chunk(np.zeros((0, audio.channels), np.float32), last=True)


def _file(path: Path) -> BinaryIO:
    try:
        if not path.is_file():  # opening a pipe would wait for ever
            raise Unreadable("is not a file" if path.exists() else "does not exist")
        # By descriptor, so that no decoder sees a name, and goes by its extension.
        return os.fdopen(os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0)), "rb")
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from error


def _open(file: BinaryIO, raw: RawFormat | None, stack: ExitStack) -> DecodedAudio:
    start = sniff.head(file)
    if kind := sniff.container(start):
        audio = _open_wav(file, stack) if kind == "wav" else open_ffmpeg(file, kind, stack)
        if raw:
            audio.warnings.append("has a header, which was used in place of the options for raw audio")
        return audio
    if not start:
        raise Unreadable("is empty")
    if what := sniff.not_audio(start):
        raise Unreadable(f"is not audio: it is {what}")
    if raw is None:
        raise Unreadable(
            "is not audio in a known format, such as WAV, FLAC, MP3, Ogg or M4A. "
            "If it is audio with no header, give --raw-encoding, --raw-rate and --raw-channels"
        )
    source = soundfile.SoundFile(file, "r", raw.rate, raw.channels, *ENCODINGS[raw.encoding], format="RAW")
    return _by_libsndfile(stack.enter_context(source), f"raw {raw.encoding}")


def _open_wav(file: BinaryIO, stack: ExitStack) -> DecodedAudio:
    found = wav.repaired(file)
    try:
        source = stack.enter_context(soundfile.SoundFile(found.file))
        audio = _by_libsndfile(source, f"wav {source.subtype.lower()}")
    except soundfile.SoundFileError:
        if found.is_pcm:  # FFmpeg would take it for another width
            raise Unreadable(
                "is a WAV with a damaged header, or with PCM samples over 32 bits wide"
            ) from None
        audio = open_ffmpeg(found.file, "wav", stack)  # G.722 and the like
    if found.warning:
        audio.warnings.append(found.warning)
    return replace(audio, truncation=found.truncation)


def _by_libsndfile(source: soundfile.SoundFile, encoding: str) -> DecodedAudio:
    def blocks() -> Iterator[Samples]:
        while len(block := source.read(source.samplerate, "float32", always_2d=True)):
            yield block

    return DecodedAudio(
        encoding, source.samplerate, source.channels, source.frames / source.samplerate, blocks()
    )


def _checked(audio: DecodedAudio, reading: ReadOptions) -> Iterator[Samples]:
    count = 0
    try:
        for block in audio.blocks:
            count += len(block)
            if count > MAX_S * audio.rate:
                raise Unreadable(_TOO_LONG)
            if not (np.abs(block) <= _LOUDEST).all():
                raise Unreadable("holds samples that are no sound: NaN, infinite or absurdly large")
            yield block
    except Truncated as error:
        if not audio.truncation:
            _truncated(audio, str(error), reading)


def _truncated(audio: DecodedAudio, how: str, reading: ReadOptions) -> None:
    if not reading.allow_truncated:
        raise Unreadable(f"{how}. --allow-truncated takes the part that is there")
    audio.warnings.append(how)
