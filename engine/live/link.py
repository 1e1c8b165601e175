"""The interface to an external party: a deployed agent, a speech-to-speech model or a person."""

from collections import deque
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from audio.samples import RATE, Samples, silence
from engine.llm.faults import Outage
from verifier.log.schema import EndReason

MAX_QUEUED_S = 600


class LinkEnded(Exception):
    """The external party has hung up or is unusable. With an `outage`, the call gets no verdict."""

    def __init__(self, reason: EndReason, detail: str = "", outage: Outage | None = None) -> None:
        super().__init__(detail)
        self.reason, self.detail, self.outage = reason, detail, outage


@dataclass(frozen=True)
class TranscribedSpan:
    """Audio that was played to its end over these ticks, with the speaker's own transcript of it."""

    ticks: range
    text: str


@dataclass(frozen=True)
class LinkOutput:
    """One tick from the external party."""

    audio: Samples
    cut: bool = False  # queued audio was cleared
    busy: bool = False  # audio is queued, or a reply or a tool is in progress
    done: bool = False  # a tool has ended the call, so only a goodbye is left
    transcribed_spans: tuple[TranscribedSpan, ...] = ()  # newly known, from a party that sends its own


class Link(Protocol):
    """Used only from the loop's thread. `open` and `exchange` raise `LinkEnded` to end the call."""

    def open(self) -> None:
        """Connect. May block, since the clock has not started."""

    def exchange(self, heard: Samples) -> LinkOutput:
        """Send one tick of audio, and return one tick of the party's. Never blocks."""

    def close(self) -> None:
        """Called once, however the call ends, and even if `open` failed."""


class Playout:
    """A link's playout buffer, for audio that has arrived ahead of its time.

    Positions count queued samples, without the silence between them, so that a mark can name one.
    """

    def __init__(self) -> None:
        self._queue: deque[Samples] = deque()
        self.played = 0
        self.queued = 0

    @property
    def end(self) -> int:
        """The position after the last queued sample."""
        return self.played + self.queued

    def add(self, samples: Samples) -> None:
        self._queue.append(samples)
        self.queued += len(samples)
        if self.queued > MAX_QUEUED_S * RATE:
            raise LinkEnded("junk_frames", f"more than the limit of {MAX_QUEUED_S} s of sound was queued")

    def take(self, size: int) -> Samples:
        """The next `size` samples, padded with silence."""
        parts, wanted = [], size
        while wanted and self._queue:
            first = self._queue.popleft()
            if len(first) > wanted:
                self._queue.appendleft(first[wanted:])
            parts.append(first[:wanted])
            wanted -= len(parts[-1])
        self.played += size - wanted
        self.queued -= size - wanted
        return np.concatenate([*parts, silence(wanted)])

    def clear(self) -> None:
        self._queue.clear()
        self.queued = 0
