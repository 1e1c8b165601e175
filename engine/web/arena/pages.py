"""The arena's HTML, in the player's style. The page of a round is the same for every round."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.analysis.markup import concatenated, digest, templates_in
from engine.store.results import read_result
from engine.web.arena import board
from engine.web.arena.store import CALLS_NAME, MAX_TEXT_CHARS, QUESTIONS, ArenaStore
from packs.inputs.errors import BadInput

ROUNDS_A_PAGE = 20

_HERE = Path(__file__).parent
_PLAYER = _HERE.parent / "player"
_TEMPLATES = templates_in(_HERE / "templates")
_TEMPLATES.globals |= {"words": board, "questions": QUESTIONS}
_SCRIPTS = {
    "round": ("requests", "microphone", "call", "round"),
    "board": (),
    "calls": ("requests", "overrides"),
}
_ROUNDS = """SELECT number, scenario, a, b, comment, choice FROM rounds LEFT JOIN votes ON round = number
    WHERE ends_at <= ? AND number < ? AND number IN (SELECT round FROM calls) ORDER BY number DESC LIMIT ?"""


def round_page() -> bytes:
    return _page("round", longest=MAX_TEXT_CHARS)


def board_page(store: ArenaStore) -> bytes:
    results = board.board(store)
    return _page("board", board=results, axis=_axis(results))


def calls_page(store: ArenaStore, before: int | None = None) -> bytes:
    """The newest finished rounds, or those numbered below `before`."""
    rounds = _rounds(store, 2**62 if before is None else before)
    older = len(rounds) > ROUNDS_A_PAGE
    return _page("calls", rounds=rounds[:ROUNDS_A_PAGE], older=older, longest=MAX_TEXT_CHARS)


def worklet_script() -> str:
    return concatenated(_HERE / f"scripts/{name}.js" for name in ("resampler", "jitter", "worklet"))


def _rounds(store: ArenaStore, before: int) -> list[dict[str, Any]]:
    rounds = store.rows(_ROUNDS, time.time(), before, ROUNDS_A_PAGE + 1)
    for round in rounds:
        round["calls"] = store.rows(
            "SELECT * FROM named_calls WHERE round = ? ORDER BY ended_at", round["number"]
        )
        for call in round["calls"]:
            call |= {"folder": store.folder / CALLS_NAME / call["id"], "result": None}
            with suppress(BadInput):  # the call left no log, or its folder was deleted
                call["result"] = read_result(call["folder"])
    return rounds


def _axis(results: board.Board) -> tuple[float, float]:
    """The scores at the two ends of the drawn intervals, with room for one that is open."""
    points = [
        at for row in results["preference"] for at in (row["score"], *row["interval"]) if at is not None
    ]
    return min(points, default=0) - 60, max(points, default=0) + 60


def _page(name: str, **values: object) -> bytes:
    shared = [_PLAYER / "scripts/dom.js", _PLAYER / "scripts/theme.js"]
    own = [_HERE / f"scripts/{each}.js" for each in _SCRIPTS[name]]
    script = concatenated(shared + own) + "\nstartTheme();"
    style = concatenated(
        [_PLAYER / "styles/theme.css", _PLAYER / "styles/base.css", *sorted(_HERE.glob("styles/*.css"))]
    )
    policy = (
        f"default-src 'none'; script-src '{digest(script)}' 'self'; style-src '{digest(style)}'; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
    )
    parts = {"page": name, "policy": policy, "script": script, "style": style}
    return _TEMPLATES.get_template(f"{name}.html").render(values | parts).encode(errors="replace")
