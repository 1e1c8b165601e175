"""The two sides of a recorded call, from one file or from two. Anything else is refused by its cause."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from audio.recordings.leaks import is_copy
from audio.recordings.reader import Reading, open_recording
from audio.recordings.sound import BadRecording
from audio.recordings.track import Track, read_tracks
from audio.samples import RATE

SHORTEST_S = 0.5
_SILENT_DBFS = -100.0  # less than a 16-bit sample can hold
_UNEVEN_S = 1.0
_STEREO = ("the left channel", "the right channel")


@dataclass(frozen=True)
class Channel:
    track: Track
    label: str  # as a message names it, without the file's folder
    encoding: str
    rate: int


@dataclass(frozen=True)
class Pair:
    channels: tuple[Channel, Channel]  # the left and the right, or as the files were given
    warnings: list[str]


def read_stereo(path: Path, reading: Reading, stack: ExitStack) -> Pair:
    hint = (
        "is mono, so the two sides cannot be told apart. Get the two-channel recording from your phone "
        "system, or, if this is one side's file, give the agent's with --agent-file"
    )
    (left, right), warnings = _read(path, reading, stack, _STEREO, hint)
    _require_two_sides(left, right, where=str(path))
    return Pair((left, right), warnings)


def read_two_files(first: Path, second: Path, reading: Reading, stack: ExitStack) -> Pair:
    hint = "has two channels, and one side's file should have one. Import it alone, with --caller-channel"
    (one,), warnings = _read(first, reading, stack, (first.name,), hint)
    (other,), more = _read(second, reading, stack, (second.name,), hint)
    _require_two_sides(one, other, where=f"{first} and {second}")
    if (apart_s := abs(one.track.length - other.track.length) / RATE) > _UNEVEN_S:
        more.append(
            f"the two files differ in length by {apart_s:.1f} s, and were taken to start together. "
            "If one started late, every latency is wrong"
        )
    return Pair((one, other), warnings + more)


def read_caller(
    path: Path, place: str, reading: Reading, stack: ExitStack
) -> tuple[Channel, Track | None, list[str]]:
    """With the other side, if the file has one, and the warnings. `place` is left, right or mono."""
    if place == "mono":
        hint = (
            "has two channels, and phone systems differ in who is where: give --caller-channel left or right"
        )
        (alone,), warnings = _read(path, reading, stack, ("its one channel",), hint)
        return alone, None, warnings
    hint = "is mono. If it holds the caller alone, leave out --caller-channel"
    channels, warnings = _read(path, reading, stack, _STEREO, hint)
    own, other = channels[:: -1 if place == "right" else 1]
    if other.track.loud_dbfs < _SILENT_DBFS:
        return own, None, warnings
    _require_two_sides(own, other, where=str(path))
    return own, other.track, warnings


def _read(
    path: Path, reading: Reading, stack: ExitStack, labels: tuple[str, ...], otherwise: str
) -> tuple[list[Channel], list[str]]:
    with open_recording(path, reading) as sound:
        if sound.channels > 2:
            raise BadRecording(f"{path} has {sound.channels} channels, and a call has two sides")
        if sound.channels != len(labels):
            raise BadRecording(f"{path} {otherwise}")
        tracks = read_tracks(sound, stack)
    if (seconds := tracks[0].length / RATE) < SHORTEST_S:
        raise BadRecording(f"{path} is too short for a call: it holds {seconds:.2f} s of audio")
    channels = [Channel(*side, sound.encoding, sound.rate) for side in zip(tracks, labels, strict=True)]
    return channels, [f"{path.name} {warning}" for warning in sound.warnings]


def _require_two_sides(one: Channel, other: Channel, where: str) -> None:
    silent = [channel.label for channel in (one, other) if channel.track.loud_dbfs < _SILENT_DBFS]
    if len(silent) == 2:
        raise BadRecording(f"{where}: both sides are silent")
    if silent:
        raise BadRecording(f"{where}: {silent[0]} is silent, so one side is missing or mixed with the other")
    if is_copy(one.track, other.track) or is_copy(other.track, one.track):
        raise BadRecording(
            f"{where}: the channels are identical, or one is a copy of the other. "
            "It is mono in effect, so the two sides cannot be told apart"
        )
