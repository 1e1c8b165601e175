"""What a question asks the caller for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from audio.models.dialogue import Segment, Span
from audio.text import mentions
from audio.text.numerals import with_digits
from personas.acts import Act, AskAgain, AskFact, AskYesNo, Manner, Situation, Topic, Unclear
from personas.scripted.understand.exact import bare_words
from personas.scripted.understand.links import Link, Linker

TOPICS: dict[str, Topic] = {
    "ask": "detail",
    "prefer": "preference",
    "any": "any",
    "why": "reason",
    "self": "self",
    "proxy": "proxy",
    "keep": "keep",
    "change": "change",
}
MANNERS: dict[str, Manner] = {"again": "plain", "slow": "slowly", "spell": "spelled"}

_HELD, _NAMED = 3, 8  # the odds on a fact that the caller has, and on one that is named as the pack has it
_SURE, _SURE_OF_NONE, _SURE_OF_LACK, _SURE_OF_SENSE = 0.7, 0.75, 0.9, 0.85
_DIGITS = re.compile(r"\b(first|last|final) (\d)\b")
_PARTS = {
    "first": r"\b(?:first|given|christian) name|\bforename",
    "last": r"\b(?:last|family|second) name|\bsurname",
    "first 3": r"\barea code",
    "year": r"\byear\b",
    "month": r"\bmonth\b",
    "": r"\b(?:full|whole|complete|entire|including|and last|day)\b",
}


@dataclass(frozen=True)
class QuestionReader:
    facts: Linker[str]
    matters: Linker[int | str]
    situation: Situation

    def read(self, segment: Segment) -> Iterator[Act]:
        manner = MANNERS.get(segment.act, "plain")
        if segment.act in MANNERS and not segment.topics:
            yield self._echoed_name(segment, manner) or AskAgain(part_in(segment.text), manner)
            return
        topics = segment.topics or (segment.gist,)
        for before, topic in zip((None, *topics), topics, strict=False):
            between = segment.turn[before.end : topic.start] if before else ""
            yield self._about(topic, segment, manner, alternative=bool(re.search(r"\bor\b", between)))

    def _echoed_name(self, segment: Segment, manner: Manner) -> AskFact | None:
        """As in "How do you spell Coleman?"."""
        said = bare_words(segment.text.partition(",")[0])
        for name, fact in self.situation.facts.items():
            parts = [part for part in ("first", "last") if fact.piece(part).lower() in said]
            if fact.spec.kind == "name" and parts:
                return AskFact(name, part="" if parts[1:] else parts[0], manner=manner)
        return None

    def _about(self, topic: Span, segment: Segment, manner: Manner, alternative: bool) -> Act:
        link, part = self._link(topic), part_in(topic.text)
        name = link.best
        if name is None:
            return self._about_no_fact(link, segment, part)
        is_held = name in self.situation.facts
        if link.chance < (_SURE if is_held else _SURE_OF_LACK):
            is_lacked = sum(link.odds[held] for held in self.situation.facts) <= 1 - _SURE_OF_LACK
            return self._about_no_fact(link, segment, part) if is_lacked else Unclear()
        if self.situation.specs[name].kind == "yes_no" and segment.act not in (*MANNERS, "choice"):
            agrees = self.facts.agrees(topic, name, _SURE_OF_SENSE)
            return Unclear() if agrees is None else AskYesNo(name, negated=not agrees)
        if segment.act == "yesno":
            return AskYesNo(name)
        return AskFact(name, TOPICS.get(segment.act, "detail"), part, manner, alternative)

    def _about_no_fact(self, link: Link[str], segment: Segment, part: str) -> Act:
        if segment.act in MANNERS:
            return AskAgain(part, MANNERS[segment.act])
        if segment.act == "yesno":
            return self._implied(segment)
        lacked = 1 - sum(link.odds[held] for held in self.situation.facts)
        needed = _SURE_OF_LACK if segment.act == "ask" else _SURE_OF_NONE
        topic = TOPICS.get(segment.act, "preference")
        return (
            AskFact(None, topic) if lacked >= needed and segment.chance(segment.act) >= _SURE else Unclear()
        )

    def _implied(self, segment: Segment) -> Act:
        link = self.matters.link(segment, {})
        if not isinstance(link.best, int) or link.chance < _SURE:
            return Unclear()
        agrees = self.matters.agrees(segment, link.best, _SURE_OF_SENSE)
        return Unclear() if agrees is None else AskYesNo(None, negated=not agrees)

    def _link(self, topic: Span) -> Link[str]:
        """Of the facts that the words name as the pack does, the one with the longest name is favoured."""
        situation = self.situation
        named = [
            (len(phrase), name)
            for name, spec in situation.specs.items()
            for phrase in spec.asked_as
            if mentions.find_phrase(topic.text, phrase)
        ]
        longest = {name for length, name in named if length == max(named)[0]}
        priors = {
            name: _HELD ** (name in situation.facts) * _NAMED ** (name in longest) for name in situation.specs
        }
        return self.facts.link(topic, priors)


def part_in(words: str) -> str:
    """Which part of a value is asked for. Empty for the whole."""
    if digits := _DIGITS.search(with_digits(words).replace("1st", "first")):
        return f"{'first' if digits[1] == 'first' else 'last'} {digits[2]}"
    found = [part for part, form in _PARTS.items() if re.search(form, words.lower())]
    return found[0] if len(found) == 1 else ""
