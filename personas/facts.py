"""A caller's facts, and how each is said: whole, in part, or letter by letter."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal

from audio.text.calendar import MONTHS, write_date, write_day, write_time
from audio.text.values import amounts
from packs.format.kinds import typed
from packs.format.schema import FactSpec, PackSpec

IDENTIFIERS = ("name", "digits", "code", "email", "address")  # kinds of fact
_NEAR_DAYS = 90  # a date this close is said with its weekday, and any other with its year
_SYMBOLS = {"@": "at", ".": "dot", "_": "underscore", "-": "dash", "+": "plus"}


@dataclass(frozen=True)
class Fact:
    name: str
    spec: FactSpec
    text: str
    today: date

    @property
    def value(self) -> date | time | Decimal | str:
        return typed(self.spec.kind, self.text)

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").replace("-", " ")

    @property
    def is_far(self) -> bool:
        """Whether the fact is a distant date, such as a birth, and not an appointment's."""
        return isinstance(self.value, date) and abs((self.value - self.today).days) > _NEAR_DAYS

    def stated(self) -> str:
        return self.spec.answer.replace("{}", self.written)

    def spelled(self, part: str = "") -> str:
        """Empty for a value that has no word to spell, or too many."""
        if self.spec.kind == "name" or (self.spec.kind == "text" and len(self.text.split()) <= 2):
            return " ".join(f"{_letters(word)}." for word in (self.piece(part) or self.text).split())
        if self.spec.kind == "email":
            pieces = re.findall(r"[^\W_]+|.", self.text)
            return ", ".join(_SYMBOLS.get(piece) or _letters(piece) for piece in pieces) + "."
        if self.spec.kind == "address" and (street := re.search(r"[^\W\d]{3,}", self.text)):
            return f"{street[0]} is {_letters(street[0])}."
        return ""

    def piece(self, part: str) -> str:
        """`part` is "first", "last", "year", "month", or digits such as "last 4". Empty if there is none."""
        value, (end, _, count) = self.value, part.partition(" ")
        if isinstance(value, date):
            return {"year": str(value.year), "month": MONTHS[value.month - 1]}.get(part, "")
        if self.spec.kind == "name" and part in ("first", "last"):
            return self.text.split()[0 if part == "first" else -1] if self.text.strip() else ""
        digits = re.sub(r"\D", "", self.text)
        if self.spec.kind == "digits" and count and int(count) < len(digits):
            return digits[: int(count)] if end == "first" else digits[-int(count) :]
        return ""

    @property
    def written(self) -> str:
        """The value alone."""
        value = self.value
        if self.spec.kind == "number":
            return self.text
        if isinstance(value, date):
            return write_date(value) if self.is_far else write_day(value)
        if isinstance(value, time):
            return write_time(value)
        if isinstance(value, Decimal):  # in dollars, unless the answer has a currency, as "It's £{}." does
            return str(value) if amounts(self.spec.answer.replace("{}", "1")) else f"${value}"
        return value


def facts_of(known: Mapping[str, str], pack: PackSpec) -> dict[str, Fact]:
    return {name: Fact(name, pack.facts[name], text, pack.today) for name, text in known.items()}


def _letters(word: str) -> str:
    return "-".join(re.sub(r"\W", "", word).upper())
