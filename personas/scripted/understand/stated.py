"""The values in a turn: which fact each is meant for, and whether it is the caller's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from audio.models.dialogue import Span
from audio.models.dialogue.labels import target
from personas.acts import Option, ReadBack, Situation
from personas.facts import Fact
from personas.scripted.understand import exact
from personas.scripted.understand.links import Link, Linker

_HELD, _JUST_GIVEN, _EQUAL = 2, 2, 10  # the odds on a fact that the caller has, has just said, or hears said
_SURE, _SURE_IN_PASSING = 0.75, 0.97  # that a value is meant for a fact
_POSSIBLE = 0.1  # enough to withhold a yes
_SAME, _DIFFERENT = 0.9, 0.8  # in meaning
_LEAD_CHARS = 40


@dataclass(frozen=True)
class Stated:
    """A value other than a near day or time."""

    span: Span
    linker: Linker[str]
    situation: Situation

    @cached_property
    def link(self) -> Link[str]:
        situation = self.situation
        priors = {
            name: _HELD
            * (_JUST_GIVEN if name in situation.just_given else 1)
            * (_EQUAL if self._parsed(fact) else 1)
            for name, fact in situation.facts.items()
        }
        return self.linker.link(self.span, priors)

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

    def _parsed(self, fact: Fact) -> bool | None:
        lead = self.span.turn[max(0, self.span.start - _LEAD_CHARS) : self.span.start]
        return exact.compare(fact, self.span.text, lead, self.situation.by_ear)


def settled(read_backs: Sequence[ReadBack]) -> Iterator[ReadBack]:
    """A doubt about a fact falls away if another value in the turn is surely meant for it."""
    known = {each.fact for each in read_backs if each.right is not None}
    return (each for each in dict.fromkeys(read_backs) if each.right is not None or each.fact not in known)
