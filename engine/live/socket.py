"""A WebSocket that never blocks the call loop."""

import json
import queue
import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from socket import SHUT_RDWR
from typing import Any
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from engine.live.link import LinkEnded
from engine.llm.remote.address import is_local

MAX_MESSAGE_BYTES = 16_000_000
_PER_TICK = 200  # messages, so that a flood cannot stall the loop
_CHARS_PER_TICK = 1_000_000
_CLOSE_S = 2.0

Frame = str | bytes


class _NoRedirects(ClientConnection):
    """A redirect would take headers and parameters to a host that the user did not name."""

    def handshake(self, *args: Any, **kwargs: Any) -> None:
        try:
            super().handshake(*args, **kwargs)
        except InvalidStatus as error:  # on which `connect` would follow a Location header
            raise LinkEnded("connection_refused", str(error)) from error


class Socket:
    def __init__(self, url: str, timeout_s: float, headers: Mapping[str, str] | None = None) -> None:
        """Connect, or raise `LinkEnded` with websockets' error as its cause."""
        try:
            self._connection = connect(
                url,
                legacy=True,  # the connection outlives any `with` block
                create_connection=_NoRedirects,
                additional_headers=headers,
                proxy=None if is_local(urlsplit(url)) else True,
                open_timeout=timeout_s,
                close_timeout=_CLOSE_S,
                compression=None,
                max_size=MAX_MESSAGE_BYTES,
                max_queue=_PER_TICK,
            )
        except (OSError, WebSocketException, ImportError) as error:  # a SOCKS proxy needs another package
            raise LinkEnded("connection_refused", str(error) or type(error).__name__) from error
        self._outgoing: queue.SimpleQueue[Frame | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write, daemon=True)
        self._writer.start()

    def send(self, message: Mapping[str, Any] | bytes) -> None:
        self._outgoing.put(message if isinstance(message, bytes) else json.dumps(message))

    def received(self) -> Iterator[Frame]:
        """The frames received so far. After the last one, a closed connection raises `ConnectionClosed`."""
        with suppress(TimeoutError):
            room = _CHARS_PER_TICK
            for _ in range(_PER_TICK):
                yield (frame := self._connection.recv(timeout=0))
                if (room := room - len(frame)) <= 0:
                    return

    def ping(self) -> threading.Event:
        """An event that is set when the pong arrives. Unlike `send`, this may block."""
        with suppress(ConnectionClosed):
            return self._connection.ping()
        return threading.Event()

    def close(self) -> None:
        """Close after flushing the queued frames, unless the peer has stopped reading."""
        self._outgoing.put(None)
        self._writer.join(2 * _CLOSE_S)
        with suppress(OSError):  # already closed, unless the writer is stuck
            self._connection.socket.shutdown(SHUT_RDWR)

    def _write(self) -> None:
        with suppress(ConnectionClosed):
            for frame in iter(self._outgoing.get, None):
                self._connection.send(frame)
            self._connection.close()
