"""The values in a turn: which fact each is meant for, and whether it is the caller's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from audio.models.dialogue import Span
from audio.models.dialogue.labels import target
from personas.acts import Option, ReadBack, Situation
from personas.facts import Fact
from personas.scripted.understand import exact
from personas.scripted.understand.links import Link, Linker

# The odds on a fact that the caller holds, and then on one that it has just said.
_HELD, _JUST_GIVEN = 2, 2
# The odds by the words' form: equal to the fact's value, a near miss of it, or no value of its kind.
_EQUAL, _NEAR_MISS, _MISSHAPEN = 20, 50, 0.05
_SURE, _SURE_IN_PASSING = 0.75, 0.97  # that a value is meant for a fact
_POSSIBLE = 0.1  # enough to withhold a yes
_SAME, _DIFFERENT = 0.9, 0.8  # in meaning
_LEAD_CHARS = 40
_JOINERS = {
    "digits": ("", ",", "-"),
    "code": ("", ",", "-"),
    "email": ("", ",", "at", "dot", "@", "."),
    "date": ("", "the", ", the", "of"),
    "time": ("", ":", "past", "in the"),
}


@dataclass(frozen=True)
class Stated:
    """A value other than a near day or time."""

    span: Span
    linker: Linker[str]
    situation: Situation

    @cached_property
    def link(self) -> Link[str]:
        return self.linker.link(
            self.span, {name: self._odds(fact) for name, fact in self.situation.facts.items()}
        )

    def joined(self, following: "Stated") -> "Stated | None":
        """The two as one value, if they are pieces of one, as the groups of a phone number are."""
        first, second = self.span, following.span
        gap = first.turn[first.end : second.start].strip().lower()
        kind = self.kind if self.link.best == following.link.best else None
        if not (kind and gap in _JOINERS.get(kind, ("",))):
            return None
        query = (first.query + second.query) / 2
        return replace(self, span=Span(first.turn, first.start, second.end, query))

    @property
    def kind(self) -> str | None:
        return self.situation.specs[self.link.best].kind if self.link.best else None

    def option(self) -> Option:
        fact = self.situation.facts.get(self.link.best or "")
        return Option(self.link.best, self.is_right(fact) if fact else None)

    def read_back(self, is_checked: bool) -> ReadBack | None:
        """A value `is_checked` if the caller is to agree to it. Otherwise it is said in passing."""
        facts, link = self.situation.facts, self.link
        if (name := link.best_of(facts, _POSSIBLE)) is None:
            return None
        fact, chance = facts[name], link.odds[name]
        if is_checked:
            right = self.is_right(fact)
            return ReadBack(name, right if right or chance >= _SURE else None)
        right = self._parsed(fact)
        is_mistake = right is False and chance >= _SURE_IN_PASSING
        return ReadBack(name, right, in_passing=True) if right or is_mistake else None

    def is_right(self, fact: Fact) -> bool | None:
        if fact.spec.kind == "yes_no":
            holds = self.linker.agrees(self.span, fact.name, _SAME)
            return None if holds is None else holds == (fact.value == "yes")
        if (parsed := self._parsed(fact)) is not None or fact.spec.kind != "text":
            return parsed
        same, opposite, _ = self.linker.model.compare(self.span.text, target("value", fact.name, [fact.text]))
        return True if same >= _SAME else False if opposite >= _DIFFERENT else None

    def _odds(self, fact: Fact) -> float:
        odds, parsed = (
            _HELD * (_JUST_GIVEN if fact.name in self.situation.just_given else 1),
            self._parsed(fact),
        )
        if parsed:  # a count or a day may be equal by chance, and be meant for another fact
            return odds * (_EQUAL if fact.spec.kind not in ("number", "date", "time") else 1)
        if exact.is_near_miss(fact, self.span.text):
            return odds * _NEAR_MISS
        return odds * (_MISSHAPEN if parsed is None and fact.spec.kind in exact.FORMAL_KINDS else 1)

    def _parsed(self, fact: Fact) -> bool | None:
        lead = self.span.turn[max(0, self.span.start - _LEAD_CHARS) : self.span.start]
        return exact.compare(fact, self.span.text, lead, self.situation.by_ear)


def settled(read_backs: Sequence[ReadBack]) -> Iterator[ReadBack]:
    """A doubt about a fact, or another value in passing, falls away if the turn has a surer word on it."""
    sure = {each.fact for each in read_backs if each.right or (each.right is False and not each.in_passing)}
    for each in read_backs:
        is_weak = each.right is None or (each.in_passing and not each.right)
        yield from [] if is_weak and each.fact in sure else [each]
