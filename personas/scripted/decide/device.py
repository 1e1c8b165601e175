"""Carries out instructions with the caller's own tools, and reports what came of each before all else."""

import re
from collections.abc import Callable, Generator, Sequence

from audio.text.mentions import has_phrase
from packs.format.controls import Action, action_for
from packs.format.world import ToolResult
from packs.inputs.fields import Row
from personas import acts
from personas.acts import Act, AskDone, AskWorks, ClaimFixed, Instruct
from personas.caller_policy import Move, UseTool
from personas.scripted.decide.state import State, Turn

_MAX_STEPS = 8  # in one turn, since a person would remember no more
_BLANK = re.compile(r"<([\w-]+)>")

_Step = Instruct | AskDone | AskWorks
_Work = Generator[tuple[str, Row], ToolResult, bool]  # yields tool calls, and returns whether to go on
_Answer = Callable[[Sequence[Act], str, bool], Move]


def concerns_device(state: State, heard: Sequence[Act]) -> bool:
    turn = Turn(_as_understood(state, heard))
    return turn.has(Instruct, AskDone, AskWorks) or _must_test(state, turn)


def _as_understood(state: State, heard: Sequence[Act]) -> list[Act]:
    """To a caller with no device, an instruction is only advice, and a question about one makes no sense."""
    instead: dict[type, Act] = {}
    if not state.request.tries:
        instead[ClaimFixed] = acts.Done(state.current)
        if not state.pack.controls:
            instead[Instruct] = acts.Tell()
        if not state.reports:
            instead[AskWorks] = acts.Unclear()
    if not (state.request.tries or state.pack.controls):
        instead[AskDone] = acts.Unclear()
    return [instead.get(type(act), act) for act in heard]


def carry_out(state: State, heard: Sequence[Act], answer: _Answer) -> Move | UseTool:
    """`answer` replies to the acts, given the caller's report and whether a step was not understood."""
    turn, run = Turn(_as_understood(state, heard)), _Run(state)
    steps = [act for act in turn.acts if isinstance(act, _Step)][:_MAX_STEPS]
    if turn.has(acts.Unfinished) and not turn.asks:  # the last step may yet be taken back
        steps = []
    elif steps:  # the agent has yet to hear how they went, so it is too soon to leave
        turn = Turn([act for act in turn.acts if not isinstance(act, acts.Close)])
    elif _must_test(state, turn):
        steps, run.is_asked = [AskWorks()], not turn.has(acts.Close)
    state.pending = state.pending if turn.has(acts.AskAgain, acts.Hold, acts.Unfinished) else None
    misquoted = {check.fact for check in turn.all(acts.ReadBack) if check.right is False}
    work = run.follow(steps, misquoted)

    def resume(outcome: ToolResult | None) -> Move | UseTool:
        try:
            tool, arguments = work.send(outcome) if outcome else next(work)
        except StopIteration:
            return answer(turn.acts, " ".join(run.said), run.is_puzzled)
        return UseTool(tool, arguments, resume)

    return resume(None)


def _must_test(state: State, turn: Turn) -> bool:
    """A caller that can test its request does so before it believes in a fix, or leaves."""
    is_in_doubt = state.progress.stated and not (state.progress.done or state.last.done)
    return bool(state.request.tries) and is_in_doubt and turn.has(ClaimFixed, acts.Close)


class _Run:
    """The steps of one turn."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._used: list[Action] = []
        self.said: list[str] = []
        self.is_asked = True  # or else the caller tests its request of its own accord
        self.is_puzzled = False

    def follow(self, steps: Sequence[_Step], misquoted: set[str]) -> _Work:
        """Stops at a step that cannot be done, since the later ones may rest on it."""
        for step in steps:
            if isinstance(step, AskDone):
                self._recall(step)
            elif not (yield from self._test() if isinstance(step, AskWorks) else self._obey(step, misquoted)):
                return False
        return True

    def _obey(self, step: Instruct, misquoted: set[str]) -> _Work:
        state, action = self._state, self._action(step)
        if action is None:
            self.said.append(state.say("cannot_find"))
            self.is_puzzled = True
            return False
        if misquoted & {*_BLANK.findall(str(action.arguments))}:  # it is meant for another card, say
            return False
        state.pending = Instruct(step.control, step.action) if action.dictated else None
        if len(step.values) != len(action.dictated):
            wanted = state.say.joined("and", (name.replace("_", " ") for name in action.dictated))
            self.said.append(state.say("what_value", label=wanted))
            return False
        if self._is_repeat(action):
            state.pending = None
            return True
        if has_worked := (yield from self._use(action, dict(zip(action.dictated, step.values, strict=True)))):
            state.pending = None
        return has_worked

    def _is_repeat(self, action: Action) -> bool:
        """A step is often said twice, as what to do and then as how."""
        changes = [each for each in self._used if each.verb != "look"]
        return action in (*self._used[-1:], *changes[-1:])

    def _test(self) -> _Work:
        tries = self._state.request.tries
        if tries is None:
            self._recall(AskDone())
        elif not (self._used and self._used[-1].verb == "try"):
            own = Action(verb="try", tool=tries.tool, arguments=tries.arguments)
            found = action_for(self._state.pack.controls, own.tool, own.arguments)
            return (
                yield from self._use(own.model_copy(update={"answer": found[1].answer if found else ""}), {})
            )
        return True

    def _use(self, action: Action, dictated: Row) -> _Work:
        state, tries = self._state, self._state.request.tries
        call = action.tool, self._filled(action.arguments) | dictated
        outcome = yield call
        report = action.report(outcome.ok, outcome.result)
        if outcome.ok and tries and call == (tries.tool, self._filled(tries.arguments)):
            state.progress.done = has_phrase(str(outcome.result), tries.works_when)
            verdict = ("" if self.is_asked else "tried_") + ("works" if state.progress.done else "fails")
            self.said += [state.say(verdict)] * (action.verb != "look")
        elif outcome.ok and tries and action.verb not in ("look", "try"):
            state.progress.done = False  # what worked before the change may no longer
        self.said.append(report)
        self._used.append(action)
        state.reports.append((action, f"{state.say('yes')} {report}" if outcome.ok else report))
        return outcome.ok

    def _recall(self, question: AskDone) -> None:
        state, action = self._state, self._action(question)
        if self.said and not action:  # the caller is reporting already
            return
        if reports := [report for done, report in state.reports if action in (None, done)]:
            self.said.append(reports[-1])
        else:
            self.said.append(state.say("should_i" if action else "not_yet"))
            state.pending = Instruct(question.control, question.action) if action else None

    def _action(self, step: Instruct | AskDone) -> Action | None:
        control = self._state.pack.controls.get(step.control or "")
        return control.action(step.action) if control else None

    def _filled(self, arguments: Row) -> Row:
        facts = self._state.brief.facts | self._state.request.facts
        return {
            name: _BLANK.sub(lambda blank: facts.get(blank[1], ""), value)
            if isinstance(value, str)
            else value
            for name, value in arguments.items()
        }
