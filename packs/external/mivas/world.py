"""One call in an industry: which agent has it, what that agent may use, and the verdict."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue

from packs.external.child import RestartingChild
from packs.external.mivas.checks import ComparisonRules, call_checks, differences, handoff_check, is_empty
from packs.external.mivas.files import ExpectedCall, OfferedTool, TaskEntry, ToolEntry
from packs.external.world import ExternalWorld
from packs.format.kinds import Side
from packs.format.pack import Pack
from packs.format.schema import Task
from packs.format.world import ExternalCheck, ToolResult
from packs.inputs.fields import Row

_HANG_UP = "end_call"

Offers = Mapping[str, Mapping[str, OfferedTool]]  # by agent and tool. The first agent answers the phone.


@dataclass(frozen=True)
class Industry:
    server: RestartingChild
    offers: Offers
    tools: Mapping[str, ToolEntry]
    rules: ComparisonRules
    tasks: Mapping[str, TaskEntry]  # by their ids here


class MivasWorld(ExternalWorld):
    def __init__(self, industry: Industry, pack: Pack, task: Task) -> None:
        super().__init__(industry.server, pack)
        self._industry, self._task = industry, industry.tasks[task.id]
        self._agent = next(iter(industry.offers))
        self._handoffs: list[str] = []
        self.made: list[ExpectedCall] = []
        self.refused: list[str] = []  # the tools of those calls that failed

    def prompt(self) -> str:
        return self._pack.agents[self._agent].prompt

    def tools(self, side: Side) -> list[dict[str, Any]]:
        names = self._industry.offers[self._agent] if side == "agent" else ()
        return [copy.deepcopy(self._industry.tools[name].shown) for name in names]

    def play_reference(self) -> Sequence[str]:
        """Any agent's tools are run, since a task may leave out the handoffs on the way."""
        offers = {name: offer for own in self._industry.offers.values() for name, offer in own.items()}
        for wanted in self._task.exp_tool_calls:
            if wanted.name in offers:
                arguments = _completed(wanted, self._industry.tools[wanted.name], self._task, self.made)
                self._use(offers[wanted.name], arguments)
        self._handoffs = list(self._task.exp_handoff_path)
        return ()

    def judge(self, end_reason: str, spoken: Sequence[str]) -> list[ExternalCheck]:
        """MIVAS asks neither how the call ended nor what was said."""
        return [
            *call_checks(self._task.exp_tool_calls, self.made, self._industry.tools, self._industry.rules),
            handoff_check(self._task.exp_handoff_path, self._handoffs),
            self.state_check(),
        ]

    def state_check(self) -> ExternalCheck:
        if self._task.exp_db_state is None:
            return ExternalCheck("database", None, "the final state, since the task gives no expected one")
        wrong = list(differences(self._task.exp_db_state, self._session.ask("state"), self._industry.rules))
        return ExternalCheck("database", not wrong, "\n".join(wrong) or "the final state is as expected")

    def _run(self, side: Side, name: str, arguments: Row) -> ToolResult:
        return self._use(self._industry.offers[self._agent][name], arguments)

    def _use(self, offer: OfferedTool, arguments: Row) -> ToolResult:
        if offer.handoff and offer.handoff_to:
            self._agent = offer.handoff_to
            outcome = ToolResult(True, {"ok": True, "agent": self._agent}, handoff=self._agent)
        elif offer.name == _HANG_UP:
            outcome = ToolResult(True, {"ok": True}, ends_call=True)
        else:
            outcome = self._post(offer, arguments)
        escalates = offer.session and offer.name != _HANG_UP
        if offer.handoff or (escalates and self._industry.rules.escalation_is_handoff):
            self._handoffs.append(offer.name)
        self.made.append(ExpectedCall(name=offer.name, parameters=arguments, output=outcome.result))
        self.refused += [] if outcome.ok else [offer.name]
        return outcome

    def _post(self, offer: OfferedTool, arguments: Row) -> ToolResult:
        status, body = self._session.ask("call", name=offer.name, arguments=arguments)
        if status != 200:
            return ToolResult(False, {"ok": False, "error": f"the tool server answered {status}: {body}"})
        ok = not isinstance(body, dict) or bool(body.get("ok", body.get("success", True)))
        return ToolResult(ok, body, ends_call=offer.session)


def _completed(wanted: ExpectedCall, tool: ToolEntry, task: TaskEntry, made: Sequence[ExpectedCall]) -> Row:
    """An expected call is a pattern, and needs its missing arguments before it can be run.

    Each is the caller's trait of that name, or else the latest result of that name.
    """
    traits = {trait.trait_name: trait.value for trait in task.traits}
    results = {key: value for call in made for key, value in _fields(call.output)}
    known = {key: results[key] for key in tool.input_schema.get("required") or () if key in results}
    known |= {key: traits[key] for key in tool.input_schema.get("properties") or () if key in traits}
    return known | (wanted.parameters or {})


def _fields(value: JsonValue) -> Iterator[tuple[str, JsonValue]]:
    """Every key and value, at any depth. The first row's come last, so that they win."""
    if isinstance(value, list):
        for item in reversed(value):
            yield from _fields(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if isinstance(item, dict | list):
                yield from _fields(item)
            elif not is_empty(item):
                yield key, item
