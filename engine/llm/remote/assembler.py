"""Assembles a reply from a stream's events, and gives its tool calls ids that are unique in the call."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

from engine.llm.chat import ToolCall
from engine.llm.completion import MAX_REPLY_CHARS, Timing, Tokens
from engine.llm.json_fields import Json, as_count, as_dict, as_list, as_text, field_at, parsed
from engine.llm.messages import well_formed
from engine.llm.remote.failure import RequestFailure
from engine.llm.remote.reasoning import add_reasoning
from engine.llm.remote.stream import Event
from engine.llm.thinking import ThinkingFilter
from packs.inputs.json_values import parse_arguments

_KNOWN_FIELDS = ("index", "id", "type", "function")

UNPARSABLE_NAME = "unparsable_tool_call"  # no tool has this name, so the model gets a tool error
_WIDEST_ESCAPE = 12
_CALL_CHARS = 100  # charged per call beside its name and arguments, which limits the number of calls
_ROOM = MAX_REPLY_CHARS - 1 - _CALL_CHARS
_FILTERED = r"content_filter|safety|sensitive|recitation|prohibited_content|blocklist|guardrail"
_ABORTED = ("abort", "insufficient_system_resource", "network_error")  # vLLM, DeepSeek, Z.ai


@dataclass
class ToolCallDelta:
    """A part of a call, or all of it that has come so far."""

    index: int | None = None
    id: str = ""
    name: str = ""
    arguments: str = ""
    unknown: Json = field(default_factory=dict)


def read_delta(wire: Json) -> ToolCallDelta:
    function = as_dict(wire.get("function"))
    arguments = function.get("arguments")
    if arguments is not None and not isinstance(arguments, str):
        arguments = json.dumps(arguments, ensure_ascii=False)
    unknown = {name: value for name, value in wire.items() if name not in _KNOWN_FIELDS and value is not None}
    name = as_text(function.get("name"))
    return ToolCallDelta(as_count(wire.get("index")), as_text(wire.get("id")), name, arguments or "", unknown)


def add_delta(calls: list[ToolCallDelta], delta: ToolCallDelta) -> None:
    call = _continued(calls, delta)
    if call is None:
        calls.append(delta)
        return
    call.id = call.id or delta.id
    if delta.name != call.name:  # some servers repeat the name in every piece
        call.name += delta.name
    if call.arguments == "{}" and delta.arguments.strip():  # a placeholder, sent first
        call.arguments = ""
    call.arguments += delta.arguments
    call.unknown |= delta.unknown


def _continued(calls: list[ToolCallDelta], delta: ToolCallDelta) -> ToolCallDelta | None:
    """The call that a delta continues, by its id, its index, or else the last. None if it opens a call."""
    fitting = [call for call in calls if delta.index is None or call.index in (delta.index, None)]
    if delta.id:
        fitting = [call for call in fitting if call.id == delta.id or not (call.id or call.name)]
    if not (delta.id or delta.name or delta.arguments):  # a signature alone is no call
        fitting = fitting or calls
    if not fitting or _follows(fitting[-1], delta):
        return None
    return fitting[-1]


def _follows(call: ToolCallDelta, delta: ToolCallDelta) -> bool:
    """Where neither id nor index tells two calls apart, a name after whole arguments does."""
    starts_anew = delta.name and (delta.name != call.name or delta.arguments.strip())
    return bool(call.name and starts_anew and isinstance(parsed(call.arguments), dict))


class ToolCallHistory:
    """The tool calls of one phone call."""

    def __init__(self) -> None:
        self._unknown: dict[str, Json] = {}  # by id

    def enter(self, call: ToolCallDelta) -> ToolCall:
        usable = re.fullmatch(r"[!-~]{1,2000}", call.id) and call.id not in self._unknown
        call_id = call.id if usable else self._new_id()
        self._unknown[call_id] = call.unknown
        return ToolCall(well_formed(call.name), parse_arguments(well_formed(call.arguments)), call_id)

    def restore(self, messages: Iterable[Json]) -> None:
        """Gives each call its unknown fields back: Gemini refuses one without its thought signature."""
        for message in messages:
            for call in message.get("tool_calls", ()):
                call.update(self._unknown.setdefault(call["id"], {}))

    def _new_id(self) -> str:
        ids = (f"call{number:05}" for number in count(1))  # Mistral takes nine letters and digits only
        return next(each for each in ids if each not in self._unknown)


class ReplyAssembler:
    def __init__(self) -> None:
        self.tokens = Tokens()
        self.finish_reason = ""
        self.reasoning: Json = {}  # to send back with this reply
        self.server = ""  # which of an endpoint's backends replied, if it says
        self._speech = ThinkingFilter()
        self._calls: list[ToolCallDelta] = []
        self._room = _ROOM
        self._first_call_ms: float | None = None
        self._last_token_ms = 0.0
        self._end_ms = 0.0

    @property
    def full(self) -> bool:
        return self._room <= 0

    @property
    def has_begun(self) -> bool:
        return self._room < _ROOM

    @property
    def finished(self) -> bool:
        return self.finish_reason.lower() not in ("", *_ABORTED)

    @property
    def filtered(self) -> bool:
        return re.match(_FILTERED, self.finish_reason, re.IGNORECASE) is not None

    @property
    def truncated(self) -> bool:
        return self.full or self.finish_reason.lower() in ("length", "max_tokens", "model_length")

    def read(self, events: Iterable[Event]) -> None:
        for event, at_ms in events:
            self._add(event, at_ms)
            if self.full:
                return
        if not self.finished:
            raise RequestFailure("the stream stopped before the reply was finished")

    def add_unparsable_call(self, text: str, at_ms: float) -> None:
        """Replace the calls so far, which the server has rejected, with one that fails as a tool error."""
        self._calls = []
        self._add_call(ToolCallDelta(name=UNPARSABLE_NAME, arguments=text), at_ms)

    def text(self) -> str:
        return well_formed(self._speech.finish())

    def calls(self) -> list[ToolCallDelta]:
        return [call for call in self._calls if call.id or call.name or call.arguments]

    def timing(self) -> Timing:
        self._speech.finish()
        first_ms = self._speech.started_at
        if first_ms is None:
            first_ms = self._first_call_ms
        if first_ms is None:  # an empty reply keeps the caller waiting until it ends
            return Timing(self._end_ms, 0.0)
        return Timing(first_ms, max(0.0, self._last_token_ms - first_ms))

    def _add(self, event: Json, at_ms: float) -> None:
        if usage := as_dict(event.get("usage") or field_at(event, "x_groq.usage")):
            self.tokens = _tokens(usage)
        if not self.finish_reason:
            self._end_ms = at_ms
        choice = as_dict(event.get("choices"))
        delta = as_dict(choice.get("delta"))
        self.server = as_text(event.get("provider") or event.get("system_fingerprint")) or self.server
        add_reasoning(self.reasoning, delta)
        # A model that reasons for ever must be stopped like any other.
        self._fit(as_text(delta.get("reasoning_content")) or as_text(delta.get("reasoning")))
        if text := self._fit(_content(delta.get("content")) + as_text(delta.get("refusal"))):
            self._speech.feed(text, at_ms)
            self._last_token_ms = at_ms
        for call in as_list(delta.get("tool_calls")):
            self._add_call(read_delta(as_dict(call)), at_ms)
        self.finish_reason = as_text(choice.get("finish_reason")) or self.finish_reason

    def _add_call(self, delta: ToolCallDelta, at_ms: float) -> None:
        if self.full:
            return
        delta.name, delta.arguments = self._fit(delta.name), self._fit_arguments(delta.arguments)
        if delta.id or delta.name or delta.arguments:
            self._last_token_ms = at_ms
            if self._first_call_ms is None:
                self._first_call_ms = at_ms
        before = len(self._calls)
        add_delta(self._calls, delta)
        self._room -= _CALL_CHARS * (len(self._calls) - before)

    def _fit(self, text: str) -> str:
        text = text[: max(0, self._room)]
        self._room -= len(text)
        return text

    def _fit_arguments(self, text: str) -> str:
        """Charge arguments at their length when serialised again as JSON, with escapes and spaces."""
        length = len(json.dumps(text)) - 2 + text.count(",") + text.count(":")
        if length > self._room:
            text = text[: max(0, self._room) // _WIDEST_ESCAPE]
        self._room -= length
        return text


def _content(content: object) -> str:
    """The speakable content, from a string or a list of parts. Mistral's reasoning parts are left out."""
    parts = [part if isinstance(part, dict) else {"text": part} for part in as_list(content)]
    spoken = (part for part in parts if part.get("type") in (None, "text", "output_text", "refusal"))
    return as_text(content) or "".join(as_text(part.get("text") or part.get("refusal")) for part in spoken)


def _tokens(usage: Json) -> Tokens:
    read, written = as_count(usage.get("prompt_tokens")), as_count(usage.get("completion_tokens"))
    if not read and not written:  # no request is free, so zeros are a server's way of not counting
        return Tokens()
    total = as_count(usage.get("total_tokens"))
    if read and written is not None and total:  # Gemini counts reasoning in the total alone
        written = max(written, total - read)
    details = as_dict(usage.get("prompt_tokens_details"))
    cached = as_count(details.get("cached_tokens", usage.get("prompt_cache_hit_tokens")))
    return Tokens(read, min(cached, read) if cached and read else cached, written)
