"""A model's reply, made fit for the log and charged for its length."""

import json
import math
from typing import Any

from engine.agents.chat import Chat, ChatModel, Reply, ToolCall
from engine.settings import LlmSettings

MAX_REPLY_CHARS = 100_000
MAX_ARGUMENT_DEPTH = 20
_CHARS_PER_TOKEN = 4


def get_reply(model: ChatModel, chat: Chat, number: int) -> Reply:
    """`number` counts the call's replies, and goes into the ids of tool calls that have none."""
    reply = model(chat)
    if isinstance(reply, str):
        reply = Reply(reply)
    if not (isinstance(reply, Reply) and isinstance(reply.text, str | None)):
        raise TypeError(f"an agent must return text, or a Reply that holds text, not {reply!r:.80}")
    calls = tuple(
        ToolCall(_plain(call.name), _plain(call.arguments), _plain(call.id) or f"call_{number}_{index}")
        for index, call in enumerate(reply.tool_calls or (), 1)  # API clients give None for nothing
    )
    reply = Reply(_plain(reply.text or ""), calls)
    if len(as_written(reply)) > MAX_REPLY_CHARS:
        raise ValueError(f"the agent's reply is longer than the limit of {MAX_REPLY_CHARS:,} characters")
    return reply


def as_written(reply: Reply) -> str:
    return reply.text + "".join(call.name + json.dumps(call.arguments) for call in reply.tool_calls)


def writing_ms(text: str, settings: LlmSettings) -> float:
    """How long after its first token the model has written all of `text`."""
    return 1000 * len(text) / _CHARS_PER_TOKEN / settings.tokens_per_s


def _plain(value: Any, depth: int = 0) -> Any:
    """A copy that JSON and UTF-8 can hold. Dates, NaN and the like become text."""
    if depth > MAX_ARGUMENT_DEPTH:
        raise ValueError(f"a tool call's arguments are nested more than {MAX_ARGUMENT_DEPTH} deep")
    if isinstance(value, dict):
        return {_plain(str(key)): _plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in value]
    if value is None or isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    return str(value).encode(errors="replace").decode()
