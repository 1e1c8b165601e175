"""Draws training batches: texts, and the labels of their tokens, links and pairs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from audio.models.dialogue.labels import ACTS, LINKED_ACTS, TAGS, marked, target
from benchmarks.training.augment import Augmenter
from benchmarks.training.scenes import Labelled, Scene, Statement, Target, Turn

IGNORED = -100
_SCENES, _TURNS, _STATEMENTS = 18, 10, 90  # in a batch; the turns are for each scene
_CORPUS_SHARE = 0.2
_SAME, _OPPOSITE, _UNRELATED = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


@dataclass(frozen=True)
class Link:
    """Tokens of a turn, and which of the batch's targets they are about."""

    turn: int
    first: int
    end: int
    head: str  # "span", "stray", "segment", or "unmarked" for a segment that stands in for its span
    candidates: Sequence[int]
    answer: int | None


@dataclass
class Batch:
    turns: list[Encoding] = field(default_factory=list)
    acts: list[NDArray[np.bool_]] = field(default_factory=list)  # those that each token may have
    starts: list[NDArray[np.int64]] = field(default_factory=list)
    tags: list[NDArray[np.int64]] = field(default_factory=list)
    targets: list[Encoding] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    pairs: list[Encoding] = field(default_factory=list)
    relations: list[tuple[float, float, float]] = field(default_factory=list)


class Batches:
    def __init__(
        self, scenes: Sequence[Scene], statements: Sequence[Statement], tokenizer: Tokenizer
    ) -> None:
        self._scenes, self._statements, self._tokenizer = scenes, statements, tokenizer
        self._augmenter = Augmenter(scenes, statements)
        sizes = np.array([len(scene.turns) for scene in scenes], float)
        is_exact = np.array([scene.is_exact for scene in scenes])
        shares = (1 - _CORPUS_SHARE) / sizes[is_exact].sum(), _CORPUS_SHARE / max(sizes[~is_exact].sum(), 1)
        self._weights = list(sizes * np.where(is_exact, *shares))

    def __getitem__(self, step: int) -> Batch:
        chance, batch = Random(step), Batch()
        for scene in chance.choices(self._scenes, self._weights, k=_SCENES):
            writer = _SceneWriter(batch, scene, self._tokenizer, chance)
            for turn in chance.choices(scene.turns, k=_TURNS):
                writer.add_turn(self._augmenter.vary(turn, scene, chance))
            writer.add_synonyms()
        for statement in chance.choices(self._statements, k=_STATEMENTS) + self._mismatched(chance):
            phrases = chance.sample(statement.phrases, len(statement.phrases))
            batch.pairs.append(self._tokenizer.encode(statement.text, target(statement.kind, "", phrases)))
            batch.relations.append((statement.holds, 0, 1 - statement.holds))
        return batch

    def _mismatched(self, chance: Random) -> list[Statement]:
        """Texts under a meaning that is not theirs, as most of a call's are. Or any success is any claim."""
        found = []
        for _ in range(_STATEMENTS * 2 // 3):
            own, other = chance.sample(self._statements, 2)
            if own.holds != 1:  # ordinary talk in its place
                segment = chance.choice(chance.choice(chance.choices(self._scenes, self._weights)[0].turns))
                own = replace(own, phrases=(), text="".join(piece.text for piece in segment.pieces))
            if not _stems(*own.phrases, own.text) & _stems(*other.phrases):
                found.append(replace(other, text=own.text, holds=0))
        return found


def _stems(*texts: str) -> set[str]:
    return {word[:4] for text in texts for word in text.lower().split() if len(word) > 3} - {"your"}


class _SceneWriter:
    """Adds to a batch from one scene. Some facts are left out, so that spans about them link to none."""

    def __init__(self, batch: Batch, scene: Scene, tokenizer: Tokenizer, chance: Random) -> None:
        self._batch, self._scene, self._tokenizer, self._chance = batch, scene, tokenizer, chance
        kept = {name: fact for name, fact in scene.facts.items() if chance.random() > 0.12}
        self._texts: dict[int | None, str] = {}
        self._facts, self._matters = self._add_targets(kept), self._add_targets(scene.matters)

    def add_turn(self, turn: Turn) -> None:
        text = " ".join("".join(piece.text for piece in segment.pieces) for segment in turn)
        encoding, batch = self._tokenizer.encode(text), self._batch
        batch.turns.append(encoding)
        batch.acts.append(np.zeros((len(encoding), len(ACTS)), bool))
        batch.starts.append(np.full(len(encoding), IGNORED))
        batch.tags.append(np.full(len(encoding), IGNORED))
        start = 0
        for segment in turn:
            start = self._add_segment(segment, text, start) + 1

    def add_synonyms(self) -> None:
        chance, scene = self._chance, self._scene
        for each in chance.sample(scene.synonyms, min(len(scene.synonyms), 2)):
            value, *same = (
                chance.sample([each.value, *each.same], 2) if chance.random() < 0.3 else [each.value]
            )
            meaning = target("value", chance.choice(scene.facts[each.fact].names), [value])
            self._add_pair(chance.choice(same or each.same), meaning, _SAME)
            self._add_pair(chance.choice(each.other), meaning, _OPPOSITE)
            if scene.is_exact and (other := chance.choice(scene.synonyms)).fact != each.fact:
                self._add_pair(chance.choice(other.same + other.other), meaning, _UNRELATED)

    def _add_targets(self, targets: Mapping[str, Target]) -> dict[str, int]:
        """Each as a pack might have it: by its name, its wordings or both."""
        chance, indices = self._chance, {}
        for name, each in targets.items():
            names = each.names if chance.random() < 0.85 else ()
            count = min(chance.choices((0, 1, 2), (bool(names), 7, 2))[0], len(each.wordings))
            wordings = chance.sample(each.wordings, count) + self._cues(name) * (chance.random() < 0.3)
            text = target(each.kind, chance.choice(names or ("",)), wordings)
            indices[name] = len(self._batch.targets)
            self._texts[indices[name]] = text
            self._batch.targets.append(self._tokenizer.encode(text))
        return indices

    def _cues(self, name: str) -> list[str]:
        """A fact's values, as its `choices` give them, or words that ask for it, as its `asked_as` does."""
        scene, chance = self._scene, self._chance
        cues = [text for each in scene.synonyms if each.fact == name for text in (each.value, *each.other)]
        if scene.is_exact and not (cues and chance.random() < 0.7):
            pieces = (piece for turn in scene.turns for segment in turn for piece in segment.pieces)
            cues = [piece.text for piece in pieces if piece.link == name and piece.tag == "topic"]
        return chance.sample(cues, min(len(cues), chance.randint(1, 3))) if cues[2:] else []

    def _add_segment(self, segment: Labelled, text: str, start: int) -> int:
        batch, end = self._batch, start
        bounds = start, start + sum(len(piece.text) for piece in segment.pieces)
        tokens = self._tokens(*bounds)
        batch.acts[-1][np.ix_(tokens, [ACTS.index(act) for act in segment.acts])] = True
        if self._scene.is_exact:
            batch.starts[-1][tokens], batch.starts[-1][tokens[:1]] = 0, 1
        if segment.has_all_spans:
            batch.tags[-1][tokens] = 0
        for piece in segment.pieces:
            start, end = end, end + len(piece.text)
            if piece.tag != "outside":
                inside, tag = self._tokens(start, end), TAGS.index(piece.tag)
                batch.tags[-1][inside], batch.tags[-1][inside[:1]] = tag + 1, tag
                self._add_link("span", text, (start, end), piece.link, piece.negated)
            elif segment.has_all_spans and self._chance.random() < 0.06:
                self._add_stray(text, start, end)
        if segment.asks_for:
            self._add_link("unmarked", text, bounds, segment.asks_for, negated=False)
        elif segment.link is not None and segment.acts[0] in LINKED_ACTS:
            self._add_link("segment", text, bounds, segment.link, segment.negated)
        return end

    def _add_stray(self, text: str, start: int, end: int) -> None:
        """A word that might be taken for a value, and is about no fact."""
        if words := [word.span() for word in re.compile(r"\w{3,}").finditer(text, start, end)]:
            self._add_link("stray", text, self._chance.choice(words), "", negated=False)

    def _add_link(self, head: str, text: str, bounds: tuple[int, int], name: str, negated: bool) -> None:
        chance, tokens = self._chance, self._tokens(*bounds)
        indices = self._matters if head == "segment" else self._facts
        if not (tokens and indices):
            return
        turn, answer = len(self._batch.turns) - 1, indices.get(name)
        self._batch.links.append(Link(turn, tokens[0], tokens[-1] + 1, head, list(indices.values()), answer))
        if head == "stray" or not (negated or chance.random() < 0.35):
            return
        words, rivals = marked(text, *bounds), [index for index in indices.values() if index != answer]
        if answer is not None:
            self._add_pair(words, self._texts[answer], _OPPOSITE if negated else _SAME)
        if rivals:
            own = f"{words[words.index('[') : words.rindex(']')]} {self._texts.get(answer, '')}"
            odds = [_rivalry(own, self._texts[index]) for index in rivals]
            self._add_pair(words, self._texts[chance.choices(rivals, odds)[0]], _UNRELATED)

    def _add_pair(self, text: str, meaning: str, relation: tuple[float, float, float]) -> None:
        self._batch.pairs.append(self._tokenizer.encode(text, meaning))
        self._batch.relations.append(relation)

    def _tokens(self, start: int, end: int) -> list[int]:
        offsets = self._batch.turns[-1].offsets
        return [at for at, (first, last) in enumerate(offsets) if first < last and start <= first < end]


def _rivalry(own: str, other: str) -> int:
    """A target is the harder to rule out for each word that it shares with the span or its true target."""
    shared = set(re.findall(r"\w{4,}", own.lower())) & set(re.findall(r"\w{4,}", other.lower()))
    return 1 + 4 * len(shared)
