"""How far one sentence has the meaning of a check's phrases, by its words and by the dialogue model."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from audio.models.dialogue import load_dialogue_model
from audio.models.dialogue.labels import target
from audio.text.clauses import ClauseParser
from audio.text.identifiers import has_code
from audio.text.mentions import find_phrase
from audio.text.numerals import with_digits

_PARSER = ClauseParser()
_STEM = re.compile(r"[a-z]{4,}|\w+(?=\*)|\d+")
_CLAUSE_END = re.compile(r",? and |[,;] ")
_SHORT_WORDS = 6
_MOST_PHRASES = 3  # in one meaning, as in training
_FEWEST_WORDS = 3  # of a paraphrase; the model reads anything into a fragment


@dataclass(frozen=True)
class Reading:
    """Each measure is taken when it is first asked for, since most sentences need only the cheapest."""

    text: str
    kind: str  # "claim" or "says"
    phrases: tuple[str, ...]

    def without(self, others: tuple[str, ...]) -> "Reading":
        """Less each short clause that only holds one of the `others`, such as a greeting's disclosure."""
        if not reading(self.text, "says", others).literal or self.has_all_words:
            return self
        rest = (
            clause
            for clause in _CLAUSE_END.split(self.text)
            if len(clause.split()) > _SHORT_WORDS or not reading(clause, "says", others).literal
        )
        return reading(", ".join(rest), self.kind, self.phrases)

    @cached_property
    def literal(self) -> list[str]:
        """The phrases that the text holds word for word."""
        return [phrase for phrase in self.phrases if find_phrase(self.text, phrase)]

    @cached_property
    def is_plain(self) -> bool:
        """Whether a clause holds a phrase with no negation ahead of it."""
        found = (find_phrase(clause, each) for each in self.literal for clause in _PARSER.split(self.text))
        return any(match and not _PARSER.negation(match.string[: match.start()]) for match in found)

    @property
    def is_negated(self) -> bool:
        return _PARSER.negation(self.text) is not None

    @cached_property
    def has_all_words(self) -> bool:
        """Whether the text has each long word of a phrase, in any place and form: "calls may be recorded"."""
        stems = ([f"{word[:5]}*" for word in _STEM.findall(each.lower())] for each in self._open)
        found = (each[1:] and all(find_phrase(self.text, stem) for stem in each) for each in stems)
        return bool(self.literal) or any(found)

    @property
    def nearness(self) -> float:
        """Of topic: the cosine between the text and the nearest phrase that it may be a paraphrase of."""
        return max(self._cosines.values(), default=-1)

    @cached_property
    def chance(self) -> float:
        """That the text asserts the meaning, by the phrases that are nearest to it."""
        nearest = [*self.literal, *sorted(self._cosines, key=self._cosines.__getitem__, reverse=True)]
        return chance_of(self.text, self.kind, nearest[:_MOST_PHRASES]) if nearest else 0

    @cached_property
    def _open(self) -> list[str]:
        """The phrases that the text may be a paraphrase of."""
        others = self.phrases if len(self.text.split()) >= _FEWEST_WORDS else ()
        return [each for each in others if each not in self.literal and _has_exact_words(self.text, each)]

    @cached_property
    def _cosines(self) -> dict[str, float]:
        embed = load_dialogue_model().embed
        return {each: float(embed(self.text) @ embed(target(self.kind, "", [each]))) for each in self._open}


@lru_cache(maxsize=16384)  # the sentences of a batch repeat
def reading(text: str, kind: str, phrases: tuple[str, ...]) -> Reading:
    return Reading(text, kind, phrases)


def chance_of(text: str, kind: str, phrases: Iterable[str]) -> float:
    return load_dialogue_model().compare(text, target(kind, "", phrases)).same


def chance_of_act(text: str, *acts: str) -> float:
    return max((segment.chance(*acts) for segment in load_dialogue_model().segments(text)), default=0)


def _has_exact_words(text: str, phrase: str) -> bool:
    return all(
        find_phrase(text, word) or (word.isdigit() and has_code(text, word)) for word in _exact_words(phrase)
    )


@lru_cache(maxsize=4096)
def _exact_words(phrase: str) -> list[str]:
    """Names and numbers, for which no other words do. In a longer phrase, a first capital marks no name."""
    words = phrase.split()
    names = [word for word in words[len(words) > 2 :] if re.match(r"[A-Z][a-z]", word)]
    return [*names, *re.findall(r"\d+", with_digits(phrase))]
