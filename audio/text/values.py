"""Finds dates, times, amounts, digits and spellings in text, however they were written or heard."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Literal

from audio.text.calendar import MONTH, WEEKDAYS, month_number
from audio.text.numerals import with_digits

_MONTH = MONTH.lower()
_WEEKDAY = "|".join(WEEKDAYS).lower()
_DAY = r"\d\d?(?:st|nd|rd|th)?\b(?![:.]\d)"
_YEAR = r"(?:[,.]? (?P<year>(?:19|20)[ ,-]{0,2}(?:\d\d|0 \d))\b(?![:.]\d))?"
_NAMED_DAY = rf"(?:(?:{_WEEKDAY}),? (?:the )?)?"
_NO_DAY_BEFORE = r"(?<!\d(?:st|nd|rd|th) of )"  # "the 10th of March, 9 AM" is not March 9th
_DATE_FORMS = [
    re.compile(form)
    for form in (
        r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)(?!\d)",
        r"\b(?P<month>\d\d?)[/-](?P<day>\d\d?)[/-](?P<year>\d{4})\b",
        rf"\b{_NAMED_DAY}{_NO_DAY_BEFORE}(?P<month>{_MONTH})[.,]? (?:the )?(?P<day>{_DAY}){_YEAR}",
        rf"\b{_NAMED_DAY}(?<![:.])(?P<day>{_DAY}) (?:of )?(?P<month>{_MONTH})\b{_YEAR}",
        rf"\b(?:{_WEEKDAY}|on),? (?P<month>\d\d?)/(?P<day>\d\d?)\b",
        rf"\b(?:{_WEEKDAY}|on),? the (?P<day>\d\d?(?:st|nd|rd|th))(?= at\b|[,.;?!]|$)",
        rf"\b(?P<next>next (?:week,? (?:on )?)?)?(?P<weekday>{_WEEKDAY})s?(?P<after>(?: of)? next week)?\b",
        r"\b(?P<near>today|tomorrow)\b",
    )
]
_TIME = re.compile(
    r"(?P<at>\b(?:at|for|around) )?(?<![\d$/-])(?<!\d[.:])(?P<hour>\d\d?)"
    r"(?:(?P<mark>[:.]|[ ,-]{0,2})(?P<minute>[0-5]\d|0 \d))?(?::00)?(?![\d/]|st|nd|rd|th|[.,-]\d)"
    r"(?:[ ,.]{0,2}(?P<half>[ap](?=[., -]{0,2}m\b)|o'clock|in the (?:morning|afternoon|evening)))?"
)
_AMOUNT = r"\d{1,3}(?:,\d{3}){1,4}|\d{1,15}"
_MONEY = re.compile(
    rf"\$({_AMOUNT})(?:\.(\d\d?))?"
    rf"|\b({_AMOUNT})(?:\.(\d\d?))?[ -](?:dollars?|bucks|usd)(?:(?: and)? (\d\d?) cents?)?"
)
_SPELLING = re.compile(r"(?<![\w'])[A-Z]{1,3}(?:(?:[,.]? |[-.,])[A-Z]{1,3}(?![\w'])){2,}")


def find(kind: Literal["date", "time", "money"], text: str, today: date) -> Sequence[date | time | Decimal]:
    if kind == "date":
        return dates(text, today)
    return times(text) if kind == "time" else amounts(text)


def dates(text: str, today: date) -> list[date]:
    """In order. A weekday, or a date without its year, is the next such day from `today` on."""
    return [day for _, day in _dates(with_digits(text), today)[0]]


def times(text: str) -> list[time]:
    """In order. Without AM or PM, 1 to 7 o'clock are taken to be after noon."""
    return [moment for _, moment in _times(_dates(with_digits(text), date.min)[1])]


def slots(text: str, today: date) -> list[tuple[date | None, time]]:
    """Each time with its day: the one before it, or the one after in "9 AM on Tuesday"."""
    days, rest = _dates(with_digits(text), today)
    moments = _times(rest)
    day_first = bool(days and moments) and days[0][0] < moments[0][0]
    found = []
    for place, moment in moments:
        before = [day for at, day in reversed(days) if at < place]
        after = [day for at, day in days if at > place]
        nearest = before + after if day_first else after + before
        found.append((nearest[0] if nearest else None, moment))
    return found


def without_dates(text: str) -> str:
    """With digits for number words, and underscores where its dates were."""
    return _dates(with_digits(text), date.min)[1]


def amounts(text: str) -> list[Decimal]:
    found = []
    for match in _MONEY.finditer(with_digits(text)):
        whole, fraction = (match[1] or match[3]).replace(",", ""), match[2] or match[4] or ""
        found.append(Decimal(f"{whole}.{fraction}") + Decimal(match[5] or 0) / 100)
    return found


def digit_runs(text: str) -> list[str]:
    """Digits that only spaces and punctuation part: "662 194-0087" is one run."""
    runs = re.findall(r"\d(?:[ ,.()-]{0,3}\d)*", with_digits(text))
    return [re.sub(r"\D", "", run) for run in runs]


def spellings(text: str) -> list[str]:
    """Runs of capitals said one by one, joined: "J-O, A, N" gives JOAN."""
    return [re.sub("[^A-Z]", "", run) for run in _SPELLING.findall(text)]


def mentions(text: str, phrases: Iterable[str]) -> bool:
    """Whether any phrase occurs as whole words, whatever the case and punctuation."""
    words = _bare(text)
    return any(_bare(phrase) in words for phrase in phrases)


def _bare(text: str) -> str:
    return " " + " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text.casefold()))) + " "


def _dates(text: str, today: date) -> tuple[list[tuple[int, date]], str]:
    """The dates with their places, and the text with them blanked out."""
    found = []
    for form in _DATE_FORMS:
        for match in form.finditer(text):
            with suppress(ValueError):  # February 30th is no date
                found.append((match.start(), _date(match.groupdict(), today)))
        text = form.sub(lambda match: "_" * (len(match[0]) - 1) + " ", text)
    return sorted(found), text


def _date(parts: dict[str, str], today: date) -> date:
    if parts.get("near"):
        return today + timedelta(parts["near"] == "tomorrow")
    if parts.get("weekday"):
        ahead = WEEKDAYS.index(parts["weekday"].title()) - today.weekday()
        return today + timedelta(ahead + 7 if parts["next"] or parts["after"] else ahead % 7)
    day = int(re.sub(r"\D", "", parts["day"]))
    if "month" not in parts:
        later = today.replace(day=1) + timedelta(31 if day < today.day else 0)
        return later.replace(day=day)
    month = int(parts["month"]) if parts["month"].isdecimal() else month_number(parts["month"])
    if parts.get("year"):
        return date(int(re.sub(r"\D", "", parts["year"])), month, day)
    return date(today.year + ((month, day) < (today.month, today.day)), month, day)


def _times(text: str) -> list[tuple[int, time]]:
    found = [(match.start(), time(12)) for match in re.finditer(r"\b(?<!12 )(?:noon|midday)\b", text)]
    for match in _TIME.finditer(text):
        hour, half = int(match["hour"]), match["half"] or ""
        if hour > 23 or not (half or match["at"] or match["mark"] == ":"):
            continue
        if half in ("a", "in the morning"):
            hour %= 12
        elif half in ("p", "in the afternoon", "in the evening") or 1 <= hour <= 7:
            hour = hour % 12 + 12
        found.append((match.start("hour"), time(hour, int((match["minute"] or "0").replace(" ", "")))))
    return sorted(found)
