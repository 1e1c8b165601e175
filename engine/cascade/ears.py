"""The seam for how the agent hears, and the ears of a text call."""

from typing import Protocol

from engine.call.party import Signal
from engine.call.stage import Stage
from engine.cascade.turns import Stretch
from verifier.log import Heard


class Ears(Protocol):
    stretch: Stretch | None  # the speech under way
    hears_voice: bool

    @property
    def busy(self) -> bool:
        """The caller is speaking, or a final transcript is on its way."""

    def listen(self, incoming: Signal, agent_speaking: bool) -> list[Stretch]:
        """Take one tick, and return the stretches whose final transcripts it releases."""

    def stop(self) -> None: ...


class TextEars:
    """Reads the caller's words without error or delay, and knows when each utterance ends."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.stretch: Stretch | None = None
        self.hears_voice = False

    @property
    def busy(self) -> bool:
        return self.stretch is not None

    def listen(self, incoming: Signal, agent_speaking: bool) -> list[Stretch]:
        clock, self.hears_voice = self._stage.clock, incoming.speaking
        if incoming.speaking:
            self.stretch = self.stretch or Stretch(clock.now - 1, clock.now)
            self.stretch.length_ms = self.stretch.voice_ms = self.stretch.voice_ms + clock.tick_ms
            self.stretch.end = clock.now
            self.stretch.text = " ".join([*self.stretch.text.split(), *incoming.words])
            return []
        if self.stretch is None:
            return []
        whole, self.stretch = self.stretch, None
        self._stage.log(Heard(type="final", side="agent", text=whole.text, start=whole.start, end=whole.end))
        return [whole]

    def stop(self) -> None:
        """Nothing is ever under way."""
