"""A caller's facts: how each is said, and whether the agent has it right."""

import re
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal

from rapidfuzz import fuzz

from audio.text import values
from audio.text.calendar import write_date, write_day, write_time
from packs.schema import FactSpec, typed

_TITLE = r"(?i:Mrs?|Ms|Miss|Dr)\b"
_ADDRESSED = re.compile(rf"(?:speaking (?:with|to)|account for|name as) (?!{_TITLE})([A-Z]\w+)")
_NEAR_DAYS = 90  # a date this close is said with its weekday, and any other with its year


@dataclass(frozen=True)
class Fact:
    name: str
    spec: FactSpec
    text: str
    today: date

    def stated(self) -> str:
        return self.spec.answer.replace("{}", self._written())

    def spelled(self) -> str:
        if self.spec.kind != "name":
            return self.stated()
        return " ".join("-".join(re.sub(r"\W", "", word).upper()) + "." for word in self.text.split())

    def is_misquoted(self, turn: str) -> bool:
        """Whether the turn has an attempt at this value, and no right one."""
        if self.spec.kind == "text":
            return False
        if self.spec.kind == "name":
            return self._name_misquoted(turn)
        if self.spec.kind == "digits":
            return self._digits_misquoted(turn)
        value = typed(self.spec.kind, self.text)
        since = value.replace(month=1, day=1) if isinstance(value, date) and self._far(value) else self.today
        found = values.find(self.spec.kind, turn, since)
        return bool(found) and value not in found

    def _digits_misquoted(self, turn: str) -> bool:
        digits = re.sub(r"\D", "", self.text)
        right = (digits, f"1{digits}", digits[-4:])  # with the country code, or just the last four
        runs = values.digit_runs(turn)
        attempted = any(len(run) == len(digits) or _resembles(run, digits) for run in runs)
        return attempted and not any(run in right for run in runs)

    def _name_misquoted(self, turn: str) -> bool:
        name = self.text.upper().split()
        letters = [re.sub(r"\W", "", word) for word in name]
        if spelled := values.spellings(turn):
            right = ["".join(letters), *letters]
            return any(run not in right and any(_resembles(run, r) for r in right) for run in spelled)
        if (addressed := _ADDRESSED.search(turn)) and addressed[1].upper() not in name:
            return True
        words = re.findall(r"[^\W\d][\w-]*", turn)
        runs = [words[start : start + len(name)] for start in range(len(words) - len(name) + 1)]
        names = [" ".join(run).upper() for run in runs if all(word.istitle() for word in run)]
        attempts = [other for other in names if not re.match(_TITLE, other)]
        return " ".join(name) not in names and any(_resembles(o, " ".join(name), 75) for o in attempts)

    def _written(self) -> str:
        value = typed(self.spec.kind, self.text)
        if isinstance(value, date):
            return write_date(value) if self._far(value) else write_day(value)
        if isinstance(value, time):
            return write_time(value)
        return f"${value}" if isinstance(value, Decimal) else value

    def _far(self, day: date) -> bool:
        return abs((day - self.today).days) > _NEAR_DAYS


def _resembles(attempt: str, value: str, at_least: int = 60) -> bool:
    return fuzz.ratio(attempt, value) >= at_least
