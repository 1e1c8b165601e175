"""What the player, the arena and the live tools' endpoint all rely on."""

import asyncio
import socket
import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from engine.server import LOOPBACK, Server, application, is_local, listen


def serve(endpoint):
    return Server(application([Route("/", endpoint)]), listen(LOOPBACK, 0, ""))


def get(server, path="/", **headers):
    with closing(HTTPConnection(LOOPBACK, server.port)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse()


@pytest.fixture(scope="module")
def server():
    with serve(lambda _: PlainTextResponse("Hello")) as server:
        yield server


@pytest.mark.parametrize("host", ["localhost", "LocalHost:9", "127.0.0.1:9", "127.1.2.3", "[::1]", "[::1]:9"])
def test_a_loopback_name_is_served_on_any_port(server, host):
    assert get(server, Host=host).status == 200


@pytest.mark.parametrize(
    "host", ["", "a.test", "localhost.test", "127.0.0.1.test", "a.test@localhost", "localhost/", "192.0.2.1"]
)
def test_any_other_host_is_refused(server, host):
    assert [get(server, path, Host=host).status for path in ("/", "/nowhere")] == [403, 403]


def test_refusals_too_have_the_security_headers(server):
    for response in (get(server), get(server, "/nowhere"), get(server, Host="a.test")):
        assert response.headers["Content-Security-Policy"] == "frame-ancestors 'none'"
        assert response.headers["Cross-Origin-Resource-Policy"] == "same-origin"
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert response.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("peer", "headers", "local"),
    [
        ("127.0.0.1", {"host": "localhost:9"}, True),
        ("::1", {"host": "[::1]:9"}, True),
        ("192.0.2.1", {"host": "localhost"}, False),
        ("127.0.0.1", {"host": "proxy.test"}, False),
        ("127.0.0.1", {"host": "localhost", "forwarded": "for=192.0.2.1"}, False),
        ("127.0.0.1", {"host": "localhost", "x-forwarded-for": "127.0.0.1"}, False),
    ],
)
def test_only_a_direct_loopback_client_is_local(peer, headers, local):
    raw = [(name.encode(), value.encode()) for name, value in headers.items()]
    assert is_local(Request({"type": "http", "path": "/", "client": (peer, 1), "headers": raw})) == local


def test_a_crash_is_logged_and_a_malformed_request_is_not(caplog):
    with serve(lambda _: 1 / 0) as server:
        assert get(server, **{"Content-Length": "-1"}).status == 400
        assert get(server).status == 500
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]


@pytest.mark.slow
def test_closing_quietly_drops_a_response_that_never_ends(caplog):
    asked = threading.Event()

    async def stalled(_):
        asked.set()
        await asyncio.Event().wait()

    with socket.socket() as client, serve(stalled) as server:
        client.connect((LOOPBACK, server.port))
        client.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert asked.wait(60)
    assert caplog.records == []
    listen(LOOPBACK, server.port, "").close()  # which would raise if the port were still held
