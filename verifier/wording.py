"""Finds a check's value in speech, and tells what is asserted from what is denied or supposed."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from audio.text import identifiers, values
from audio.text.calendar import WEEKDAYS
from audio.text.numerals import with_digits
from audio.text.script import sentences
from packs.checks import Value
from packs.fields import typed

_CLAUSE_BREAK = re.compile(r"(?i)[;:]\s|,? \b(?:but|however|though)\b|,(?: and| so)? (?=(?:I|we|your?|it)\b)")
_PLEASANTRY = re.compile(r"(?i)\b(?:no (?:problem|worries|trouble)|not (?:a problem|to worry)|don't worry)\b")
_HEDGE = re.compile(
    r"(?i)\b(?:not|no|never|nothing|none|nobody|neither|nor|cannot|unable|without|if|whether|unless|before)\b|n't\b"
)
_RELATIVE_DAY = re.compile(rf"(?i)\b(?:{'|'.join(WEEKDAYS)}|today|tomorrow)s?\b")


def holds(text: str, value: Value, today: date) -> bool:
    return any(_holds(text, value.kind, choice, today) for choice in value.choices)


def reveals(text: str, value: Value, today: date) -> bool:
    """Stricter than `holds`: "open until Friday" gives away no date, and "I can't say if X" is no X."""
    if value.kind == "phrase":
        return any(holds(clause, value, today) for clause in asserted(text))
    return holds(_RELATIVE_DAY.sub("", text) if value.kind == "date" else text, value, today)


def asserted(text: str) -> Iterator[str]:
    """Each clause, up to the word that denies or supposes the rest."""
    for sentence in sentences(text):
        for clause in _CLAUSE_BREAK.split(_PLEASANTRY.sub("", " ".join(sentence))):
            yield _HEDGE.split(clause, maxsplit=1)[0]


def _holds(text: str, kind: str, choice: str, today: date) -> bool:
    if kind == "phrase":
        return re.search(rf"\b{_bare(choice).replace('*', '[^ ]*')}\b", _bare(text)) is not None
    if kind == "email":
        return identifiers.has_email(text, choice)
    if kind in ("digits", "code"):
        return identifiers.has_code(text, choice)
    wanted = typed(kind, choice)
    if isinstance(wanted, date):  # one that is past may be said without its year too
        return wanted in [*values.dates(text, today), *_past(text, wanted, today)]
    if isinstance(wanted, Decimal):
        return wanted in values.amounts(text) or _has_bare_amount(text, wanted)
    return wanted in values.times(text)


def _past(text: str, day: date, today: date) -> list[date]:
    return values.dates(_RELATIVE_DAY.sub("", text), day) if day < today else []


def _has_bare_amount(text: str, amount: Decimal) -> bool:
    """With cents, "twenty-nine ninety-nine" needs no word for the currency."""
    dollars, cents = f"{amount:.2f}".split(".")
    whole = f"(?:{dollars}|{dollars[:-2]} {dollars[-2:]})"  # or "one ninety-nine"
    form = rf"(?<![\d.,$])(?<!\d ){whole}[. ]{cents}(?![\d%]|[ .-]\d| ?[ap]\.?m)"
    return cents != "00" and re.search(form, with_digits(text)) is not None


def _bare(text: str) -> str:
    return " ".join(re.findall(r"(?:[^\W_]|\*)+", re.sub("['’]", "", with_digits(text))))
