"""The values in a turn: which fact each is meant for, and whether it is the caller's."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from audio.models.dialogue import Segment, Span
from audio.models.dialogue.labels import target
from personas.acts import Option, ReadBack, Situation
from personas.facts import Fact
from personas.scripted.understand import exact
from personas.scripted.understand.links import Link, Linker
from personas.scripted.understand.segments import OFFERING

# The odds on a fact that the caller holds, and on one whose value is elsewhere in the turn.
_HELD, _ELSEWHERE = 2, 0.05
_JUST_GIVEN, _ECHOED = 2, 50  # on one just said, and more so if the turn reads back only one value
# The odds by the words' form: the fact's value, a near miss or another of its choices, or none of its kind.
_EQUAL, _NEAR_MISS, _MISSHAPEN = 20, 200, 0.05
_SURE, _SURE_IN_PASSING = 0.75, 0.97  # that a value is meant for a fact
# Enough to withhold a yes: from a read-back, from an offer, and from words that are probably no value.
_POSSIBLE, _ON_OFFER, _SUSPECT = 0.1, 0.25, 0.5
_CONCEIVABLE = 0.03  # enough for a value that equals the fact
_SAME, _DIFFERENT, _SURE_OF_SENSE = 0.95, 0.8, 0.85  # in meaning
_LEAD_CHARS = 40
_JOINERS = {
    "name": ("", "-"),
    "digits": ("", ",", "-"),
    "code": ("", ",", "-"),
    "email": ("", ",", "at", "dot", "@", "."),
    "date": ("", "the", ", the", "of"),
    "time": ("", ":", "past", "in the"),
}


@dataclass(frozen=True)
class Stated:
    span: Span
    linker: Linker[str]
    situation: Situation
    expected: Mapping[str, float]  # the odds on the facts that the caller has just said
    heard: Collection[str]  # the facts whose values are in the turn, word for word

    @cached_property
    def link(self) -> Link[str]:
        priors = {name: self._odds(fact) for name, fact in self.situation.facts.items()}
        return self.linker.link(self.span, priors, is_quick=True)

    @property
    def kind(self) -> str | None:
        return self.situation.specs[self.link.best].kind if self.link.best else None

    def joined(self, following: "Stated") -> "Stated | None":
        """The two as one value, if they are pieces of one, as the groups of a phone number are."""
        first, second = self.span, following.span
        gap = first.turn[first.end : second.start].strip().lower()
        kind = self.kind if self.link.best == following.link.best else None
        if not (kind and gap in _JOINERS.get(kind, ("",))):
            return None
        return replace(self, span=_spanning([first, second], first.start, second.end))

    def option(self) -> Option:
        name = self.link.best_of(self.situation.facts, _ON_OFFER)
        if name is None:
            return Option(self.link.best)
        fits = self.is_right(self.situation.facts[name])
        return Option(name, fits if fits or name == self.link.best else None)

    def read_back(self, is_checked: bool) -> ReadBack | None:
        """A value `is_checked` if the caller is to agree to it. Otherwise it is said in passing."""
        facts, link = self.situation.facts, self.link
        if (name := link.best_of(facts, _POSSIBLE)) is None:
            return None
        equal = link.best_of([each for each in facts if self._parsed(facts[each])], _CONCEIVABLE)
        name = equal if equal and link.odds[name] < _SURE_IN_PASSING else name  # short of a sure swap
        fact, chance = facts[name], link.odds[name]
        if is_checked:
            right = self.is_right(fact)
            return ReadBack(name, right if right or chance >= _SURE else None)
        right = self._parsed(fact)
        is_mistake = right is False and chance >= _SURE_IN_PASSING
        return ReadBack(name, right, in_passing=True) if right or is_mistake else None

    def suspicion(self) -> ReadBack | None:
        """Of words that are probably no value. They count if they are about a fact, and do not name it."""
        fact = self.situation.facts.get(self.link.best_of(self.situation.facts, _SUSPECT) or "")
        if not fact or fact.spec.kind in ("date", "time"):
            return None
        if fact.spec.kind != "yes_no" and {*exact.bare_words(self.span.text)} <= {
            *exact.bare_words(fact.label)
        }:
            return None
        right = self.is_right(fact)
        return ReadBack(fact.name, right if right or self.link.odds[fact.name] >= _SURE_IN_PASSING else None)

    def is_right(self, fact: Fact) -> bool | None:
        if fact.spec.kind == "yes_no":
            holds = self.linker.agrees(self.span, fact.name, _SURE_OF_SENSE)
            return None if holds is None else holds == (fact.value == "yes")
        if (parsed := self._parsed(fact)) is not None or fact.spec.kind != "text":
            return parsed
        same, opposite, _ = self.linker.model.compare(self.span.text, target("value", fact.name, [fact.text]))
        return True if same >= _SAME else False if opposite >= _DIFFERENT else None

    def _odds(self, fact: Fact) -> float:
        odds = _HELD * self.expected.get(fact.name, 1)
        if parsed := self._parsed(fact):  # a count or a day may be equal by chance, and be another fact's
            return odds * (_EQUAL if fact.is_far or fact.spec.kind not in ("number", "date", "time") else 1)
        if exact.is_near_miss(fact, self.span.text):
            return odds * _NEAR_MISS
        is_distant = (
            fact.spec.kind == "date"
            and not fact.is_far
            and exact.has_distant_year(self.span.text, fact.today)
        )
        if is_distant or (parsed is None and fact.spec.kind in exact.FORMAL_KINDS):
            return odds * _MISSHAPEN
        return odds * (_ELSEWHERE if fact.name in self.heard else 1)

    def _parsed(self, fact: Fact) -> bool | None:
        lead = self.span.turn[max(0, self.span.start - _LEAD_CHARS) : self.span.start]
        return exact.compare(fact, self.span.text, lead, self.situation.by_ear)


class ValueFinder:
    def __init__(self, segments: Sequence[Segment], linker: Linker[str], situation: Situation) -> None:
        facts = situation.facts.values()
        worded = (fact for fact in facts if fact.spec.kind in ("text", "name", "address"))
        self._heard = {
            fact.name for fact in worded if any(_occurrences(fact.text, each) for each in segments)
        }
        self._known = [
            text for fact in facts if fact.spec.kind == "text" for text in (fact.text, *fact.spec.choices)
        ]
        self._is_echo = sum(len(each.values) for each in segments if each.act != "ack") <= 1
        self._linker, self._situation = linker, situation

    def values(self, segment: Segment) -> list[Stated]:
        found: list[Stated] = []
        for span in sorted(self._spans(segment), key=lambda span: span.start):
            spelt = exact.COUNTED.match(span.turn, span.end)
            value = self._stated(replace(span, end=spelt.end()) if spelt else span, segment)
            joined = found[-1].joined(value) if found else None
            found[len(found) - bool(joined) :] = [joined or value]
        return found

    def doubtful(self, segment: Segment) -> list[Stated]:
        return [self._stated(span, segment) for span in segment.doubtful]

    def _spans(self, segment: Segment) -> list[Span]:
        """A value that the brief or the pack has word for word need not have been marked."""
        spans = list(segment.values)
        for start, end in (bounds for text in self._known for bounds in _occurrences(text, segment)):
            pieces = [span for span in spans if span.start < end and start < span.end]
            is_asked_about = any(topic.start < end and start < topic.end for topic in segment.topics)
            if all(start <= span.start and span.end <= end for span in pieces) and not is_asked_about:
                whole = _spanning(pieces or [segment.gist], start, end)
                spans = [whole, *(span for span in spans if span not in pieces)]
        return spans

    def _stated(self, span: Span, segment: Segment) -> Stated:
        echo = _ECHOED if self._is_echo and segment.act in ("recap", "confirm") else _JUST_GIVEN
        priors = dict.fromkeys(self._situation.just_given, echo)
        return Stated(
            span, self._linker, self._situation, priors, () if segment.act in OFFERING else self._heard
        )


def alternatives(values: Sequence[Stated]) -> tuple[Option, ...]:
    """The options of a choice are all for one fact, or for none."""
    if not values:
        return ()
    odds = {key: sum(value.link.odds[key] for value in values) / len(values) for key in values[0].link.odds}
    name = max(odds, key=odds.__getitem__)
    fact = values[0].situation.facts.get(name or "")
    fits = [value.is_right(fact) if fact else None for value in values]
    return tuple(Option(name if any(fits) or odds[name] >= _SURE else None, fit) for fit in fits)


def settled(read_backs: Sequence[ReadBack]) -> Iterator[ReadBack]:
    """A doubt about a fact, or another value in passing, falls away if the turn has a surer word on it."""
    sure = {each.fact for each in read_backs if each.right or (each.right is False and not each.in_passing)}
    for each in read_backs:
        is_weak = each.right is None or (each.in_passing and not each.right)
        yield from [] if is_weak and each.fact in sure else [each]


def _occurrences(phrase: str, segment: Segment) -> list[tuple[int, int]]:
    words = re.findall(r"\w+", re.sub(r"(?i)^(?:an?|the) ", "", phrase))
    pattern = re.compile(r"\b" + r"\W{0,3}".join(map(re.escape, words)) + r"\b", re.IGNORECASE)
    return [match.span() for match in pattern.finditer(segment.turn, segment.start, segment.end) if words]


def _spanning(pieces: Sequence[Span], start: int, end: int) -> Span:
    return Span(pieces[0].turn, start, end, np.mean([piece.query for piece in pieces], axis=0))
