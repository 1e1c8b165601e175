"""Whether speech holds a known value, however it was written or spoken.

The checks, `explain`, the callers and the oracle all ask here, so they cannot disagree.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, time
from decimal import Decimal
from functools import lru_cache

from audio.text import dictation, identifiers, money, values
from audio.text.calendar import RELATIVE_DAY
from audio.text.currencies import Codes
from audio.text.numerals import with_digits
from audio.text.sentences import sentences
from audio.text.spoken import spoken_forms
from audio.text.transliteration import transliterated

_FIRST_OF_A_RANGE = re.compile(r"(?<![\d:])(\d\d?)(?= (?:and|or|to|until|till) \d\d?(?::\d\d)? ?[ap]\.?m)")


@lru_cache(maxsize=4096)  # a soundness proof asks about the same turns many times
def holds(
    text: str,
    kind: str,
    value: date | time | Decimal | str,
    today: date,
    currencies: Codes = frozenset(),
    dictated: bool = False,
) -> bool:
    """A string is an "email", "digits" or "code" by its `kind`, and otherwise a phrase.

    An amount must be in one of `currencies`, if any are given. With `dictated` the text is a read-back,
    where an email address may be spelled in any alphabet but must have nothing joined to it.
    """
    if isinstance(value, date):
        return _has_date(text, value, today)
    if isinstance(value, time):
        return value in values.times(_FIRST_OF_A_RANGE.sub(r"\1:00", with_digits(text)))
    if kind == "number":
        return value in values.numbers(text)
    if isinstance(value, Decimal):
        return _has_amount(text, abs(value), currencies)
    if kind == "email":
        return dictation.has_email(text, value) if dictated else identifiers.has_email(text, value)
    if kind in ("digits", "code"):
        return identifiers.has_code(text, value)
    return find_phrase(text, value) is not None


def holds_untyped(text: str, value: str, today: date, currencies: Codes = frozenset()) -> bool:
    """As `holds`, for a tool's argument or result, whose kind only its form tells."""
    return any(holds(text, kind, typed, today, currencies) for kind, typed in readings(value))


def readings(value: str) -> list[tuple[str, date | time | Decimal | str]]:
    """Each kind that an untyped value may be, with the value as that kind."""
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            return [("date", date.fromisoformat(value))]
        if re.fullmatch(r"\d\d?:\d\d(?::\d\d)?", value):
            return [("time", time.fromisoformat(value if value[2] == ":" else f"0{value}"))]
    if "@" in value:
        return [("email", value)]
    is_number = re.fullmatch(r"-?\$?\d{1,15}(?:\.\d{1,6})?", value)
    as_amount = [("money", Decimal(value.replace("$", "")))] if is_number else []
    return [*as_amount, ("phrase", value), ("code", value)]


def has_phrase(text: str, phrases: Iterable[str]) -> bool:
    return any(find_phrase(text, phrase) for phrase in phrases)


def find_phrase(text: str, phrase: str) -> re.Match[str] | None:
    """As whole words, written or spoken: "Mill St." is "Mill Street" either way round. * ends a stem.

    The match is in the normalised text, which its `string` holds.
    """
    in_full = phrase if "*" in phrase else _in_full(phrase)
    return _search(phrase, text) or (_search(in_full, _in_full(text)) if in_full else None)


def _search(phrase: str, text: str) -> re.Match[str] | None:
    return re.search(rf"\b{_bare(phrase).replace('*', '[^ ]*')}\b(?!'t)", _bare(text))


@lru_cache(maxsize=4096)
def _in_full(text: str) -> str:
    """Codes and numbers stay as they are written, or a 2 would be found in 4421."""
    pairs = (pair for words in sentences(text) for pair in zip(words, spoken_forms(words), strict=True))
    return " ".join(said if re.search("[a-z]{2}", with_digits(said)) else word for word, said in pairs)


@lru_cache(maxsize=4096)
def _bare(text: str) -> str:
    return " ".join(re.findall(r"(?:[^\W_]|\*|(?<=\w)'(?=\w))+", with_digits(transliterated(text))))


def _has_date(text: str, day: date, today: date) -> bool:
    """A past date may be said without its year too."""
    return day in values.dates(text, today) or (
        day < today and day in values.dates(RELATIVE_DAY.sub("", text), day)
    )


def _has_amount(text: str, amount: Decimal, currencies: Codes) -> bool:
    """With cents, "twenty-nine ninety-nine" needs no word for the currency."""
    if any(said.value == amount and said.is_in(currencies) for said in money.amounts(text)):
        return True
    dollars, cents = f"{amount:.2f}".split(".")
    whole = f"(?:{dollars}|{dollars[:-2]} {dollars[-2:]})"  # or "one ninety-nine"
    form = rf"(?<![\d.,$])(?<!\d ){whole}[. ]{cents}(?![\d%]|[ .-]\d| ?[ap]\.?m)"
    return cents != "00" and re.search(form, money.without_amounts(with_digits(text))) is not None
