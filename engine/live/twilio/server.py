"""The pack's prompt and tools over HTTP, for one call. The routes are a public interface."""

import asyncio
import hmac
import json
import re
import threading
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from itertools import count
from typing import Any

from pydantic_core import from_json
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from engine.call.context import CallContext
from engine.call.tools import ToolRunner
from engine.live.twilio.wire_log import SESSION_FETCHED, WireLog
from engine.llm.chat import Reply, ToolCall
from engine.llm.replies import sanitised
from engine.server import LOOPBACK, Server, application, listen
from engine.settings.extra import HIDDEN
from packs.format.world import ToolResult, World

MAX_WAITING = 64

VERSION = 1
MAX_BODY_BYTES = 100_000
_PREFIX = f"/v{VERSION}"
_TOOL_PATH = re.compile(rf"{_PREFIX}/tools/[^/]{{1,200}}")  # as sent, so a name may hold an escaped slash
_DRAIN_S = 10
_BAD_TOKEN = HTTPStatus.UNAUTHORIZED, "Authorization should be 'Bearer' and this call's token"
_NO_ROUTE = HTTPStatus.NOT_FOUND, f"the routes are GET {_PREFIX}/session and POST {_PREFIX}/tools/NAME"
_PORT_ADVICE = (
    "choose another live.twilio.tools_port. "
    "It serves one call at a time, so a batch needs --workers 1 --in-flight 1."
)


def _too_late() -> HTTPException:
    return HTTPException(HTTPStatus.UNAUTHORIZED, "the call is over, and its token has expired")


@dataclass(frozen=True)
class _QueuedCall:
    call: ToolCall
    answer: Future[ToolResult] = field(default_factory=Future)


class ToolQueue:
    """Hands tool calls from the server's thread to the call loop, one at a time."""

    def __init__(self, context: CallContext, world: World, delay_ms: int) -> None:
        self._world, self._runner = world, ToolRunner(context, world, "agent", delay_ms)
        self._requests: deque[_QueuedCall] = deque()  # the first stays while it runs
        self._running, self._numbers = False, count(1)
        self._lock, self._open = threading.Lock(), True
        self._fault: Exception | None = None
        self.ended = False  # by a tool

    @property
    def busy(self) -> bool:
        return bool(self._requests)

    def session(self) -> dict[str, Any]:
        """Read-only, so it skips the queue: waiting for a tick would add to the agent's latency."""
        if not self._open:
            raise _too_late()
        try:
            return {"prompt": self._world.prompt(), "tools": [] if self.ended else self._world.tools("agent")}
        except Exception as error:
            self._fault = error  # the next `step` raises it, unless the call has just ended
            raise _too_late() from error

    def submit(self, call: ToolCall) -> Future[ToolResult]:
        """The future is done once the loop has run and logged the tool."""
        with self._lock:
            if not self._open:
                raise _too_late()
            if len(self._requests) >= MAX_WAITING:
                raise HTTPException(
                    HTTPStatus.TOO_MANY_REQUESTS, f"{MAX_WAITING} tool calls are waiting already"
                )
            self._requests.append(request := _QueuedCall(call))
        return request.answer

    def step(self) -> None:
        if self._fault:
            raise self._fault
        if outcome := self._runner.finished():
            self.ended |= outcome.ends_call
            self._running = False
            self._requests.popleft().answer.set_result(outcome)
        if self._requests and not self._running:
            call, self._running = self._requests[0].call, True
            self._runner.start(f"call_{next(self._numbers)}", call.name, call.arguments)

    def expire(self) -> None:
        """Refuses new requests. Those already queued still run."""
        with self._lock:
            self._open = False

    def close(self) -> None:
        self.expire()
        while self._requests:
            self._requests.popleft().answer.set_exception(_too_late())
        self._runner.cancel()


class ToolServer:
    def __init__(self, port: int, token: str, tools: ToolQueue, wire_log: WireLog) -> None:
        self.token, self._tools, self._wire_log = token, tools, wire_log
        routes = [
            Route(f"{_PREFIX}/session", self._session),
            Route(f"{_PREFIX}/tools/{{name:path}}", self._tool, methods=["POST"]),
        ]
        app = application(routes, hosts=None, on_error=self._refuse)  # a tunnel may have any name
        self._server = Server(app, listen(LOOPBACK, port, _PORT_ADVICE))

    def url(self, tunnel: str | None) -> str:
        return (tunnel or self._server.url).rstrip("/") + _PREFIX

    def close(self) -> None:
        self._server.close()

    async def _session(self, request: Request) -> Response:
        if not self._has_token(request):
            raise HTTPException(*_BAD_TOKEN)
        session = await run_in_threadpool(self._tools.session)
        self._wire_log.note(SESSION_FETCHED, "")
        return _response(session)

    async def _tool(self, request: Request) -> Response:
        if not self._has_token(request):
            raise HTTPException(*_BAD_TOKEN)
        if not _TOOL_PATH.fullmatch(_raw_path(request)):
            raise HTTPException(*_NO_ROUTE)
        try:
            call = self._tool_call(request.path_params["name"], await _body(request))
        except ValueError as error:
            problem = f"the body should be the arguments as JSON: {error}"
            raise HTTPException(HTTPStatus.BAD_REQUEST, problem) from None
        result = await asyncio.wrap_future(self._tools.submit(call))
        return _response({name: getattr(result, name) for name in ("ok", "result", "handoff", "ends_call")})

    def _tool_call(self, name: str, body: str) -> ToolCall:
        """A tool call is logged whole, so the token is taken out of it."""
        name, body = (text.replace(self.token, HIDDEN) for text in (name, body))
        arguments = from_json(body.strip() or "{}", allow_inf_nan=False)
        if not isinstance(arguments, dict):
            raise ValueError("it is not an object")
        return sanitised(Reply(tool_calls=[ToolCall(name, arguments)])).tool_calls[0]

    def _has_token(self, request: Request) -> bool:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        return scheme.lower() == "bearer" and hmac.compare_digest(token.encode(), self.token.encode())

    async def _refuse(self, request: Request, error: Any) -> Response:
        status, why = error.status_code, error.detail
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED):
            status, why = _NO_ROUTE if self._has_token(request) else _BAD_TOKEN
        self._wire_log.note("refused_request", f"{status:d} {why}: {_raw_path(request)}")
        if isinstance(request, Request):  # and not a WebSocket's handshake
            await _drain(request)
        return _response({"ok": False, "result": {"error": why}}, status)


async def _body(request: Request) -> str:
    if "Transfer-Encoding" in request.headers:
        raise HTTPException(HTTPStatus.LENGTH_REQUIRED, "a body needs a Content-Length")
    if int(request.headers.get("Content-Length", 0)) > MAX_BODY_BYTES:
        raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"the limit is {MAX_BODY_BYTES:,} bytes")
    try:
        return (await request.body()).decode("utf-8-sig")
    except ClientDisconnect:
        raise ValueError("it is cut short") from None


async def _drain(request: Request) -> None:
    """Closing with the body unread would reset the connection, and the client would lose the refusal."""
    with suppress(ClientDisconnect, TimeoutError):
        async with asyncio.timeout(_DRAIN_S):
            async for _ in request.stream():
                pass


def _raw_path(request: Request) -> str:
    return str(request.scope["raw_path"], "latin-1")


def _response(document: dict[str, Any], status: int = HTTPStatus.OK) -> Response:
    """With keep-alive, a bot could send a tool call just as its idle connection is being closed."""
    body = json.dumps({"version": VERSION} | document)
    return Response(body, status, {"Connection": "close"}, "application/json")
