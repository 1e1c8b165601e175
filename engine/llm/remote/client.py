"""The official client, one for each endpoint in a process, so that connections are used again."""

import time
from contextlib import closing
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

import httpx2

from engine.llm.faults import Refused
from engine.llm.remote.address import Address
from engine.llm.remote.failure import Failure
from engine.llm.remote.lazy_types import defer_types
from engine.llm.remote.stream import Chunks

defer_types()
import openai  # noqa: E402

_CONNECT_S = 5.0
_MAX_ERROR_BYTES = 200_000


class _Stopwatch:
    """Starts as the request leaves, so that neither the client's set-up nor connecting counts."""

    def __init__(self) -> None:
        self._started = time.perf_counter()

    def __call__(self, step: str, _: object) -> None:
        if step.endswith("send_request_headers.started"):
            self._started = time.perf_counter()

    def ms(self) -> float:
        return (time.perf_counter() - self._started) * 1000


@cache
def _client_for(address: Address) -> openai.OpenAI:
    url = address.url
    plain = url.scheme == "http"
    http = httpx2.Client(
        verify=not plain,  # certificates are slow to load, and no redirect is followed
        trust_env=not (plain and url.hostname in ("localhost", "127.0.0.1", "::1")),  # no proxy for these
        limits=openai.DEFAULT_CONNECTION_LIMITS,
        event_hooks={"request": [_add_stopwatch], "response": [_raise_failure]},
    )
    # Given no key, the client would look for one in variables of its own.
    return openai.OpenAI(
        base_url=url._replace(query="").geturl(),
        default_query=dict(parse_qsl(url.query)),
        api_key=address.key or "unsent",
        max_retries=0,
        http_client=http,
    )


def post(address: Address, body: dict[str, Any], timeout_s: float) -> Chunks:
    """The reply's bytes, each with the milliseconds since the request left.

    The client's typed streams are slow to import, hide keep-alive comments from a deadline, and take a
    reply that is no stream for an empty one.
    """
    options: openai.RequestOptions = {
        "timeout": httpx2.Timeout(timeout_s, connect=min(timeout_s, _CONNECT_S)),
        "headers": {"Authorization": f"Bearer {address.key}" if address.key else openai.omit},
    }
    try:
        response = _client_for(address).post(
            "/chat/completions", body=body, cast_to=httpx2.Response, options=options, stream=True
        )
        with closing(response):
            stopwatch = response.request.extensions["trace"]
            for chunk in response.iter_bytes():
                yield chunk, stopwatch.ms()
    except (openai.APIConnectionError, httpx2.HTTPError) as error:
        raise Failure(_in_words(error.__cause__ if isinstance(error, openai.APIError) else error)) from None
    except (ImportError, OSError, ValueError, httpx2.InvalidURL) as error:  # whose words may quote a secret
        raise Refused(
            f"the request could not be made ({type(error).__name__}): check the base URL, the extra fields, "
            "and the environment's variables for proxies, certificates and OpenAI"
        ) from None


def _add_stopwatch(request: httpx2.Request) -> None:
    request.extensions["trace"] = _Stopwatch()


def _raise_failure(response: httpx2.Response) -> None:
    """Ahead of the client, which would read an error of any length."""
    if response.is_success:
        return
    body = b""
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > _MAX_ERROR_BYTES:
            break
    at_ms = response.request.extensions["trace"].ms()
    raise Failure(body.decode(errors="replace"), at_ms, response.status_code, response.headers)


def _in_words(error: BaseException | None) -> str:
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
        return f"could not connect ({error})"
    if isinstance(error, httpx2.TimeoutException):
        return "timed out"
    return f"the connection broke ({type(error).__name__})"
