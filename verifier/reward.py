"""Whether the agent did the job, as a list of named checks."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import JsonValue

from audio.text import values
from packs.schema import Step, Value, typed
from verifier.log import Closing, Log, Rubric, ToolUse
from verifier.state import differences, normalised
from verifier.transcript import Line


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    detail: str


def checks(log: Log, lines: Sequence[Line]) -> list[Check]:
    """Empty for a call that cannot be graded: it has no task, or the simulation itself failed."""
    rubric = log.header.rubric
    if rubric is None or log.closing.end_reason == "error":
        return []
    uses = list(log.events(ToolUse))
    played = [line.text for line in lines if line.side == "agent"]
    return [
        _completed(log.closing),
        *(_required(step, uses) for step in rubric.checks.required),
        *(_forbidden(step, uses) for step in rubric.checks.forbidden),
        _database(rubric, log.closing),
        *(_said(value, played, rubric) for value in rubric.checks.said),
    ]


def _completed(closing: Closing) -> Check:
    hung_up = closing.end_reason in ("agent_hung_up", "caller_hung_up")
    return Check("completed", hung_up, f"the call ended with {closing.end_reason}")


def _required(step: Step, uses: Sequence[ToolUse]) -> Check:
    name, wanted = f"called:{step.tool}", _signature(step.tool, step.arguments)
    if any(_matches(step, use) for use in uses):
        return Check(name, True, f"{wanted} succeeded")
    tried = [
        _signature(use.name, use.arguments) + ("" if use.ok else f", which failed with {use.result}")
        for use in uses
        if use.name == step.tool
    ]
    return Check(name, False, f"expected {wanted}; got {'; '.join(tried) or 'no such call'}")


def _forbidden(step: Step, uses: Sequence[ToolUse]) -> Check:
    made = [_signature(use.name, use.arguments) for use in uses if _matches(step, use)]
    return Check(f"not_called:{step.tool}", not made, f"got {'; '.join(made) or 'no such call'}")


def _matches(step: Step, use: ToolUse) -> bool:
    given = use.arguments if isinstance(use.arguments, dict) else {}
    return (use.ok, use.side, use.name) == (True, step.side, step.tool) and all(
        _same(value, given.get(name)) for name, value in step.arguments.items()
    )


def _same(expected: JsonValue, given: JsonValue) -> bool:
    if isinstance(expected, list) and isinstance(given, list):
        return len(expected) == len(given) and all(map(_same, expected, given))
    if isinstance(expected, dict) and isinstance(given, dict):
        return expected.keys() == given.keys() and all(_same(expected[key], given[key]) for key in given)
    if isinstance(expected, str) and isinstance(given, int | float) and not isinstance(given, bool):
        try:
            return float(expected) == given  # a task file's numbers are text
        except ValueError:
            return False
    return normalised(expected) == normalised(given)


def _database(rubric: Rubric, closing: Closing) -> Check:
    if closing.change is None:
        return Check("database", False, "the log does not hold the final state")
    wrong = differences(rubric.expected_change, closing.change, rubric.ignore)
    return Check("database", not wrong, "\n".join(wrong) or "the final state is as expected")


def _said(value: Value, played: Sequence[str], rubric: Rubric) -> Check:
    found = [item for text in played for item in values.find(value.kind, text, rubric.today)]
    if typed(value.kind, value.value) in found:
        return Check(f"said:{value.kind}", True, f"the agent said {value.value}")
    others = ", ".join(dict.fromkeys(map(str, found))) or f"no {value.kind}"
    return Check(f"said:{value.kind}", False, f"expected {value.value}; the agent said {others}")


def _signature(tool: str, arguments: JsonValue) -> str:
    return f"{tool}({json.dumps(arguments, ensure_ascii=False) if arguments else ''})"
