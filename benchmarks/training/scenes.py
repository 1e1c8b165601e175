"""Reads labelled turns and statements, in the formats of their folders' READMEs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from audio.models.dialogue.labels import ACTS

_SEGMENT = re.compile(r"(?:^| )@(\w+)(?:>(!?)(\w+))? ")
_SPAN = re.compile(r"\[([^][|]+)\|(=?)(!?)(\w*)\]")
_HEAD = re.compile(r"(request|offer|thing|fact|value) (\w+)(?: (\w+))?: (.+)")


@dataclass(frozen=True)
class Piece:
    """A run of words. Its `tag` is "topic" or "value" in a span, and its `link` is empty for none."""

    text: str
    tag: str = "outside"
    link: str = ""
    negated: bool = False


@dataclass(frozen=True)
class Labelled:
    """A segment. A corpus may leave open which of `acts` it is, where its spans are, and its link."""

    acts: tuple[str, ...]
    pieces: tuple[Piece, ...]
    link: str | None = ""
    negated: bool = False
    has_all_spans: bool = True
    asks_for: str = ""  # a fact, where its span is not known


Turn = tuple[Labelled, ...]


@dataclass(frozen=True)
class Target:
    kind: str
    names: tuple[str, ...]
    wordings: tuple[str, ...]


@dataclass(frozen=True)
class Synonyms:
    """A value of a fact, words that mean it, and words that mean another."""

    fact: str
    value: str
    same: tuple[str, ...]
    other: tuple[str, ...]


@dataclass
class Scene:
    source: str
    is_exact: bool = True  # its segments' bounds are known
    facts: dict[str, Target] = field(default_factory=dict)  # and things
    matters: dict[str, Target] = field(default_factory=dict)  # requests and offers
    synonyms: list[Synonyms] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)


@dataclass(frozen=True)
class Statement:
    source: str
    kind: str
    phrases: tuple[str, ...]
    text: str
    holds: float


def read_scenes(path: Path) -> Iterator[Scene]:
    for _, lines in _blocks(path):
        scene = Scene(path.stem)
        for line in lines:
            if head := _HEAD.fullmatch(line):
                _declare(scene, *head.groups())
            else:
                scene.turns.append(_turn(line))
        yield scene


def read_statements(path: Path) -> Iterator[Statement]:
    for title, lines in _blocks(path):
        kind, _, phrases = title.partition(": ")
        for line in lines:
            yield Statement(path.stem, kind, _listed(phrases), line[2:], {"+": 1, "-": 0, "?": 0.5}[line[0]])


def _blocks(path: Path) -> Iterator[tuple[str, list[str]]]:
    for block in re.split(r"(?m)^# ", path.read_text(encoding="utf-8"))[1:]:
        title, *lines = filter(None, map(str.strip, block.splitlines()))
        yield title, lines


def _declare(scene: Scene, what: str, name: str, kind: str | None, text: str) -> None:
    if what == "value":
        value, _, wordings = text.partition(" = ")
        same, _, other = wordings.partition(" / ")
        scene.synonyms.append(Synonyms(name, value, _listed(same), _listed(other)))
    elif what == "request":
        scene.matters[name] = Target(what, (), (text,))
    else:
        (scene.matters if what == "offer" else scene.facts)[name] = Target(
            kind or what, (name,), _listed(text)
        )


def _turn(line: str) -> Turn:
    before, *parts = _SEGMENT.split(line)
    if before or not set(parts[::4]) <= set(ACTS):
        raise ValueError(f"not a labelled turn: {line}")
    segments = zip(parts[::4], parts[1::4], parts[2::4], parts[3::4], strict=True)
    return tuple(Labelled((act,), _pieces(text), link or "", bool(no)) for act, no, link, text in segments)


def _pieces(text: str) -> tuple[Piece, ...]:
    pieces, end = [], 0
    for span in _SPAN.finditer(text):
        words, is_value, no, link = span.groups()
        pieces += [
            Piece(text[end : span.start()]),
            Piece(words, "value" if is_value else "topic", link, bool(no)),
        ]
        end = span.end()
    return (*pieces, Piece(text[end:]))


def _listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(";"))))
