"""One call in a domain, and the evaluator's reward as named checks."""

import copy
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from pydantic import JsonValue

from packs.external.child import RestartingChild
from packs.external.world import ExternalWorld
from packs.format.checks import Step
from packs.format.kinds import Side
from packs.format.pack import Pack
from packs.format.world import ExternalCheck, ToolResult
from packs.inputs.fields import Row

AGENT = "agent"
_TRANSFER = "transfer_to_human_agents"
_MAX_FAILURES = 10
# τ-voice has no limit on silence: its caller hangs up on a silent agent, and the call is scored as it stands.
_ENDINGS = {
    "agent_hung_up": "agent_stop",
    "caller_hung_up": "user_stop",
    "caller_gave_up": "user_stop",
    "dead_air": "user_stop",
    "call_length_limit": "max_steps",
    "tool_round_limit": "max_steps",
    "model_timeout": "user_stop",
    "context_overflow": "context_window_exceeded",
}


def reference(task: dict[str, Any]) -> tuple[Step, ...]:
    return tuple(
        Step(tool=each["name"], arguments=each["arguments"], side=_side(each["requestor"]))
        for each in _criteria(task).get("actions") or ()
    )


def judged_assertions(task: dict[str, Any]) -> tuple[list[str], bool]:
    """The assertions that only a model can check, and whether they are part of the reward."""
    criteria = _criteria(task)
    return criteria.get("nl_assertions") or [], "NL_ASSERTION" in criteria.get("reward_basis", ())


class Tau2World(ExternalWorld):
    def __init__(self, program: RestartingChild, pack: Pack, task: dict[str, Any], policy: str) -> None:
        """The pack's prompt holds `policy`, the domain's. A task may have another."""
        super().__init__(program, pack)
        shown = self._session.ask("open", task=task["id"])
        self._task, self._tools = task, shown["tools"]
        self._prompt = pack.agents[AGENT].prompt.replace(policy, shown["policy"])

    def prompt(self) -> str:
        return self._prompt

    def tools(self, side: Side) -> list[dict[str, Any]]:
        return copy.deepcopy(list(self._tools[side]))

    def play_reference(self) -> Sequence[str]:
        for step in reference(self._task):
            self.call(step.side, step.tool, step.arguments)
        return _criteria(self._task).get("communicate_info") or ()

    def judge(self, end_reason: str, spoken: Sequence[str]) -> list[ExternalCheck]:
        ending = (
            "too_many_errors" if self._failures >= _MAX_FAILURES else _ENDINGS.get(end_reason, "agent_error")
        )
        scored = self._session.ask("judge", ending=ending, spoken=list(spoken))
        assertions, counted = judged_assertions(self._task)
        uncounted = [] if counted else assertions  # the others are the task's criteria
        basis = [part for part in _criteria(self._task).get("reward_basis", ()) if part != "NL_ASSERTION"]
        reward = (
            f"{scored['reward']:g} by τ²-bench's evaluator, on {' and '.join(basis) or 'the ending alone'}"
        )
        return [
            ExternalCheck(
                "completed", ending.endswith("_stop"), f"the call ended with {end_reason}, its {ending}"
            ),
            *self._parts(scored, basis),
            ExternalCheck("reward", abs(scored["reward"] - 1) <= 1e-6, reward),
            *(
                ExternalCheck("judge", None, f"{assertion} (no part of the reward)")
                for assertion in uncounted
            ),
        ]

    def _run(self, side: Side, name: str, arguments: Row) -> ToolResult:
        requestor = "user" if side == "caller" else "assistant"
        ok, content = self._session.ask("call", requestor=requestor, name=name, arguments=arguments)
        if not ok:
            return ToolResult(False, {"error": content})
        return ToolResult(True, _parsed(content), ends_call=(side, name) == ("agent", _TRANSFER))

    def _parts(self, scored: dict[str, Any], basis: Sequence[str]) -> Iterator[ExternalCheck]:
        """Only the checks in the task's reward basis, though the evaluator works out others too."""

        def checks(part: str, key: str) -> Any:
            return (part in basis and scored.get(key)) or ()

        for check in checks("ACTION", "action_checks"):
            action = check["action"]
            wanted = f"by the {_side(action['requestor'])}, with {json.dumps(action['arguments'])}"
            yield ExternalCheck(f"called:{action['name']}", check["action_match"], wanted)
        if check := checks("DB", "db_check"):
            wrong: list[str] = []
            if not check["db_match"]:
                wrong = self._session.ask("differences") or ["the hashes of the states differ"]
            yield ExternalCheck("database", not wrong, "\n".join(wrong) or "the final state is as expected")
        for check in checks("ENV_ASSERTION", "env_assertions"):
            asked = check["env_assertion"]
            wanted = f"expected {json.dumps(asked['assert_value'])} for {json.dumps(asked['arguments'])}"
            yield ExternalCheck(f"state:{asked['func_name']}", check["met"], wanted)
        for check in checks("COMMUNICATE", "communicate_checks"):
            yield ExternalCheck("said:info", check["met"], f"expected '{check['info']}' in the agent's words")


def _criteria(task: dict[str, Any]) -> dict[str, Any]:
    return task.get("evaluation_criteria") or {}


def _side(requestor: str) -> Side:
    return "caller" if requestor == "user" else "agent"


def _parsed(content: str) -> JsonValue:
    """A record comes as JSON in a string, and the model should not get it quoted twice."""
    with suppress(ValueError):
        if isinstance(value := json.loads(content), dict | list):
            return value
    return content
