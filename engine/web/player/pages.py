"""The player's HTML and its filters. Scripts and styles are inlined, and the policy lets nothing else run."""

import json
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

from pydantic import JsonValue

from engine.analysis.markup import concatenated, digest, templates_in
from engine.web.player.audio import BLOCK_S, COLUMN_MS, PEAK_MS, CallAudio, find_audio, tile
from engine.web.player.call import CallPage, summary
from engine.web.player.listing import Listing
from engine.web.player.timeline import lanes
from verifier.checks.evidence import leaves

_HERE = Path(__file__).parent

DetailPart = str | tuple[tuple[str, str], ...]  # text, or an object's names and values

_OBJECT = re.compile(r'\{"')
_GOT = re.compile(r"(?<=\)); (?=got )")
# Without its quotes, such a string would be invisible, or would read as another type or as two fields.
_NEEDS_QUOTES = re.compile(r"^$|^\s|\s$|[\x00-\x1f]|, \w+: |^[\[{]|^(?:-?\d+(?:\.\d+)?|true|false|null)$")

_LONG_CHARS = 200
_RULE = f"\n{'─' * 24}\n"


class DetailLine(NamedTuple):
    parts: list[DetailPart]
    times: int


def clock(seconds: float) -> str:
    return "{:.0f}:{:04.1f}".format(*divmod(round(seconds, 1), 60))


def detail_lines(detail: str) -> list[DetailLine]:
    """A line for each finding, with JSON objects as plain fields. A line that repeats is given once."""
    lines = Counter(_GOT.sub("\n", detail, count=1).split("\n"))
    return [DetailLine(list(parts(line)), times) for line, times in lines.items() if line]


def parts(text: str) -> Iterator[DetailPart]:
    """From the first brace that opens no whole object, the rest stays text."""
    end = 0
    with suppress(ValueError, RecursionError):
        while opening := _OBJECT.search(text, end):
            fields, after = json.JSONDecoder().raw_decode(text, opening.start())
            shown = tuple((name, _shown(value)) for name, value in fields.items())
            yield from (text[end : opening.start()], shown)
            end = after
    yield text[end:]


def _shown(value: JsonValue) -> str:
    bare = isinstance(value, str) and not _NEEDS_QUOTES.search(value)
    return str(value) if bare else json.dumps(value, ensure_ascii=False)


def as_prose(result: JsonValue) -> str:
    """A tool's result without the quotes and escapes that bury long text. Empty if it has no such text."""
    texts = (value for _, value in leaves(result) if isinstance(value, str))
    return "\n".join(_blocks(result)).strip() if any(map(_is_long, texts)) else ""


def _blocks(value: JsonValue) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            text = "\n".join(_blocks(item)).strip()
            yield f"{key}:\n{text}" if _is_long(text) else f"{key}: {text}"
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from [_RULE] * (index > 0 and isinstance(item, dict | list))
            yield from _blocks(item)
    else:
        yield value if isinstance(value, str) else json.dumps(value)


def _is_long(text: str) -> bool:
    return "\n" in text.strip() or len(text) > _LONG_CHARS


_TEMPLATES = templates_in(_HERE / "templates")
_TEMPLATES.filters |= {
    "as_prose": as_prose,
    "clock": clock,
    "detail_lines": detail_lines,
    "json": partial(json.dumps, ensure_ascii=False),
    "parts": parts,
}


def page(title: str, view: str, served: bool, attached: Mapping[str, str] | None = None) -> bytes:
    """A whole document around a view. Each attached view replaces the view at ?call=ITS_KEY."""
    # main.js comes last, since it starts what the others declare.
    script = concatenated(sorted(_HERE.glob("scripts/*.js"), key=lambda path: (path.stem == "main", path)))
    style = concatenated(sorted(_HERE.glob("styles/*.css")))
    images, media = ("'self' data:", "'self'") if served else ("data:", "blob:")
    policy = (
        f"default-src 'none'; script-src '{digest(script)}'; style-src '{digest(style)}'; "
        f"img-src {images}; media-src {media}; base-uri 'none'; form-action 'none'"
    )
    values = {"title": title, "view": view, "attached": attached or {}, "script": script, "style": style}
    return _render("page.html", policy=policy, **values).encode(errors="replace")


def call_page(call: CallPage, served: bool, call_path: str | None = None) -> bytes:
    title = call.log.header.task or call.folder.resolve().name
    return page(title, call_view(call, served, call_path), served)


def call_view(call: CallPage, served: bool, call_path: str | None = None) -> str:
    """`call_path` is the call's path within the run whose list it is opened from."""
    audio, sides = find_audio(call.folder, call.duration_s), lanes(call.log, call.rows)
    data = {
        "duration": call.duration_s,
        "lanes": [lane.spans for own in sides.values() for lane in own],
        "markers": [asdict(marker) for marker in call.markers],
        "sound": audio and _waveform(audio) | (_linked(audio, call_path) if served else _attached(audio)),
    }
    name = call_path or call.folder.resolve().name
    return _render(
        "call.html", call=call, name=name, call_path=call_path, sides=sides, data=data, **summary(call)
    )


def run_view(listing: Listing, opens: Iterable[str]) -> str:
    """`opens` has the paths of the calls that are to be links."""
    links = set(opens)
    calls = [entry | {"opens": path in links} for path, entry in listing.entries.items()]
    return _render("run.html", name=listing.name, data=calls, left_out=len(listing.intact) - len(links))


def _waveform(audio: CallAudio) -> dict[str, Any]:
    caller, agent = map(_base64, audio.peaks())
    steps = {"peakS": PEAK_MS / 1000, "tileS": BLOCK_S, "columnS": COLUMN_MS / 1000}
    return {"peaks": {"caller": caller, "agent": agent}, **steps}


def _linked(audio: CallAudio, call_path: str | None) -> dict[str, Any]:
    query = urlencode({"call": call_path or "."})
    return {"url": f"audio?{query}", "tiles": [f"tile?{query}&number={n}" for n in range(audio.blocks)]}


def _attached(audio: CallAudio) -> dict[str, Any]:
    tiles = [f"data:image/jpeg;base64,{_base64(tile(audio, number))}" for number in range(audio.blocks)]
    return {"m4a": _base64(audio.m4a()), "tiles": tiles}


def _render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
