"""The cascade's turn-taking: when the caller has finished, and when to stop for them."""

from dataclasses import dataclass
from typing import Protocol


@dataclass
class Stretch:
    """The caller's speech since it began, as far as the ears can tell."""

    start: int  # ticks
    end: int
    voice_ms: int = 0
    silence_ms: int = 0  # since the last voice


class Endpointer(Protocol):
    def has_ended(self, stretch: Stretch) -> bool: ...


class BargeIn(Protocol):
    def interrupts(self, stretch: Stretch) -> bool: ...


@dataclass(frozen=True)
class EndOnSilence:
    silence_ms: int

    def has_ended(self, stretch: Stretch) -> bool:
        return stretch.silence_ms >= self.silence_ms


@dataclass(frozen=True)
class BargeInOnDuration:
    """Counted within one stretch, so that separate "uh-huh"s never add up to an interruption."""

    voice_ms: int

    def interrupts(self, stretch: Stretch) -> bool:
        return stretch.voice_ms >= self.voice_ms
