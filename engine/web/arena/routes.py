"""The arena's routes: its pages, a WebSocket for requests, and one for each call's audio.

Nothing changes except through a WebSocket, so the server's Origin check keeps other sites from voting.
"""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from http import HTTPStatus
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from engine.server import is_local
from engine.web.arena import pages
from engine.web.arena.link import BrowserLink, BrowserSocket, Frame, receive_frame, send_frame
from engine.web.arena.rounds import RequestRefused, Rounds
from engine.web.arena.store import MAX_TEXT_CHARS, QUESTIONS, SLOTS, Answers, RoundSlot, VoteChoice
from packs.inputs.fields import Strict

Text = Annotated[str, Field(max_length=MAX_TEXT_CHARS)]

MAX_CONNECTIONS = 64
_DIAL_S = 30  # for a call's first message


def _complete(answers: Answers) -> Answers:
    if any(answers.get(slot, {}).keys() != QUESTIONS.keys() for slot in SLOTS):
        raise ValueError("every question needs an answer")
    return answers


class _RoundRequest(Strict):
    round: Text = ""


class _Dial(_RoundRequest):
    """The first message on a call's own connection."""

    slot: RoundSlot


class _Step(_RoundRequest):
    do: Literal["look", "begin", "skip"]


class _Vote(_RoundRequest):
    do: Literal["vote"]
    choice: VoteChoice


class _Answer(_RoundRequest):
    do: Literal["answer"]
    answers: Annotated[Answers, AfterValidator(_complete)]
    comment: Text = ""


class _Override(Strict):
    do: Literal["override"]
    call: Text
    eligible: bool | None
    note: Text = ""


_ControlRequest = _Step | _Vote | _Answer | _Override
_REQUEST: TypeAdapter[_ControlRequest] = TypeAdapter(_ControlRequest)


def _reply(rounds: Rounds, message: str | bytes, is_operator: bool) -> dict[str, Any]:
    request = _REQUEST.validate_json(message)
    if isinstance(request, _Override):
        if not (is_operator and rounds.store.override(request.call, request.eligible, request.note)):
            raise RequestRefused("That call cannot be overridden.")
        return {}
    if isinstance(request, _Vote):
        rounds.store.vote(request.round, request.choice)
    elif isinstance(request, _Answer):
        rounds.store.answer(request.round, request.answers, request.comment)
    elif request.do == "skip":
        rounds.skip(request.round)
    elif request.do == "begin":
        return rounds.view(rounds.begin(request.round))
    return rounds.view(request.round)


def arena_routes(rounds: Rounds) -> list[BaseRoute]:
    arena = _Arena(rounds)
    return [
        Route("/", lambda _: HTMLResponse(pages.round_page())),
        Route("/board", lambda _: HTMLResponse(pages.board_page(rounds.store))),
        Route("/calls", arena.calls_page),
        Route("/worklet.js", lambda _: Response(pages.worklet_script(), media_type="text/javascript")),
        WebSocketRoute("/desk", arena.requests),
        WebSocketRoute("/line", arena.call),
    ]


class _Arena:
    """The database and the call loop block, so they run in the thread pool and never hold up the audio."""

    def __init__(self, rounds: Rounds) -> None:
        self._rounds, self._connections = rounds, 0

    def calls_page(self, request: Request) -> Response:
        if not is_local(request):
            raise HTTPException(HTTPStatus.FORBIDDEN, "The calls are shown only on the arena's own machine.")
        before = re.fullmatch(r"[0-9]{1,18}", request.query_params.get("before", ""))
        return HTMLResponse(pages.calls_page(self._rounds.store, int(before[0]) if before else None))

    async def requests(self, websocket: WebSocket) -> None:
        async with self._accepted(websocket):
            while (message := await receive_frame(websocket)) is not None:
                try:
                    answer = await run_in_threadpool(_reply, self._rounds, message, is_local(websocket))
                except (RequestRefused, ValidationError) as error:
                    answer = _refusal(error)
                await send_frame(websocket, json.dumps(answer))

    async def call(self, websocket: WebSocket) -> None:
        async with self._accepted(websocket):
            try:
                first = await asyncio.wait_for(receive_frame(websocket), _DIAL_S)
            except TimeoutError:
                return
            if first is not None:
                socket = BrowserSocket(websocket)
                await asyncio.gather(socket.pump(), run_in_threadpool(self._run_call, first, socket))

    @asynccontextmanager
    async def _accepted(self, websocket: WebSocket) -> AsyncIterator[None]:
        if self._connections >= MAX_CONNECTIONS or self._rounds.stopping.is_set():
            raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, "The arena takes no more visitors.")
        self._connections += 1
        try:
            await websocket.accept()
            yield
        finally:
            self._connections -= 1

    def _run_call(self, first: Frame, socket: BrowserSocket) -> None:
        with closing(socket):
            try:
                dial = _Dial.model_validate_json(first)
                self._rounds.call(dial.round, dial.slot, BrowserLink(socket, self._rounds.stopping))
            except (RequestRefused, ValidationError) as error:
                socket.send(_refusal(error))


def _refusal(error: Exception) -> dict[str, Any]:
    unreadable = isinstance(error, ValidationError)
    return {"refused": "The arena could not read that request." if unreadable else str(error)}
