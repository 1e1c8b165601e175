"""English names of months and weekdays, which unlike `strftime`'s do not follow the locale."""

import re
from datetime import date, time

from num2words import num2words

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# A month in full or abbreviated, as a regular expression to use without regard to case.
MONTH = "(?:" + "|".join([*MONTHS, "Sept", *(month[:3] for month in MONTHS)]) + ")"
RELATIVE_DAY = re.compile(rf"(?i)\b(?:{'|'.join(WEEKDAYS)}|today|tomorrow)s?\b")


def month_number(name: str) -> int:
    return [month[:3].lower() for month in MONTHS].index(name[:3].lower()) + 1


def write_day(day: date) -> str:
    """Tuesday, March 2nd"""
    return f"{WEEKDAYS[day.weekday()]}, {MONTHS[day.month - 1]} {num2words(day.day, to='ordinal_num')}"


def write_date(day: date) -> str:
    """March 14th, 1991"""
    return f"{MONTHS[day.month - 1]} {num2words(day.day, to='ordinal_num')}, {day.year}"


def write_time(moment: time) -> str:
    """9:30 AM"""
    return f"{moment.hour % 12 or 12}:{moment.minute:02} {'AM' if moment.hour < 12 else 'PM'}"
