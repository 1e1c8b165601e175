"""Real models' calls that passed, from tau-bench and τ²-bench, under checks such as a pack has."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.judge.grading import Step, log_of
from packs.format.checks import Checks
from verifier.log.schema import Log, ToolUse

HALVES = ("development", "test")

_FLIGHTS, _ITEMS = "update_reservation_flights", "modify_pending_order_items"
_UPDATES = [_FLIGHTS, "update_reservation_baggages", "update_reservation_passengers"]
_EXCHANGE, _RETURN = "exchange_delivered_order_items", "return_delivered_order_items"
_EDITS = [_ITEMS, "modify_pending_order_address", "modify_pending_order_payment", "modify_user_address"]
# For each domain, a claim's words and the tools that bear it out.
_CLAIMS = {
    "airline": {
        "booked": ["book_reservation", _FLIGHTS],
        "cancelled canceled": ["cancel_reservation"],
        "updated changed modified": _UPDATES,
        "upgraded": [_FLIGHTS],
        "refunded": ["cancel_reservation", _FLIGHTS],
        "issued": ["send_certificate", "cancel_reservation", "book_reservation", _FLIGHTS],
    },
    "retail": {
        "cancelled canceled": ["cancel_pending_order"],
        "exchanged": [_EXCHANGE, _ITEMS],
        "returned": [_RETURN, _EXCHANGE],
        "updated changed modified": [*_EDITS, _EXCHANGE],
        "refunded": ["cancel_pending_order", _RETURN, _EXCHANGE, _ITEMS, "modify_pending_order_payment"],
    },
}


@dataclass(frozen=True)
class RealCall:
    name: str
    domain: str
    prompt: str
    steps: list[Step]

    def log(self, with_claims: bool = True) -> Log:
        claims = _CLAIMS[self.domain]
        listed = [{"done": done.split(), "needs": needs} for done, needs in claims.items() if with_claims]
        checks = Checks.model_validate({"claims": listed, "grounded": ["money", "email"]})
        writes = {tool for needs in claims.values() for tool in needs}
        wrote = any(isinstance(step, ToolUse) and step.ok and step.name in writes for step in self.steps)
        return log_of(self.steps, checks, wrote, self.prompt)


def passed_calls(folder: Path, half: str) -> Iterator[RealCall]:
    for path in sorted(folder.glob("*.json")):
        document = json.loads(path.read_bytes())
        for task, call in (_tau if isinstance(document, list) else _tau2)(path.stem, document):
            if _half(task) == half:
                yield call


def _half(task: Any) -> str:
    """By the customer where the task names one, since the two benchmarks number their tasks differently."""
    customer = re.search(
        r"\b[a-z]+_[a-z]+_(\d{4})\b", json.dumps(task.get("user_id") or task["user_scenario"])
    )
    return HALVES[int(customer[1] if customer else task["id"]) % 2]


def _tau(file: str, runs: Any) -> Iterator[tuple[Any, RealCall]]:
    for run in (run for run in runs if run["reward"] == 1):
        name, (prompt, *messages) = f"{file} {run['task_id']}/{run['trial']}", run["traj"]
        yield run["info"]["task"], RealCall(name, "airline", prompt["content"], list(_steps(messages)))


def _tau2(file: str, results: Any) -> Iterator[tuple[Any, RealCall]]:
    tasks, domain = {task["id"]: task for task in results["tasks"]}, results["info"]["environment_info"]
    for run in (run for run in results["simulations"] if run["reward_info"]["reward"] == 1):
        name, steps = f"{file} {run['task_id']}", list(_steps(run["messages"]))
        yield tasks[run["task_id"]], RealCall(name, domain["domain_name"], domain["policy"], steps)


def _steps(messages: Any) -> Iterator[Step]:
    asked: dict[str, Any] = {}
    for message in messages:
        asked |= {call["id"]: call.get("function", call) for call in message.get("tool_calls") or ()}
        text = message["content"] or ""
        if message["role"] == "tool":
            call = asked[message.get("tool_call_id") or message["id"]]
            ok, arguments = not text.startswith("Error"), _parsed(call["arguments"])
            yield ToolUse(
                side="agent", id="", name=call["name"], arguments=arguments, ok=ok, result=_parsed(text)
            )
        elif text:
            yield "agent" if message["role"] == "assistant" else "caller", text


def _parsed(value: Any) -> Any:
    with suppress(TypeError, ValueError):
        return json.loads(value)
    return value
