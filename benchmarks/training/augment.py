"""Varies a labelled turn as agents and recognisers do, and keeps its labels true."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from benchmarks.training.scenes import Labelled, Piece, Scene, Statement, Turn

_SWAPPED_KINDS = ("name", "digits", "code", "email", "address", "date", "time", "money")


class Augmenter:
    def __init__(self, scenes: Sequence[Scene], statements: Sequence[Statement]) -> None:
        segments = [each for scene in scenes if scene.is_exact for turn in scene.turns for each in turn]
        plain = [
            each for each in segments if not each.pieces[1:] and each.pieces[0].text.endswith((".", "!"))
        ]
        remarks = [replace(each, link="") for each in plain if each.acts[0] in ("info", "hold")]
        claims = [each.text for each in statements if each.kind == "claim" and each.holds == 1]
        short = [text for text in claims if re.fullmatch(r"[^.?!]{8,60}[.!]", text)]
        reports = [Labelled(("done",), (Piece(text),), None, has_all_spans=False) for text in short]
        reports += [replace(each, link=None) for each in plain if each.acts == ("done",)]
        self._lead_ins = [each for each in plain if each.acts == ("ack",)] + remarks + reports
        self._values: dict[str, list[str]] = defaultdict(list)
        for scene in scenes:
            for piece in (piece for turn in scene.turns for segment in turn for piece in segment.pieces):
                self._values[_swapped_kind(piece, scene)].append(piece.text)

    def vary(self, turn: Turn, scene: Scene, chance: Random) -> Turn:
        def swapped(piece: Piece) -> str:
            kind = _swapped_kind(piece, scene)
            if piece.tag == "value" and (others := _other_values(piece, scene)) and chance.random() < 0.3:
                return chance.choice(others)
            is_plain = kind and len(piece.text) > 3 and chance.random() < 0.4  # "6" needs its context
            return chance.choice(self._values[kind]) if is_plain else piece.text

        if chance.random() < 0.25:
            turn += chance.choice(scene.turns)
        if scene.is_exact and chance.random() < 0.5:
            turn = _run_together(turn, chance)
        turn = _reworded(turn, swapped)
        if chance.random() < 0.35:  # so that no segment takes its act from its neighbour
            turn = (*chance.choices(self._lead_ins, k=chance.choice((1, 1, 2))), *turn)
        if chance.random() < 0.08 and turn[-1].acts[0] in ("ask", "prefer", "any", "yesno", "confirm"):
            turn = (*turn, chance.choice(self._lead_ins))
        return _degraded(turn, chance)


def _degraded(turn: Turn, chance: Random) -> Turn:
    if chance.random() < 0.08:
        turn = _reworded(turn, lambda piece: _misspelt(piece.text, chance))
    if chance.random() < 0.1:
        return _reworded(turn, lambda piece: piece.text.replace("?", "."))
    if chance.random() < 0.15:
        return _reworded(turn, lambda piece: re.sub(r"[.,?!;:](?= |$)", "", piece.text))
    return _broken_off(turn, chance) if chance.random() < 0.07 else turn


def _swapped_kind(piece: Piece, scene: Scene) -> str:
    kind = scene.facts[piece.link].kind if piece.tag == "value" and piece.link in scene.facts else ""
    return kind if kind in _SWAPPED_KINDS else ""


def _run_together(turn: Turn, chance: Random) -> Turn:
    """Makes one sentence of two questions, or of a refusal and an offer."""
    for at, (first, second) in enumerate(pairwise(turn)):
        ending, opening = first.pieces[-1], second.pieces[0]
        are_questions = ending.text.endswith("?") and second.pieces[-1].text.endswith("?")
        is_contrast = (first.acts, second.acts) == (("refuse",), ("offer",)) and ending.text.endswith(".")
        if (are_questions or is_contrast) and opening.text.partition(" ")[0] not in (
            "And",
            "But",
            "Or",
            "So",
        ):
            conjunction = "but" if is_contrast else chance.choice(("and", "and", "and also"))
            first = replace(first, pieces=(*first.pieces[:-1], Piece(f"{ending.text[:-1]},")))
            second = replace(second, pieces=(Piece(f"{conjunction} "), *second.pieces))
            return (*turn[:at], first, second, *turn[at + 2 :])
    return turn


def _other_values(piece: Piece, scene: Scene) -> list[str]:
    own = (each for each in scene.synonyms if each.fact == piece.link)
    return [text for each in own for text in (*each.same, *each.other) if len(text.split()) <= 4]


def _reworded(turn: Turn, reword: Callable[[Piece], str]) -> Turn:
    return tuple(
        replace(segment, pieces=tuple(replace(piece, text=reword(piece)) for piece in segment.pieces))
        for segment in turn
    )


def _misspelt(text: str, chance: Random) -> str:
    return re.sub(
        r"(?<=[a-z]{2})[a-z]", lambda letter: letter[0] * chance.choices((0, 1, 2), (1, 30, 1))[0], text
    )


def _broken_off(turn: Turn, chance: Random) -> Turn:
    """Ends the turn within the first half of its last segment."""
    words = "".join(piece.text for piece in turn[-1].pieces).split()
    if len(words) < 5:
        return turn
    kept = " ".join(words[: chance.randint(1, (len(words) + 1) // 2)]).rstrip(".?!")
    cut = replace(turn[-1], acts=("cut",), pieces=(Piece(kept),), link=None, has_all_spans=False, asks_for="")
    return (*turn[:-1], cut)
