"""The HTTP and WebSocket server behind the player, the arena and a live call's tools.

A new interface writes its Starlette routes. `application` protects them against DNS rebinding and
cross-origin WebSockets, and `Server` runs the result on uvicorn in a background thread.
"""

import logging
import socket
import threading
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any, Self

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Host, Mount, Router
from starlette.types import ASGIApp, ExceptionHandler, Receive, Scope, Send

from packs.inputs.errors import BadInput

# Patterns for the Host header. They match any port, since a tunnel may change it.
LOOPBACK_HOSTS = ("localhost", "127.{b:int}.{c:int}.{d:int}", "[::1]")
IP_ADDRESS_HOSTS = ("{a:int}.{b:int}.{c:int}.{d:int}", "[{ipv6}]")  # DNS rebinding needs a name


async def _plain_error(_: HTTPConnection, error: Any) -> Response:
    text = "There is no such page." if error.status_code == HTTPStatus.NOT_FOUND else error.detail
    return PlainTextResponse(text.encode(errors="replace"), error.status_code, error.headers)


LOOPBACK = "127.0.0.1"
MAX_MESSAGE_BYTES = 16_384  # on a WebSocket
_GRACE_S = 1  # for responses in flight at shutdown; a browser may hold a paused download open for ever
_THREAD_NAME = "tickline-server"
_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",  # the rest of the policy is in the page
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def application(
    routes: Sequence[BaseRoute],
    hosts: Sequence[str] | None = LOOPBACK_HOSTS,
    unknown_host: str = "This server answers only to localhost.",
    on_error: ExceptionHandler = _plain_error,
) -> Starlette:
    """Serves `routes` under `hosts`. Give None, for any host, only if every route needs a secret.

    `on_error` makes the response to an HTTPException.
    """

    async def refuse(*_: object) -> None:
        raise HTTPException(HTTPStatus.FORBIDDEN, unknown_host)

    # Host routes, since TrustedHostMiddleware has no pattern for an IP address and names no remedy.
    router = Router(routes, redirect_slashes=False, middleware=[Middleware(_same_origin_websockets)])
    by_host = [*(Host(host, router) for host in hosts or ()), Mount("", router if hosts is None else refuse)]
    return Starlette(routes=by_host, exception_handlers={HTTPException: on_error})


def _same_origin_websockets(app: ASGIApp) -> ASGIApp:
    """Browsers let any page open a WebSocket to any server, so the server has to check the Origin."""

    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = Headers(scope=scope)
            origin, host = (",".join(headers.getlist(name)).lower() for name in ("origin", "host"))
            if origin not in (f"http://{host}", f"https://{host}"):
                raise HTTPException(HTTPStatus.FORBIDDEN, "Only this server's own page may connect.")
        await app(scope, receive, send)

    return checked


def is_local(connection: HTTPConnection) -> bool:
    """Whether the client is on this machine. A proxy also connects from loopback, but under its own name."""
    proxied = "Forwarded" in connection.headers or "X-Forwarded-For" in connection.headers
    peer = connection.client.host if connection.client else ""
    return is_loopback(peer) and is_loopback(connection.url.hostname or "") and not proxied


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() == "localhost"


def listen(host: str, port: int, advice: str) -> socket.socket:
    """Port 0 is any free port. `advice` ends the error message."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        where = "" if host == LOOPBACK else f"{host}, "
        raise BadInput(f"cannot listen on {where}port {port}: {cause}; {advice}") from error
    # Connections inherit this. asyncio leaves Nagle's algorithm on for such a socket, which delays audio.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server:
    """Serves from construction until `close`. Signals are left to the main thread."""

    def __init__(self, app: ASGIApp, listener: socket.socket, cache_control: str = "no-store") -> None:
        host, self.port = listener.getsockname()[:2]
        shown = {"0.0.0.0": LOOPBACK, "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        self.url = f"http://{shown}:{self.port}/"
        config = uvicorn.Config(
            app,
            # Named, so that behaviour does not depend on which optional packages are installed.
            loop="asyncio",
            http="h11",
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            workers=1,  # or uvicorn reads WEB_CONCURRENCY
            lifespan="off",
            log_config=None,
            proxy_headers=False,  # or a header could replace the client's address
            server_header=False,
            headers=[*_HEADERS.items(), ("Cache-Control", cache_control)],
            timeout_graceful_shutdown=_GRACE_S,
        )
        config.load()  # now, so that its imports do not compete with a live call's first ticks
        for name in ("uvicorn.error", "uvicorn.access"):
            logging.getLogger(name).addFilter(_is_worth_logging)
        self._server = uvicorn.Server(config)
        # Not a daemon: a call's threads would inherit that, and `abandon_threads` would miss a hung one.
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], name=_THREAD_NAME)
        self._thread.start()

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Keeps a route's crash, but no bad or cancelled request. A user's own uvicorn is left alone."""
    error = record.exc_info and record.exc_info[1]
    crashed = isinstance(error, Exception) and "ASGI application" in str(record.msg)
    return crashed or record.threadName != _THREAD_NAME
