"""An error in a call, with its evidence and what to try."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import JsonValue

from verifier.log.schema import ToolUse

ErrorType = Literal[
    "transcription", "logical", "hallucination", "unresponsive", "timeout", "early_termination", "caller",
    "unclear",
]  # fmt: skip
Cause = Literal["recogniser", "endpointer", "latency", "model", "caller"]  # the part to change
Detail = tuple[str, str]  # a label, such as "said", and its text

FIX_THE_MODEL = "Change the model or its prompt: it had what it needed."
CHECK_THE_CALLER = (
    "If that turn was a fair one, the caller is at fault: try --set caller.reader=openai:MODEL, "
    "or another model as --caller."
)
RERUN = "The log does not show which part to change. Reruns can, by making one part at a time perfect."


@dataclass(frozen=True)
class Finding:
    type: ErrorType
    tick: int
    summary: str
    details: Sequence[Detail]
    advice: str = FIX_THE_MODEL
    cause: Cause | None = "model"  # None where the log does not show which part to change
    conclusive: bool = False  # no mishearing or delay before it could excuse it

    def with_details(self, *more: Detail) -> "Finding":
        return replace(self, details=[*self.details, *more])

    def without_cause(self, advice: str = RERUN) -> "Finding":
        """How a call ended is a fact. The other types lay blame, so they go with the cause."""
        ending = self.type in ("unresponsive", "timeout", "early_termination")
        return replace(self, type=self.type if ending else "unclear", advice=advice, cause=None)


def shown(value: JsonValue) -> str:
    return json.dumps(value, ensure_ascii=False)


def call_details(use: ToolUse) -> list[Detail]:
    label = "tool call" if use.side == "agent" else "caller's tool"
    call = (label, f"{use.name}({shown(use.arguments) if use.arguments else ''})")
    error = use.result.get("error", use.result) if isinstance(use.result, dict) else use.result
    return [call] if use.ok else [call, ("refused", str(error))]


def unclear(tick: int, summary: str, details: Sequence[Detail], advice: str = RERUN) -> Finding:
    return Finding("unclear", tick, summary, details, advice, cause=None)
