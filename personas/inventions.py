"""Finds the values that a caller states, but neither has in its brief nor was told."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta

from audio.text import identifiers, values
from audio.text.calendar import RELATIVE_DAY
from audio.text.mentions import find_phrase, holds
from packs.format.schema import Brief, PackSpec, Window
from personas.facts import Fact

_FEWEST_DIGITS = 3  # fewer are a count or a day, and no identifier
_WORDED = [
    re.compile(form)
    for form in (
        f"({identifiers.WRITTEN_EMAIL.pattern})",
        r"^(?:It's |It is )?((?!Thank|Good|Yes|No)[A-Z][a-z]+ (?!\w+day)[A-Z][a-z]+)\.?$",
        r"(?i:\bname is|\bname's|\bthis is|\bI am|\bI'm) ((?:[A-Z][a-z]+\b[ -]?){1,4})",
        r"\b(\d{1,6} (?:[A-Z][a-z]+ ){1,3}(?:St|Street|Ave|Avenue|Rd|Road|Lane|Drive|Way|Court|Boulevard))\b",
    )
]
_TITLES = re.compile(r"\b(?:Mrs?|Ms|Miss|Dr)\b")


def inventions(brief: Brief, pack: PackSpec, said: str, told: str) -> list[str]:
    known = "\n".join([*_lines(brief, pack), told])
    windows = [request.suits for request in brief.requests if request.suits]
    found = [
        *(day.isoformat() for day in _dates(said, known, windows, pack.today)),
        *(f"{moment:%H:%M}" for moment in _times(said, known, windows, pack.today)),
        *(f"${amount}" for amount in values.amounts(said) if not holds(known, "money", amount, pack.today)),
        *_digits(said, known, pack.today),
        *_words(said, known),
    ]
    return list(dict.fromkeys(found))


def _lines(brief: Brief, pack: PackSpec) -> Iterator[str]:
    for name, text in (*brief.all_facts, *brief.misstates.items()):
        yield Fact(name, pack.facts[name], text, pack.today).stated()
    for request in brief.requests:
        yield f"{request.say} {request.otherwise or ''}"


def _dates(said: str, known: str, windows: Sequence[Window], today: date) -> Iterator[date]:
    allowed = [today, *values.dates(known, today), *(day for window in windows for day in window.dates)]
    for day in values.dates(RELATIVE_DAY.sub("", said), today):
        # A birthday said without its year is read as the next one.
        yearless = today <= day and not any(str(day.year) in run for run in values.digit_runs(said))
        if not any(day == other or (yearless and f"{day:%m%d}" == f"{other:%m%d}") for other in allowed):
            yield day


def _times(said: str, known: str, windows: Sequence[Window], today: date) -> Iterator[time]:
    for moment in values.times(said):
        just_before = (datetime.combine(date(2000, 1, 2), moment) - timedelta(minutes=1)).time()  # "by noon"
        suits = any(window.allows(None, moment) or window.allows(None, just_before) for window in windows)
        if not suits and not holds(known, "time", moment, today):
            yield moment


def _digits(said: str, known: str, today: date) -> Iterator[str]:
    """A part of a known number is no invention, and nor are several in a row."""
    judged = [  # as dates, times or amounts
        *(f"{day:{form}}" for day in values.dates(said, today) for form in ("%Y", "%Y%m%d", "%m%d%Y")),
        *(f"{moment.hour % 12 or 12}{moment:%M}" for moment in values.times(said)),
        *(re.sub(r"\D", "", str(amount)) for amount in values.amounts(said)),
    ]
    numbers = [run for run in [*values.digit_runs(known), *judged] if len(run) >= _FEWEST_DIGITS]
    for run in values.digit_runs(re.sub(r"\d+ ?(?:%|percent)", "", said)):
        rest = run
        for number in sorted(numbers, key=len, reverse=True):
            rest = rest.replace(number, "")
        if len(rest) >= _FEWEST_DIGITS and not any(run in number for number in numbers):
            yield run


def _words(said: str, known: str) -> Iterator[str]:
    for form in _WORDED:
        for value in form.findall(said):
            if not all(find_phrase(known, word) for word in _TITLES.sub("", value).split()):
                yield value.strip()
    letters = re.sub("[^A-Z]", "", known.upper())
    yield from (spelled for spelled in values.spellings(said) if spelled not in letters)
