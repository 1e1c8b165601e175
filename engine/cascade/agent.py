"""The cascade as a party: it joins ears, mind and mouth, and decides who has the floor."""

from engine.call.mouth import Mouth
from engine.call.party import Output, Signal
from engine.call.stage import Stage
from engine.cascade.ears import Ears
from engine.cascade.mind import Mind
from engine.cascade.turns import BargeIn
from verifier.log import Heard, Ignored


class Cascade:
    def __init__(self, stage: Stage, ears: Ears, mind: Mind, mouth: Mouth, barge_in: BargeIn) -> None:
        self._stage, self._ears, self._mind, self._mouth, self._barge_in = stage, ears, mind, mouth, barge_in

    def step(self, incoming: Signal) -> Output:
        ears, mind, mouth = self._ears, self._mind, self._mouth
        finals = ears.listen(incoming)
        if not mind.ending:  # a goodbye is played to its end
            self._react(finals)
        mind.step(may_reply=bool(mind.ending) or not ears.busy)
        audio, speaking = mouth.play()
        working = mind.busy or mouth.busy
        return Output(
            audio,
            speaking,
            busy=working or ears.busy,
            hears_voice=ears.hears_voice,
            leaving=None if working else mind.ending,
        )

    def stop(self) -> None:
        self._ears.stop()
        self._mind.stop()

    def _react(self, finals: list[Heard]) -> None:
        # Before the agent is audible, any speech holds it back: the caller had not finished.
        stretch = self._ears.stretch
        if stretch and (not self._mouth.speaking or self._barge_in.interrupts(stretch)):
            self._mind.give_way()
        for heard in finals:
            talked_through = self._mouth.speaking or heard.end <= self._mouth.finished_at
            if talked_through or not any(character.isalnum() for character in heard.text):
                self._stage.log(Ignored(side="agent", text=heard.text))
            else:
                self._mind.hear(heard.text)
