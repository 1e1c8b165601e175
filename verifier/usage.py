"""What the models took: requests, tokens, money, and the time that was charged for them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

from pydantic import JsonValue

from packs.fields import Side
from verifier.log import Asked, Log, ToolUse, Usage
from verifier.statistics import spread

Number = TypeVar("Number", int, float)

_SETTINGS = {"agent": "llm", "caller": "caller_llm"}
_FIRST_VERSION = 3  # of the log, to hold usage


@dataclass(frozen=True)
class Bill:
    """Of one side of one call."""

    side: Side
    replies: Sequence[Usage]
    cost_usd: float | None
    unsent: int
    tool_calls: int


def bills(log: Log) -> list[Bill]:
    """One for the agent, and one for a caller that is a model."""
    if log.header.version < _FIRST_VERSION:
        return []
    every = (_bill(log, side) for side in get_args(Side))
    return [bill for bill in every if bill.side == "agent" or bill.replies]


def usage(every: Sequence[Bill]) -> dict[str, Any]:
    sides = {side: [bill for bill in every if bill.side == side] for side in _SETTINGS}
    return {side: _pooled(own) if own else None for side, own in sides.items()}


def _bill(log: Log, side: Side) -> Bill:
    replies = [event for event in log.events(Usage) if event.side == side]
    settings = log.header.settings.get(_SETTINGS[side])
    costs = [_cost(reply, settings if isinstance(settings, dict) else {}) for reply in replies]
    asked = sum(event.side == side for event in log.events(Asked))
    tool_calls = sum(event.side == side for event in log.events(ToolUse))
    return Bill(side, replies, _total(costs), max(0, asked - len(replies)), tool_calls)


def _cost(reply: Usage, settings: dict[str, JsonValue]) -> float | None:
    prices = {name: value for name, value in settings.items() if isinstance(value, int | float)}
    if reply.input_tokens is None or reply.output_tokens is None:
        return None
    if not {"input_price", "output_price"} <= prices.keys():
        return None
    cached = min(reply.cached_tokens or 0, reply.input_tokens)
    return (
        (reply.input_tokens - cached) * prices["input_price"]
        + cached * prices.get("cached_price", prices["input_price"])
        + reply.output_tokens * prices["output_price"]
    ) / 1e6


def _pooled(own: Sequence[Bill]) -> dict[str, Any]:
    replies = [reply for bill in own for reply in bill.replies]
    cost = _total(bill.cost_usd for bill in own)
    return {
        "replies": len(replies),
        "unsent": sum(bill.unsent for bill in own),
        "empty": sum(reply.empty for reply in replies),
        "truncated": sum(reply.truncated for reply in replies),
        "tool_calls": sum(bill.tool_calls for bill in own),
        "input_tokens": _total(reply.input_tokens for reply in replies),
        "cached_tokens": _total(reply.cached_tokens for reply in replies),
        "output_tokens": _total(reply.output_tokens for reply in replies),
        "cost_usd": None if cost is None else round(cost, 12),
        "first_token_ms": spread([r.first_token_ms for r in replies if r.first_token_ms is not None]),
        "tokens_per_s": spread([r.tokens_per_s for r in replies if r.tokens_per_s is not None]),
    }


def _total(amounts: Iterable[Number | None]) -> Number | None:
    """Unknown if any part is. So is that of nothing, since a request that failed may have been billed."""
    parts = list(amounts)
    known = [part for part in parts if part is not None]
    return sum(known) if parts and len(known) == len(parts) else None
