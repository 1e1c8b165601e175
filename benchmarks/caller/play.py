"""Lets a person or a model play the agent from a shell, in many text calls at once.

`serve` runs `tickline batch` against a loopback endpoint, which holds each request until `answer` replies.
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import Any

import httpx2
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from engine.server import LOOPBACK, Server, application, listen
from packs.inputs.errors import BadInput

Json = dict[str, Any]

_BATCH = (
    *("--agent", "openai:player", "--condition", "text", "--workers", "1", "--in-flight", "12"),
    *("--set", "llm.timing=declared", "--set", "llm.timeout_s=3600", "--set", "llm.retries=0"),
)
_LINE = re.compile(r"(?P<calls>all|\d+(?:, ?\d+)*)(?::(?P<text>.*)|> *(?P<tool>[\w-]+)(?P<arguments>.*))")
_QUIET_S = 1.0  # after a call starts, in which others may start too
_PATIENCE_S = 120.0


@dataclass
class Call:
    number: int
    body: Json = field(default_factory=dict)  # its last request
    reply: asyncio.Future[Json] = field(default_factory=asyncio.Future)
    news: list[str] = field(default_factory=list)  # what has come since it was last answered

    def likeness(self, messages: list[Json]) -> tuple[bool, bool]:
        """Whether a request goes on from this call's last, and does so with the very reply that it got.

        Requests name no call. A reply may be cut short in the history, if the caller spoke over it.
        """
        before = _history(self.body)
        if not self.reply.done() or messages[: len(before)] != before or len(messages) == len(before):
            return False, False
        given, kept = self.reply.result(), messages[len(before)]
        return True, _gist(given) == _gist(kept)


class Calls:
    """The calls of one batch. Only the server's event loop touches them."""

    def __init__(self, run: Path) -> None:
        self._run, self._calls = run, list[Call]()
        self._roles: list[list[str]] = []  # those shown so far
        self._last_start = time.monotonic()
        self._ended_before = self._ended()

    async def complete(self, request: Request) -> Response:
        body = await request.json()
        call = max(self._calls, key=lambda call: call.likeness(_history(body)), default=None)
        if not (call and call.likeness(_history(body))[0]):
            self._calls.append(call := Call(len(self._calls) + 1))
            self._last_start = time.monotonic()
        call.news = list(_news(_history(body)[len(_history(call.body)) :]))
        call.body, call.reply = body, asyncio.Future()
        message = await call.reply
        finish = "tool_calls" if message["tool_calls"] else "stop"
        event = {"choices": [{"index": 0, "delta": message, "finish_reason": finish}]}
        return Response(f"data: {json.dumps(event)}\n\ndata: [DONE]\n\n", media_type="text/event-stream")

    async def answer(self, request: Request) -> Response:
        waiting = self._waiting()
        try:
            replies = parse_replies((await request.body()).decode(), list(waiting))
        except BadInput as error:
            return PlainTextResponse(f"Nothing was sent: {error}", HTTPStatus.BAD_REQUEST)
        for number, message in replies.items():
            for at, tool_call in enumerate(message["tool_calls"]):
                tool_call |= {"index": at, "id": f"call_{len(_history(waiting[number].body))}_{at}"}
            waiting[number].reply.set_result(message)
        if "again" in request.query_params:
            self._roles.clear()
        started = time.monotonic()
        while not self._is_settled() and time.monotonic() < started + _PATIENCE_S:
            await asyncio.sleep(0.05)
        return PlainTextResponse("\n".join(self._show()))

    def _waiting(self) -> dict[int, Call]:
        return {call.number: call for call in self._calls if not call.reply.done()}

    def _ended(self) -> int:
        return sum(1 for _ in self._run.rglob("result.json"))

    def _is_settled(self) -> bool:
        if not self._waiting() or time.monotonic() < self._last_start + _QUIET_S:
            return False
        return len(self._waiting()) + self._ended() - self._ended_before >= len(self._calls)

    def _show(self) -> Iterator[str]:
        turns = []
        for number, call in self._waiting().items():
            role = _role(call.body)
            if role not in self._roles:
                yield from self._introduce(role)
            turns += [f"--- Call {number}, role {self._roles.index(role) + 1}", *call.news]
        yield from turns
        waiting = ", ".join(map(str, self._waiting())) or "none yet"
        yield f"Waiting for you: {waiting}. Ended: {self._ended()}."

    def _introduce(self, role: list[str]) -> Iterator[str]:
        """Roles share much of their prompts and tools, and each part is written out once."""
        yield f"=== Role {len(self._roles) + 1} ==="
        for part in role:
            earlier = [number for number, other in enumerate(self._roles, 1) if part in other]
            yield f"{part.splitlines()[0].partition(' {')[0]} (as in role {earlier[0]})" if earlier else part
        self._roles.append(role)


def parse_replies(text: str, waiting: Sequence[int]) -> dict[int, Json]:
    """An assistant's message for each call that the lines name."""
    replies: dict[int, Json] = {}
    for line in filter(None, map(str.strip, text.splitlines())):
        if not (match := _LINE.fullmatch(line)):
            raise BadInput(f"'{line}' is neither `CALL: words` nor `CALL> tool {{arguments}}`")
        for number in waiting if match["calls"] == "all" else map(int, match["calls"].split(",")):
            if number not in waiting:
                raise BadInput(f"call {number} is not waiting for a reply")
            reply = replies.setdefault(number, {"role": "assistant", "content": "", "tool_calls": []})
            if match["tool"]:
                function = {"name": match["tool"], "arguments": _arguments(match["arguments"], line)}
                reply["tool_calls"].append({"type": "function", "function": function})
            else:
                reply["content"] = f"{reply['content']} {match['text'].strip()}".strip()
    return replies


def _arguments(text: str, line: str) -> str:
    try:
        return json.dumps(json.loads(text.strip() or "{}"))
    except ValueError as error:
        raise BadInput(f"the arguments in '{line}' are not JSON: {error}") from None


def _history(body: Json) -> list[Json]:
    return [message for message in body.get("messages", ()) if message["role"] != "system"]


def _role(body: Json) -> list[str]:
    """The sections of a request's prompt, and its tools."""
    prompt = "\n".join(message["content"] for message in body["messages"] if message["role"] == "system")
    functions = [tool["function"] for tool in body.get("tools", ())]
    tools = [f"Tool {f['name']} {json.dumps({key: f[key] for key in f if key != 'name'})}" for f in functions]
    return [*filter(None, re.split(r"\n(?=#)", prompt.strip())), *tools]


def _gist(message: Json) -> tuple[list[str], list[tuple[str, object]]]:
    functions = [call["function"] for call in message.get("tool_calls") or ()]
    return (message.get("content") or "").split(), [
        (f["name"], json.loads(f["arguments"])) for f in functions
    ]


def _news(messages: list[Json]) -> Iterator[str]:
    speakers = {"user": "Caller", "tool": "Result"}
    yield from (f"{speakers[m['role']]}: {m['content']}" for m in messages if m["role"] in speakers)


def serve(folder: Path, options: Sequence[str]) -> int:
    """Until the batch ends. Its report goes to a file, since the player must not learn the tasks."""
    folder.mkdir(parents=True, exist_ok=True)
    calls, address = Calls(folder / "run"), folder / "address"
    routes = [
        Route("/v1/chat/completions", calls.complete, methods=["POST"]),
        Route("/answer", calls.answer, methods=["POST"]),
    ]
    with Server(application(routes), listen(LOOPBACK, 0, "try again")) as server:
        own = ("--base-url", f"{server.url}v1", "--same-endpoint", "--out", str(folder / "run"))
        command = [sys.executable, "-m", "engine", "batch", *_BATCH, *own, *options]
        address.write_text(server.url)
        try:
            with (folder / "batch.txt").open("w") as report:
                return subprocess.run(command, stdout=report, stderr=report, check=False).returncode
        finally:
            address.unlink()


def answer(folder: Path, lines: str, again: bool = False) -> str:
    """The turns that wait, once these replies have been heard."""
    address = folder / "address"
    ended = f"No calls are under way. {folder / 'batch.txt'} says how they ended."
    if not address.is_file():
        return ended
    try:
        url = f"{address.read_text()}answer{'?again' * again}"
        response = httpx2.post(url, content=lines, timeout=2 * _PATIENCE_S, trust_env=False)
    except httpx2.TransportError:
        return ended
    if response.status_code == HTTPStatus.BAD_REQUEST:
        raise BadInput(response.text)
    return response.text if response.is_success else ended


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.caller.play", description=__doc__)
    parser.add_argument("command", choices=("serve", "show", "answer"), help="answer reads standard input")
    parser.add_argument("folder", type=Path)
    parser.add_argument("options", nargs=argparse.REMAINDER, help="for serve: those of tickline batch")
    given = parser.parse_args()
    if given.command == "serve":
        return serve(given.folder, given.options)
    try:
        is_answer = given.command == "answer"
        print(answer(given.folder, sys.stdin.read() if is_answer else "", again=not is_answer))
    except BadInput as error:
        parser.exit(2, f"{error}\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
