"""OpenAI's Responses API, translated from and to Chat Completions, which the rest of this package speaks."""

import json
from collections.abc import Iterable, Iterator

from engine.llm.json_fields import Json, as_dict, as_list, as_text, field_at
from engine.llm.remote.failure import RequestFailure
from engine.llm.remote.reasoning import OUTPUT_ITEMS
from engine.llm.remote.stream import Event
from engine.llm.spending import LIMIT_FIELDS, output_limit

_NESTED = {"reasoning_effort": ("reasoning", "effort"), "verbosity": ("text", "verbosity")}
_FINISH_REASONS = {"max_output_tokens": "length", "content_filter": "content_filter"}
_BETWEEN_MESSAGES = "\n"  # one reply may hold a remark and then the answer
_ENDS = ("response.completed", "response.incomplete", "response.failed")


def responses_request(chat_request: Json) -> Json:
    """Sets `store` to false: the server's copy of a reply would hold words that were never played."""
    replaced = {"messages", "stream_options", *LIMIT_FIELDS, *_NESTED}
    request: Json = {"store": False, "include": ["reasoning.encrypted_content"]}
    request |= {field: value for field, value in chat_request.items() if field not in replaced}
    request["input"] = [item for message in chat_request["messages"] for item in _items(message)]
    if limit := output_limit(chat_request):
        request["max_output_tokens"] = limit
    if "tools" in request:  # left unsaid, strict would make every optional argument a required one
        request["tools"] = [_flat(tool, strict=False) for tool in as_list(request["tools"])]
    if "tool_choice" in request:
        request["tool_choice"] = _flat(request["tool_choice"])
    if wanted := as_dict(request.pop("response_format", None)):
        shape = {"type": wanted.get("type"), **as_dict(wanted.get("json_schema"))}
        request["text"] = {"format": shape} | as_dict(request.get("text"))
    for field, (group, name) in _NESTED.items():
        if field in chat_request:
            request[group] = {name: chat_request[field]} | as_dict(request.get(group))
    return request


def _flat(tool: object, **defaults: object) -> object:
    function = as_dict(as_dict(tool).get("function"))
    return {"type": "function", **defaults, **function} if function else tool


def _items(message: Json) -> list[Json]:
    if message["role"] == "tool":
        return [
            {"type": "function_call_output", "call_id": message["tool_call_id"], "output": message["content"]}
        ]
    return list(_assistant_items(message)) if message["role"] == "assistant" else [message]


def _assistant_items(message: Json) -> Iterator[Json]:
    """The output items, less what was never played or run. Reasoning is refused without its next item."""
    given, text = message.get(OUTPUT_ITEMS, []), message["content"]
    calls = [
        {"type": "function_call", "call_id": call["id"], **call["function"]}
        for call in message.get("tool_calls", ())
    ]
    if text and not any(item.get("type") == "message" for item in given):
        yield {"role": "assistant", "content": text}
    reasoning: list[Json] = []
    for item in given:
        kind = item.get("type")
        if kind == "reasoning" and (item.get("encrypted_content") or item.get("content")):
            reasoning.append(
                {"summary": []} | _fields(item, "type", "id", "summary", "content", "encrypted_content")
            )
            continue
        if kind == "message" and text:
            content = [{"type": "output_text", "text": text, "annotations": []}]
            played = {"role": "assistant", "status": "completed", "content": content}
            yield from (*reasoning, _fields(item, "type", "id", "phase") | played)
            text = ""
        elif kind == "function_call" and calls:
            yield from (*reasoning, calls.pop(0) | _fields(item, "id"))
        reasoning = []
    yield from calls


def _fields(item: Json, *names: str) -> Json:
    return {name: item[name] for name in names if item.get(name)}


def as_chunks(events: Iterable[Event]) -> Iterator[Event]:
    """Responses events as chat chunks. Unstreamed output is taken from the finished item or response."""
    streamed_text = saw_items = False
    for event, at_ms in events:
        kind, item = as_text(event.get("type")), as_dict(event.get("item"))
        if kind in ("response.output_text.delta", "response.refusal.delta"):
            streamed_text = True
            yield _chunk(content=event.get("delta")), at_ms
        elif kind.startswith("response.reasoning") and kind.endswith(".delta"):
            yield _chunk(reasoning=event.get("delta")), at_ms
        elif kind == "response.output_item.added" and item.get("type") == "function_call":
            yield _chunk(tool_calls=[_call(item | {"arguments": ""})]), at_ms
        elif kind == "response.output_item.added" and item.get("type") == "message":
            yield _chunk(content=_BETWEEN_MESSAGES), at_ms
        elif kind == "response.output_item.done":
            saw_items = True
            yield _finished(item, streamed_text), at_ms
        elif kind in _ENDS:
            response = as_dict(event.get("response"))
            for each in () if saw_items else as_list(response.get("output")):
                yield _finished(as_dict(each), streamed_text), at_ms
            yield _ending(response, kind, at_ms), at_ms


def _finished(item: Json, streamed_text: bool) -> Json:
    delta: Json = {OUTPUT_ITEMS: [item]}
    if item.get("type") == "function_call":
        delta["tool_calls"] = [_call(item)]
    elif item.get("type") == "message" and not streamed_text:
        delta["content"] = [{"text": _BETWEEN_MESSAGES}, *as_list(item.get("content"))]
    return _chunk(**delta)


def _call(item: Json) -> Json:
    return {"id": item.get("call_id"), "function": _fields(item, "name", "arguments")}


def _ending(response: Json, kind: str, at_ms: float) -> Json:
    if kind == "response.failed":
        raise RequestFailure(json.dumps(response.get("error") or {"message": "the response failed"}), at_ms)
    reason = as_text(field_at(response, "incomplete_details.reason"))
    finish = _FINISH_REASONS.get(reason, "abort") if reason or kind == "response.incomplete" else "stop"
    usage = as_dict(response.get("usage"))
    counts = {
        "prompt_tokens": usage.get("input_tokens"),
        "prompt_tokens_details": usage.get("input_tokens_details"),
        "completion_tokens": usage.get("output_tokens"),
    }
    return {"choices": [{"finish_reason": finish}], "usage": counts}


def _chunk(**delta: object) -> Json:
    return {"choices": [{"delta": delta}]}
