"""The stream's URL, handshake signature and custom parameters."""

import base64
import hmac
import json
import os
from dataclasses import dataclass

from engine.llm.remote.address import parse_url
from engine.settings.live import TwilioSettings
from packs.inputs.errors import BadInput

MAX_URL_CHARS = 200  # the URL goes into a folder's name
MAX_PARAMETER_CHARS = 499  # Twilio's limit, for a name and its value together
URL_PARAMETER, TOKEN_PARAMETER = "tickline_url", "tickline_token"
_FROM_ENVIRONMENT = "env:"


@dataclass(frozen=True)
class StreamAddress:
    url: str
    headers: dict[str, str]
    parameters: dict[str, str]
    secrets: list[str]  # the parameter values that came from the environment


def stream_address(url: str, settings: TwilioSettings) -> StreamAddress:
    """Refuses, as bad input, what could not be dialled."""
    instead = ", and Twilio passes on neither. Use live.twilio.parameters"
    _require_url(url, "the address of a twilio: agent", "ws", instead)
    if settings.tools_url is not None:
        _require_url(settings.tools_url, "live.twilio.tools_url", "http")
        if not settings.tools_port:
            raise BadInput("live.twilio.tools_url needs live.twilio.tools_port, the port that it leads to")
    given = _given_parameters(settings)
    parameters = {name: _resolved(name, value) for name, value in given.items()}
    secrets = [parameters[name] for name in given if parameters[name] != given[name]]
    return StreamAddress(url, _signature(url, settings.auth_token_env), parameters, secrets)


def _require_url(url: str, what: str, scheme: str, advice: str = "") -> None:
    """No error quotes the URL, since it may hold a key."""
    if len(url) > MAX_URL_CHARS:
        raise BadInput(f"{what} is longer than the limit of {MAX_URL_CHARS} characters")
    parts = parse_url(url, scheme)
    if not (parts and url.isascii()) or "#" in url:
        raise BadInput(
            f"{what} should look like {scheme}://127.0.0.1:8765/path or {scheme}s://example.com/path"
        )
    if "@" in parts.netloc or "?" in url:
        raise BadInput(f"{what} may hold no password and no query: it is stored in logs{advice}")


def _given_parameters(settings: TwilioSettings) -> dict[str, str]:
    try:
        given = json.loads(settings.parameters or "{}")
    except (ValueError, RecursionError):
        given = None
    if not (isinstance(given, dict) and all(isinstance(value, str) for value in given.values())):
        raise BadInput('live.twilio.parameters should be a JSON object of texts, such as {"tenant": "7"}')
    for name in (URL_PARAMETER, TOKEN_PARAMETER):
        if name in given:
            raise BadInput(f"live.twilio.parameters: {name} is set by Tickline")
    return given | ({"from_number": settings.from_number} if settings.from_number else {})


def _resolved(name: str, value: str) -> str:
    what = f"live.twilio.parameters: {name[:60]}"
    if value.startswith(_FROM_ENVIRONMENT):
        value = _variable(value.removeprefix(_FROM_ENVIRONMENT), what)
    if len(name + value) > MAX_PARAMETER_CHARS:
        raise BadInput(f"{what} is, with its value, over Twilio's limit of {MAX_PARAMETER_CHARS} characters")
    return value


def _signature(url: str, variable: str | None) -> dict[str, str]:
    """A handshake has no form fields, so only its URL is signed."""
    if variable is None:
        return {}
    token = os.fsencode(_variable(variable, "live.twilio.auth_token_env"))
    return {"X-Twilio-Signature": base64.b64encode(hmac.digest(token, url.encode(), "sha1")).decode()}


def _variable(name: str, what: str) -> str:
    """The name is not quoted, as it may be the secret itself, pasted by mistake."""
    if name.isidentifier() and (value := os.environ.get(name, "").strip()):
        return value
    raise BadInput(f"{what} should name an environment variable that is set")
