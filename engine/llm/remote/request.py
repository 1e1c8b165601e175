"""The body of a request, adapted to what the endpoint has refused so far."""

import json
from dataclasses import dataclass
from enum import Enum, auto

from engine.llm.json_fields import Json
from engine.llm.remote.failure import RequestFailure
from engine.llm.remote.reasoning import CONTENT, DETAILS
from engine.llm.remote.responses import responses_request
from engine.llm.spending import CAPPED_OUTPUT_TOKENS, output_limit
from engine.settings.llm import ModelSettings

# Claude's complaint, behind some gateways, at a history that has tool calls and no tools.
_TOOLS_WANTED = r"toolConfig field must be defined|must define `?tools|without `?tools=?`? param"
_RESPONSES_WANTED = r"v1/responses|responses (api|endpoint)|chatCompletion operation does not work"
_SCHEMA_NAMED = r"response_format|json_schema|text\.format|structured output"
_REASONING_NAMED = rf"{CONTENT}|{DETAILS}|encrypted content is not"
_REASONING_WANTED = r"passed back|missing|preserved|signature"


class Quirk(Enum):
    """What an endpoint needs for a model, learnt from its refusals and not from a list of names."""

    RESPONSES_API = auto()
    MAX_COMPLETION_TOKENS = auto()
    TOOLS_ALWAYS = auto()
    NO_STREAM_OPTIONS = auto()
    NO_REASONING_BACK = auto()
    NO_JSON_SCHEMA = auto()


@dataclass(frozen=True)
class HttpRequest:
    body: Json
    is_responses: bool

    @property
    def path(self) -> str:
        return "/responses" if self.is_responses else "/chat/completions"


class RequestBuilder:
    """Builds the requests of one phone call."""

    def __init__(self, model: str, settings: ModelSettings, capped: bool, schema: Json | None = None) -> None:
        self._model, self._settings, self._schema = model, settings, schema
        self.extra: Json = json.loads(settings.extra or "{}")
        limited = output_limit({settings.max_tokens_field: settings.max_tokens} | self.extra)
        self.ceiling = CAPPED_OUTPUT_TOKENS if capped and not limited else None  # ours, not the user's
        self._last_tools: list[Json] = []

    def build(self, messages: list[Json], tools: list[Json], quirks: set[Quirk]) -> HttpRequest:
        body = self._chat_body(messages, tools, quirks)
        api = self._settings.api
        is_responses = api == "responses" if api else Quirk.RESPONSES_API in quirks
        if is_responses:
            body = responses_request(body)
            if Quirk.NO_REASONING_BACK in quirks:
                del body["include"]
        return HttpRequest(body, is_responses)

    def quirk_behind(self, failure: RequestFailure, request: HttpRequest) -> Quirk | None:
        """The quirk that explains a refusal, if the refused field was our choice and not the user's."""
        body, negotiates = request.body, not (self._settings.api or request.is_responses)
        if "stream_options" in body and failure.says("stream_options|include_usage"):
            return Quirk.NO_STREAM_OPTIONS
        if "tools" not in body and self._last_tools and failure.says(_TOOLS_WANTED):
            return Quirk.TOOLS_ALWAYS
        if failure.code not in (400, 404, 422):
            return None
        if negotiates and failure.says(_RESPONSES_WANTED):
            return Quirk.RESPONSES_API
        if "max_tokens" in body and failure.says(r"use \W*max_completion_tokens"):
            return Quirk.MAX_COMPLETION_TOKENS
        if self._schema and failure.says(_SCHEMA_NAMED):
            return Quirk.NO_JSON_SCHEMA
        if failure.says(_REASONING_NAMED) and not failure.says(_REASONING_WANTED):
            return Quirk.NO_REASONING_BACK
        return None

    def _chat_body(self, messages: list[Json], tools: list[Json], quirks: set[Quirk]) -> Json:
        settings = self._settings
        limit = (
            "max_completion_tokens" if Quirk.MAX_COMPLETION_TOKENS in quirks else settings.max_tokens_field
        )
        self._last_tools = tools or self._last_tools
        body = {
            "model": self._model,
            "messages": messages,
            "tools": tools or None,
            "stream": True,
            "stream_options": {"include_usage": True},
            "temperature": settings.temperature,
            "seed": settings.seed,
            limit: settings.max_tokens,
            **self.extra,
        }
        if self._schema and Quirk.NO_JSON_SCHEMA not in quirks:
            body.setdefault("response_format", {"type": "json_schema", "json_schema": self._schema})
        if self.ceiling:
            body[limit] = self.ceiling
        if Quirk.NO_STREAM_OPTIONS in quirks:
            body["stream_options"] = None
        if not body["tools"]:  # these are refused without tools
            body |= {"tool_choice": None, "parallel_tool_calls": None}
            if Quirk.TOOLS_ALWAYS in quirks and self._last_tools:
                body |= {"tools": self._last_tools, "tool_choice": "none"}
        return {field: value for field, value in body.items() if value is not None}
