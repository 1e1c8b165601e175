"""Puts the caller's replies into words, which `wording.yaml` holds."""

import random
from collections import Counter
from collections.abc import Iterable
from datetime import date, time
from functools import cache, reduce
from pathlib import Path

from audio.text.calendar import MONTHS, write_day, write_time
from audio.text.number_words import cardinal, ordinal
from packs.format.schema import Window
from packs.inputs.files import read_yaml
from personas.acts import Slot
from personas.facts import Fact


@cache
def phrases() -> dict[str, list[str]]:
    return dict(read_yaml(Path(__file__).with_name("wording.yaml")))


class Wording:
    """The seed picks a phrase's first variant, and each use takes the next. With none, it is the plainest."""

    def __init__(self, seed: int | None = None) -> None:
        self._seed = seed
        self._uses: Counter[str] = Counter()

    def __call__(self, phrase: str, **blanks: object) -> str:
        variants, at = phrases()[phrase], 0
        if self._seed is not None:  # drawn for each phrase, so that saying one never moves another
            at = random.Random(f"{self._seed} {phrase}").randrange(len(variants)) + self._uses[phrase]
        self._uses[phrase] += 1
        return variants[at % len(variants)].format(**blanks)

    def joined(self, conjunction: str, items: Iterable[str]) -> str:
        return reduce(lambda first, second: self(conjunction, first=first, second=second), items)

    def slot(self, slot: Slot, reworded: bool = False) -> str:
        day = write_day(slot.day) if slot.day else ""
        moment = (self._clock if reworded else write_time)(slot.time) if slot.time else ""
        return self("at", day=day, time=moment) if day and moment else day or moment

    def window(self, window: Window) -> str:
        first, last = write_time(window.earliest), write_time(window.latest)
        hours = {
            (True, True): self("between", first=first, second=last),
            (True, False): self("from", time=first),
            (False, True): self("until", time=last),
        }.get((window.earliest != time.min, window.latest != time.max), "")
        days = self.joined("or", map(write_day, window.dates)) if window.dates else ""
        return ", ".join(filter(None, (days, hours)))

    def reworded(self, fact: Fact, part: str = "") -> str:
        """The value put another way, for a listener who has missed it."""
        value = fact.value
        if fact.spec.kind in ("digits", "code"):
            return ", ".join(filter(str.isalnum, (fact.piece(part) or fact.text).upper()))
        if isinstance(value, date) and not fact.piece(part):
            day = self("day_first", day=ordinal(value.day), month=MONTHS[value.month - 1])
            return f"{day}, {value.year}" if fact.is_far else day
        return self._clock(value) if isinstance(value, time) else fact.piece(part) or fact.written

    def _clock(self, moment: time) -> str:
        phrase, hour = f"minute_{moment.minute}", moment.hour
        if phrase not in phrases() or (phrase == "minute_45" and hour % 12 == 11):
            return write_time(moment)
        period = self("morning" if hour < 12 else "afternoon" if hour < 18 else "evening")
        return self(phrase, hour=cardinal(hour % 12 or 12), next_hour=cardinal(hour % 12 + 1), period=period)


def sentence(text: str) -> str:
    """With a capital and a full stop. An email address keeps its case."""
    start = text[:1] if "@" in text else text[:1].upper()
    return start + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")
