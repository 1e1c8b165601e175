"""The simulated caller as a party: its mind says what, its turn-taking says when."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from engine.call.jobs import Job
from engine.call.mouth import Mouth
from engine.call.party import Output, Signal
from engine.call.stage import Stage
from engine.call.tools import ToolRunner
from personas.mind import CallerMind, Move, UseTool
from personas.turns import Action, CallerTurns, Situation
from verifier.log import EndReason, Trouble

if TYPE_CHECKING:
    from engine.call.manner import Manner

_BACKCHANNEL = "Uh-huh."
_ENDINGS: dict[Action, EndReason] = {Action.HANG_UP: "caller_hung_up", Action.GIVE_UP: "caller_gave_up"}


class Caller:
    def __init__(
        self,
        stage: Stage,
        mind: CallerMind,
        turns: CallerTurns,
        mouth: Mouth,
        tools: ToolRunner,
        manner: "Manner | None" = None,
    ) -> None:
        self._stage, self._mind, self._turns, self._mouth, self._tools = stage, mind, turns, mouth, tools
        self._manner = manner
        self._heard: list[str] = []  # the agent's words that are not yet answered
        self._considered = 0  # how many of them the present thought has seen
        self._thought: Job[Move | UseTool | None] | None = None
        self._using: UseTool | None = None
        self._tool_numbers = count(1)
        self._interrupting = False
        self._done = False

    def step(self, incoming: Signal) -> Output:
        self._hear(incoming)
        action = self._turns.next_action(
            Situation(
                agent_speaking=incoming.speaking,
                caller_speaking=self._talking and self._mouth.speaking,
                busy=bool(self._thought or self._using or self._talking),
                unanswered=bool(self._heard),
                done=self._done,
            )
        )
        self._begin(action)
        self._carry_on()
        if self._manner:
            self._manner.stray(self._mouth)
        begins = self._mouth.beginning()
        return Output(*self._mouth.play(), begins=begins, leaving=_ENDINGS.get(action))

    def stop(self) -> None:
        if self._thought:
            self._thought.cancel()
        self._tools.cancel()
        self._mouth.stop()

    @property
    def _talking(self) -> bool:
        """To the agent. A cough or an aside holds up nothing that the caller has to say."""
        return self._mouth.kind in ("turn", "backchannel")

    def _hear(self, incoming: Signal) -> None:
        # Someone who cuts in is not listening to the rest of the sentence that they cut into.
        self._interrupting &= self._talking and incoming.speaking
        if not self._interrupting:
            self._heard += incoming.words

    def _begin(self, action: Action) -> None:
        if action is Action.ANSWER:
            self._think(partial(self._mind.reply, " ".join(self._heard)))
        elif action is Action.INTERRUPT:
            self._think(partial(self._mind.interrupt, " ".join(self._heard)))
        elif action is Action.CHECK_IN:
            self._think(self._mind.check_in)
        elif action is Action.BACKCHANNEL:
            self._mouth.stop()
            self._mouth.say(_BACKCHANNEL, "backchannel")
        elif action is Action.YIELD and self._mouth.kind == "turn":
            self._mouth.stop()

    def _think(self, thought: Callable[[], Move | UseTool | None]) -> None:
        # No delay is charged: the silence that the caller waits out stands for its thinking.
        self._thought, self._considered = self._stage.start(thought, 0), len(self._heard)

    def _carry_on(self) -> None:
        if self._using and (outcome := self._tools.finished()):
            self._thought, self._using = self._stage.start(partial(self._using.then, outcome), 0), None
        if self._thought and self._thought.ready():
            move, self._thought = self._thought.result(), None
            if isinstance(move, UseTool):
                self._using = move
                self._tools.start(f"caller_{next(self._tool_numbers)}", move.name, move.arguments)
            elif move:
                self._make(move)

    def _make(self, move: Move) -> None:
        if move.puzzled:
            self._stage.log(Trouble(side="caller", text=" ".join(self._heard[: self._considered])))
        del self._heard[: self._considered]
        self._done, self._interrupting = move.done, True
        if move.text:
            self._say(move.text)

    def _say(self, text: str) -> None:
        self._mouth.stop()  # a cough or an aside
        if self._manner:
            self._manner.say(self._mouth, text)
        else:
            self._mouth.say(text)
