"""Holds a model's acts to the agent's words: parsers, and not the model, say whether a number is right."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time

from audio.text import dictation, values
from audio.text.calendar import MONTH
from audio.text.numerals import with_digits
from engine.callers.readers.answer import Answer, as_acts
from engine.callers.readers.names import bad_names
from personas import acts
from personas.acts import Act, Option, ReadBack, Situation, Slot
from personas.facts import Fact
from personas.scripted.understand import exact

_BY_MEANING = ("text", "yes_no", "address")  # the kinds that the model decides where no parser can
_LEAD_CHARS = 40  # before a value, where "ending in" would stand
_SELDOM_A_NUMBER = re.compile(r"(?i)\b(?:one|first|second)\b")
_HALF_OF_DAY = re.compile(r"(?i)(?<![a-z])[ap]\.?m\b")


class Reading:
    """An answer's `acts`, which may be used only if it has no `problems`."""

    def __init__(self, answer: Answer, turn: str, situation: Situation) -> None:
        self._turn = " ".join(turn.split())
        self._situation, self._quotes = situation, list[re.Pattern[str]]()
        self.problems: list[str] = []
        self.acts: Sequence[Act] = as_acts(answer.acts, self._verified)
        self.problems += bad_names(self.acts, situation) + self._overlooked()

    def _verified(self, item: object, words: Sequence[str]) -> object:
        for quote in words:
            pattern = re.compile(rf"(?i)(?<!\w){re.escape(' '.join(quote.split()))}(?!\w)")
            if quote.strip() and pattern.search(self._turn):
                self._quotes.append(pattern)
            else:
                self.problems.append(f'the turn does not hold the words "{quote[:100]}"')
        facts, said = self._situation.facts, " ".join(words)
        if isinstance(item, ReadBack):
            return replace(item, right=self._is_right(facts.get(item.fact), said, item.right))
        if isinstance(item, Option) and item.fact and item.fact in facts:
            return replace(item, fits=self._is_right(facts[item.fact], said, item.fits))
        if isinstance(item, Slot) and not _is_said(item, words, self._situation.pack.today):
            self.problems.append(f'"{said[:100]}" is not the day and time of its slot')
        return item

    def _is_right(self, fact: Fact | None, words: str, claimed: bool | None) -> bool | None:
        """Yes needs the parser's word, and the model's too, unless the model did not know."""
        if fact is None or not words:
            return None
        lead = self._turn[: max(0, self._turn.lower().find(words.lower()))][-_LEAD_CHARS:]
        parsed = exact.compare(fact, words, lead, self._situation.by_ear)
        if parsed is None:
            return claimed if fact.spec.kind in _BY_MEANING or not claimed else None
        return None if parsed and claimed is False else parsed

    def _overlooked(self) -> list[str]:
        """A yes would be a yes to every number in the turn, so the model must have placed each."""
        if not any(map(_invites_yes, self.acts)):
            return []
        rest = self._turn
        for quote in sorted(self._quotes, key=lambda quote: -len(quote.pattern)):
            rest = quote.sub(" _ ", rest)
        numbers = re.findall(r"\w*\d\w*", with_digits(_SELDOM_A_NUMBER.sub(" _ ", rest)))
        return [f"no act quotes the number {number[:100]}" for number in numbers]


def _invites_yes(act: Act) -> bool:
    is_echo = isinstance(act, ReadBack) and not act.in_passing
    return is_echo or isinstance(act, acts.Confirm | acts.Proceed | acts.Offer | acts.AskYesNo)


def _is_said(slot: Slot, words: Sequence[str], today: date) -> bool:
    """Words in which the parsers find no day, or no time, such as "the day after", are left to the model."""
    text = dictation.with_clock_times(", ".join(words))
    days = values.dates(text, today)
    times = [moment for quote in words for moment in values.times(dictation.with_clock_times(f"at {quote}"))]
    has_day = not days or any(_is_day(slot.day, day, text) for day in days)
    return has_day and (not times or any(_is_time(slot.time, moment, text) for moment in times))


def _is_day(claimed: date | None, parsed: date, text: str) -> bool:
    """The parser takes the next such day, where the call may have made another plain."""
    if claimed is None:
        return False
    if re.search(rf"(?i)\b{MONTH}\b", text):
        return (claimed.month, claimed.day) == (parsed.month, parsed.day)
    is_numbered = re.search(r"\d(?:st|nd|rd|th)\b", text)
    return claimed.day == parsed.day or (not is_numbered and claimed.weekday() == parsed.weekday())


def _is_time(claimed: time | None, parsed: time, text: str) -> bool:
    hours = 24 if _HALF_OF_DAY.search(text) else 12
    return (
        claimed is not None and claimed.minute == parsed.minute and (claimed.hour - parsed.hour) % hours == 0
    )
