"""Twilio's playout buffer of the agent's audio, with its marks."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from audio.line.effects.g711 import MU_LAW
from audio.samples import RATE, Samples, sample_count
from engine.live.link import LinkEnded, Playout

MAX_MARKS = 100_000
MAX_MARK_CHARS = 20_000_000  # of their names together
_AUDIBLE = 0.01  # of full scale
_STREAMING_LEAD = sample_count(200)


class MediaBuffer:
    def __init__(self) -> None:
        self._playout = Playout()
        self._marks: deque[tuple[int, str]] = deque()  # each with its playout position
        self._mark_chars = 0
        self._quiet = _STREAMING_LEAD  # samples since the last audible one
        self._audible_until = 0  # a playout position

    @property
    def queued_ms(self) -> int:
        return self._playout.queued * 1000 // RATE

    @property
    def marks(self) -> int:
        return len(self._marks)

    @property
    def ahead(self) -> bool:
        """Whether more audible audio is queued than an agent that streams in real time would have."""
        return self._audible_until - self._playout.played > _STREAMING_LEAD

    @property
    def sounding(self) -> bool:
        """Whether the agent is audible. One that streams in real time can be cut off with nothing queued."""
        return self.ahead or self._quiet < _STREAMING_LEAD

    def add(self, payload: bytes) -> None:
        sound = MU_LAW.decode(np.frombuffer(payload, np.uint8))
        if (audible := np.abs(sound) > _AUDIBLE).any():
            self._audible_until = self._playout.end + len(sound) - int(audible[::-1].argmax())
        if payload:
            self._playout.add(sound)

    def mark(self, name: str) -> None:
        self._marks.append((self._playout.end, name))
        self._mark_chars += len(name)
        if len(self._marks) > MAX_MARKS or self._mark_chars > MAX_MARK_CHARS:
            limits = f"{MAX_MARKS:,} marks, or {MAX_MARK_CHARS:,} characters of their names"
            raise LinkEnded("junk_frames", f"more than the limit of {limits}, was queued")

    def reached(self) -> Iterator[str]:
        """Pop the marks that have no audio left before them, whether it was played or cleared."""
        while self._marks and (self._marks[0][0] <= self._playout.played or not self._playout.queued):
            _, name = self._marks.popleft()
            self._mark_chars -= len(name)
            yield name

    def take(self, size: int) -> Samples:
        sound = self._playout.take(size)
        self._quiet = 0 if np.abs(sound).max() > _AUDIBLE else self._quiet + size
        return sound

    def clear(self) -> None:
        self._playout.clear()
        self._quiet, self._audible_until = _STREAMING_LEAD, 0
