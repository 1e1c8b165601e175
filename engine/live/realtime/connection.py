"""The Realtime WebSocket: handshake, session set-up, and events in both directions."""

import threading
import time
from collections.abc import Iterator
from itertools import count

from websockets.exceptions import ConnectionClosed, InvalidStatus

from audio.samples import FRAME_MS
from engine.live.link import LinkEnded
from engine.live.realtime.budget import SessionBudget
from engine.live.realtime.errors import RealtimeErrors, error_in, event_id_prefix, failure_of
from engine.live.realtime.session import socket_url
from engine.live.socket import Frame, Socket
from engine.llm.faults import Refused
from engine.llm.json_fields import Json, as_text, field_at, parsed
from engine.llm.remote.address import Address
from engine.llm.remote.failure import RequestFailure

POLL_S = 0.005


class Connection:
    """Errors are raised outside any handler, so that no traceback holds unredacted server text."""

    def __init__(self, address: Address, errors: RealtimeErrors, budget: SessionBudget | None = None) -> None:
        self._address, self._errors, self._budget = address, errors, budget
        self._held: list[Json] = []  # until the response that they might start has been reserved for
        self._socket: Socket | None = None
        self._numbers = count(1)

    def dial(self, model: str, timeout_s: float) -> None:
        try:
            self._socket = Socket(socket_url(self._address, model), timeout_s, self._address.headers)
            return
        except LinkEnded as ended:
            cause, detail = ended.__cause__, self._errors.quote(ended.detail)
        if isinstance(cause, InvalidStatus):
            body = bytes(cause.response.body).decode(errors="replace")
            detail = self._errors.handshake_refusal(RequestFailure(body, status=cause.response.status_code))
        raise LinkEnded("connection_refused", detail)

    def begin(self, session: Json, timeout_s: float) -> None:
        """Configure the session and await confirmation: earlier audio might be read in another format."""
        self.send("session.update", session=session)
        deadline = time.monotonic() + timeout_s
        try:
            while not any(self._confirms(event, session) for event in self.events()):
                if time.monotonic() > deadline:
                    raise LinkEnded("connection_refused", f"the session was not confirmed in {timeout_s:g} s")
                time.sleep(POLL_S)
        except LinkEnded as ended:
            reason = "connection_refused" if ended.reason == "connection_lost" else ended.reason
            raise LinkEnded(reason, ended.detail) from None

    def send(self, kind: str, **fields: object) -> None:
        """The event's id encodes its type, so that `caused_by` can tell what an error refers to."""
        assert self._socket
        event = {"type": kind, "event_id": f"{event_id_prefix(kind)}{next(self._numbers)}", **fields}
        if self._budget is None or kind == "response.cancel":
            self._socket.send(event)
            return
        self._budget.count(event)
        self._held.append(event)
        while self._held and self._budget.covered:
            self._socket.send(self._held.pop(0))

    @property
    def held_ms(self) -> int:
        """How much of the caller's audio is waiting for a reservation."""
        return FRAME_MS * sum("audio" in event for event in self._held)

    def events(self) -> Iterator[Json]:
        """The events received so far."""
        assert self._socket
        try:
            yield from map(self._event, self._socket.received())
            return
        except ConnectionClosed as closed:
            detail = str(closed)
        self._errors.raise_if_fatal(failure_of({"message": detail}))
        raise LinkEnded("connection_lost", self._errors.quote(detail))

    def ping(self) -> threading.Event:
        assert self._socket
        return self._socket.ping()

    def close(self) -> None:
        if self._socket:
            self._socket.close()

    def _event(self, frame: Frame) -> Json:
        if not isinstance(frame, str):
            raise LinkEnded("junk_frames", f"a binary frame of {len(frame)} bytes")
        event = parsed(self._address.hide_key(frame))
        if not (isinstance(event, dict) and as_text(event.get("type"))):
            raise LinkEnded("junk_frames", f"not a JSON object with a type: {self._errors.quote(frame)}")
        return event

    def _confirms(self, event: Json, asked: Json) -> bool:
        if event["type"] == "error":
            error = error_in(event)
            self._errors.stop_for_setting(error)
            self._errors.raise_if_fatal(failure_of(error))
            raise LinkEnded("connection_refused", f"the session was refused: {self._errors.describe(error)}")
        if event["type"] != "session.updated":
            return False
        for direction in ("input", "output"):
            path = f"audio.{direction}.format.type"
            wanted, got = field_at(asked, path), as_text(field_at(event, f"session.{path}"))
            if got not in ("", wanted):
                raise Refused(
                    f"the endpoint keeps to {self._errors.quote(got)} for its {direction}, where {wanted} "
                    "was asked for: change live.realtime.audio"
                )
        return True
