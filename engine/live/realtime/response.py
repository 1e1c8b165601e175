"""A session's responses: when to ask for one, what a finished one holds, and what the log keeps of it."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from functools import cached_property

from engine.call.clock import Clock
from engine.live.link import LinkEnded
from engine.live.realtime.connection import Connection
from engine.llm.chat import Reply, ToolCall
from engine.llm.completion import MAX_REPLY_CHARS
from engine.llm.json_fields import Json, as_count, as_dict, as_list, as_text, field_at
from engine.llm.replies import sanitised
from packs.inputs.json_values import parse_arguments
from verifier.log.schema import Cancelled, Event, Replied, Usage, Wire

_RESPONSE_TIMEOUT_MS = 2000  # a server may decide that a turn was noise, and answer nothing

_COUNTS = {
    "input_tokens": "input_tokens",
    "cached_tokens": "input_token_details.cached_tokens",
    "output_tokens": "output_tokens",
    "audio_input_tokens": "input_token_details.audio_tokens",
    "audio_cached_tokens": "input_token_details.cached_tokens_details.audio_tokens",
    "audio_output_tokens": "output_token_details.audio_tokens",
}
_KINDS = {
    "input_text": "input_token_details.text_tokens",
    "input_audio": "input_token_details.audio_tokens",
    "cached_text": "input_token_details.cached_tokens_details.text_tokens",
    "cached_audio": "input_token_details.cached_tokens_details.audio_tokens",
    "output_text": "output_token_details.text_tokens",
    "output_audio": "output_token_details.audio_tokens",
}


class ResponseTrigger:
    """Sends `response.create`. The server starts a response after each turn, and allows one at a time."""

    def __init__(self, clock: Clock, connection: Connection) -> None:
        self._clock, self._connection = clock, connection
        self.active: str | None = None  # the response under way
        self.listening = False  # the server hears the caller speak
        self._owed = True  # the greeting
        self._awaited_since: int | None = None  # the tick at which either end requested a response
        self._unseen: set[str] = set()  # calls whose results the server has not confirmed
        self._saw_results = False  # the active response began after every result

    @property
    def busy(self) -> bool:
        return self._taken or self._owed

    @property
    def _taken(self) -> bool:
        since, clock = self._awaited_since, self._clock
        awaited = since is not None and (clock.now - since) * clock.tick_ms < _RESPONSE_TIMEOUT_MS
        return self.active is not None or self.listening or awaited

    def owe(self, results: Iterable[str] = ()) -> None:
        self._unseen.update(results)
        self._owed = True

    def step(self) -> None:
        if self._owed and not self._taken:
            self._connection.send("response.create")
            self._owed, self._awaited_since = False, self._clock.now

    def turn_ended(self) -> None:
        self.listening, self._awaited_since = False, self._clock.now

    def confirmed(self, call_id: str) -> None:
        self._unseen.discard(call_id)

    def began(self, response: str) -> int:
        """Returns the tick at which the response was requested."""
        since = self._clock.now if self._awaited_since is None else self._awaited_since
        self.active, self._awaited_since, self._saw_results = response, None, not self._unseen
        if self._saw_results:
            self._owed = False
        self._unseen.clear()  # or a server that confirms nothing would never be believed again
        return since

    def ended(self, response: str) -> None:
        if response == self.active:
            self.active = None

    def declined(self) -> None:
        """Our request raced with the server's own response, which may not have seen the tool results."""
        if not self._saw_results:
            self.owe()


@dataclass
class Response:
    asked_ms: int
    first_token_ms: int | None = None
    items: list[Json] = field(default_factory=list)  # as they came, since a server may not repeat them
    final: Json = field(default_factory=dict)

    def got_token(self, now_ms: int) -> None:
        if self.first_token_ms is None:
            self.first_token_ms = now_ms - self.asked_ms

    def finish(self, final: Json) -> None:
        self.final = final
        self.items = [as_dict(item) for item in as_list(final.get("output"))] or self.items

    @property
    def status(self) -> str:
        return as_text(self.final.get("status")) or "completed"

    @property
    def details(self) -> Json:
        return as_dict(self.final.get("status_details"))

    @cached_property
    def reply(self) -> Reply:
        """The text and tool calls. Read only after `finish`."""
        text = " ".join(filter(None, map(_text, self.items)))[:MAX_REPLY_CHARS].strip()
        calls = [_call(item) for item in self.items if item.get("type") == "function_call"]
        return sanitised(Reply(text, calls))

    def usage(self) -> Usage:
        """Token counts are unknown for a response that never finished."""
        counts: Json = {name: self._tokens(path) for name, path in _COUNTS.items()}
        completed = bool(self.final) and self.status == "completed"
        return Usage(
            side="agent",
            **counts,
            first_token_ms=self.first_token_ms,
            truncated=self.details.get("reason") == "max_output_tokens",
            empty=completed and self.first_token_ms is None and not any(map(_says_something, self.items)),
        )

    def events(self) -> Iterator[Event]:
        yield self.usage()  # first, since a malformed item is billed too
        text, calls = self.reply.text, self.reply.tool_calls
        if kinds := {kind: n for kind, path in _KINDS.items() if (n := self._tokens(path)) is not None}:
            yield Wire(side="agent", what="tokens", detail=json.dumps(kinds))
        if text or calls:
            yield Replied(side="agent", text=text, tool_calls=tuple(map(asdict, calls)))
        if self.status == "cancelled" and (calls or self.first_token_ms is None):
            yield Cancelled(side="agent")

    def _tokens(self, path: str) -> int | None:
        return as_count(field_at(self.final, f"usage.{path}"))


def _text(item: Json) -> str:
    parts = map(as_dict, as_list(item.get("content")))
    texts = (as_text(part.get("transcript")) or as_text(part.get("text")) for part in parts)
    return " ".join(filter(None, texts)).strip()


def _says_something(item: Json) -> bool:
    return item.get("type") == "function_call" or bool(_text(item))


def _call(item: Json) -> ToolCall:
    call_id, name, given = as_text(item.get("call_id")), as_text(item.get("name")), item.get("arguments")
    if not call_id:
        raise LinkEnded("junk_frames", "a function call without its call_id")
    text = given if isinstance(given, str) else json.dumps(given or {})
    return ToolCall(name, parse_arguments(text[:MAX_REPLY_CHARS]), call_id)
