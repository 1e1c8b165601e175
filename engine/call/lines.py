"""The channels that carry one party's output to the other."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

from audio.samples import Samples
from engine.call.clock import Clock
from engine.call.party import Output, Signal

if TYPE_CHECKING:
    from audio.line.effects.effect import Effect


class Line(Protocol):
    def carry(self, output: Output) -> Signal: ...

    def effects(self) -> tuple[str, ...]:
        """The labels of the effects that acted on the last tick."""


class PhoneLine:
    """Carries audio only, so the agent sees neither the caller's words nor their speech kind."""

    def __init__(self, effects: Sequence["Effect"], on_turn: Callable[[int], None] = lambda _: None) -> None:
        """`on_turn` gets each turn's length in samples, just before the turn starts."""
        self._effects = effects
        self._on_turn = on_turn

    def carry(self, output: Output) -> Signal:
        if output.new_turn_samples:
            self._on_turn(output.new_turn_samples)
        audio = output.audio
        for effect in self._effects:
            audio = effect(audio)
        return Signal(audio)

    def effects(self) -> tuple[str, ...]:
        return tuple(label for effect in self._effects for label in effect.labels)


class PerfectLine:
    """Carries clean audio and the words played: always to the caller, and in a text call to the agent."""

    def carry(self, output: Output) -> Signal:
        if output.speaking is None:
            return Signal(output.audio)
        return Signal(output.audio, speaking=True, words=output.speaking.words)

    def effects(self) -> tuple[str, ...]:
        return ()


class GroundTruthLine:
    """Wraps a line and records the words sent into it: the only route by which ground truth bypasses a line.

    Used only for `asr.perfect` and `endpoint.policy=perfect`. The signal is unchanged.
    """

    def __init__(self, line: Line, clock: Clock) -> None:
        self._line, self._clock = line, clock
        self._addressed = False
        self._words: list[tuple[int, str]] = []  # each with the tick in which it ended

    def carry(self, output: Output) -> Signal:
        speaking = output.speaking
        self._addressed = speaking is not None and speaking.kind in ("turn", "backchannel")
        self._words += [(self._clock.now, word) for word in (speaking.words if speaking else ())]
        return self._line.carry(output)

    def effects(self) -> tuple[str, ...]:
        return self._line.effects()

    def is_voice(self, frame: Samples) -> bool:
        """A perfect VAD: true throughout an utterance addressed to the agent, and at no other time."""
        return self._addressed

    def transcript(self, length_ms: int) -> str:
        """The words that ended in the last `length_ms` of what was carried."""
        first = self._clock.now - math.ceil(length_ms / self._clock.tick_ms)
        return " ".join(word for tick, word in self._words if tick >= first)

    def forget(self) -> None:
        """Drop the recorded words, so that two segments which share a tick do not both get them."""
        self._words.clear()
