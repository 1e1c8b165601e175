"""The spoken form of written words.

Piper reads identifiers as quantities, drops symbols and turns the letter A into an article, so
each word is rewritten first. One written word gives one spoken phrase, which lets the words that
were played be counted in written form.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from num2words import num2words

from audio.text.calendar import MONTH, MONTHS, WEEKDAYS, month_number

_DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SYMBOLS = {
    "@": "at", ".": "dot", "_": "underscore", "-": "dash", "+": "plus", "/": "slash",
    "&": "and", "=": "equals", "%": "percent", ":": "colon",
}  # fmt: skip
_CURRENCIES = {"$": ("dollar", "cent"), "£": ("pound", "penny"), "€": ("euro", "cent")}
_WORDS = {
    "dr": "Doctor", "mr": "Mister", "mrs": "Missus", "ms": "Miz", "vs": "versus",
    "e.g": "for example", "i.e": "that is", "ok": "okay", "24/7": "twenty-four seven",
    "mhm": "uh-huh", "mhmm": "uh-huh", "mm-hmm": "uh-huh", "mm": "hmm",
}  # fmt: skip
_PARTS = re.compile(r"""[("']*(.*?)(\.?)[)"']*([.,;:!?]*)[)"']*""")
_HALF_DAY = r"(?i)([ap])\.?m"
_SCALE = r"thousand|million|billion"
_UNIT = r"(?i)dollars|euros|pounds|percent|points|miles|minutes|hours|days|people|patients|customers"
_NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})"


@dataclass(frozen=True)
class _Word:
    """A match, with the bare words on either side of it."""

    match: re.Match[str]
    before: str
    after: str


def spoken_forms(words: Sequence[str]) -> list[str]:
    """What to say for each written word of a sentence."""
    parts = [_take_apart(word) for word in words]
    bare = ["", *(core for core, _ in parts), ""]
    return [
        _say(core, ending, before=bare[index], after=bare[index + 2])
        for index, (core, ending) in enumerate(parts)
    ]


def _take_apart(word: str) -> tuple[str, str]:
    match = _PARTS.fullmatch(word)
    assert match, "the pattern fits any one line"
    return match[1], match[3][:1] or match[2]


def _say(core: str, ending: str = "", before: str = "", after: str = "") -> str:
    if after and ending == ".":
        ending = ""  # within a sentence, a full stop can only mark an abbreviation
    if core == "Dr" and before.istitle() and not after.istitle():
        return "Drive" + ending
    if core.lower() in _WORDS:
        return _WORDS[core.lower()] + ending
    for pattern, rule in _RULES:
        if (match := pattern.fullmatch(core)) and (said := rule(_Word(match, before, after))):
            return said.rstrip(",") + ending if ending else said
    return core + ending


def _cardinal(number: str | int) -> str:
    return str(num2words(int(str(number).replace(",", "")))).replace(",", "").replace(" and ", " ")


def _ordinal(number: str) -> str:
    return str(num2words(int(number), to="ordinal"))


def _year(number: str) -> str:
    return str(num2words(int(number), to="year"))


def _digit_by_digit(digits: str) -> str:
    return " ".join(_DIGITS[int(digit)] for digit in digits)


def _characters(text: str) -> str:
    """A code: letters singly, digits in groups as for a phone number, and a pause after each."""
    pieces = re.findall(r"\d{4,5}(?!\d)|\d{1,3}|[^\W_]", text)
    return " ".join(f"{_digit_by_digit(p) if p.isdecimal() else p.upper()}," for p in pieces)


def _code(word: _Word) -> str:
    return _characters(word.match[0])


def _address(word: _Word) -> str:
    """An email or web address, with every symbol named."""
    pieces = re.findall(r"\d+|[^\W\d_]+|.", re.sub(r"^https?://", "", word.match[0]).rstrip("/"))
    return " ".join(
        _characters(p) if p.isdecimal() or (len(p) == 1 and p.isalpha()) else _SYMBOLS.get(p, p)
        for p in pieces
    )


def _money(word: _Word) -> str:
    minus, symbol, whole, fraction = word.match.groups()
    if re.fullmatch(_SCALE, word.after):  # which says the currency: see _scale
        return _say(word.match[0].replace(symbol, ""))
    amounts = (int(whole.replace(",", "")), int((fraction or "0").ljust(2, "0")))
    said = [
        f"{_cardinal(amount)} {unit if amount == 1 else 'pence' if unit == 'penny' else unit + 's'}"
        for amount, unit in zip(amounts, _CURRENCIES[symbol], strict=True)
        if amount or (unit == _CURRENCIES[symbol][0] and not amounts[1])
    ]
    return ("minus " if minus else "") + " and ".join(said)


def _scale(word: _Word) -> str:
    currency = _CURRENCIES.get(word.before.lstrip("-")[:1])
    return f"{word.match[0]} {currency[0]}s" if currency else ""


def _rate(word: _Word) -> str:
    return f"{_say(word.match[1])} per {word.match[2]}"


def _dotted_time(word: _Word) -> str:
    is_time = re.fullmatch(_HALF_DAY, word.after)
    return _say(":".join(word.match.groups()), after=word.after) if is_time else ""


def _half_day(word: _Word) -> str:
    # Run together, "A M" would start with the article.
    return f"{word.match[1].upper()}-M" if word.before[-1:].isdecimal() else ""


def _time(word: _Word) -> str:
    hour, minute, half = int(word.match[1]), int(word.match[2] or 0), word.match[3]
    if not (word.match[2] or half):
        return ""
    if hour > 12 or hour == 0:
        hour, half = hour % 12 or 12, "p" if hour else "a"
    said = [_cardinal(hour)]
    if minute:
        said.append(("oh " if minute < 10 else "") + _cardinal(minute))
    elif not half and not re.fullmatch(r"(?i)[ap]\.?m|o'clock", word.after):
        said.append("o'clock")
    return " ".join([*said, f"{half.upper()}-M"] if half else said)


def _month_and_day(month: str, day: str) -> str:
    is_date = 1 <= int(month) <= 12 and 1 <= int(day) <= 31
    return f"{MONTHS[int(month) - 1]} {_ordinal(day)}" if is_date else ""


def _date(word: _Word) -> str:
    day = _month_and_day(word.match["month"], word.match["day"])
    if not day:
        return ""
    said = f"{day}, {_year(word.match['year'])}"
    clock = word.match.groupdict().get("time")
    return f"{said}, at {_say(clock)}" if clock else said


def _short_date(word: _Word) -> str:
    return _month_and_day(*word.match.groups()) if word.before in (*WEEKDAYS, "on") else ""


def _month(word: _Word) -> str:
    dated = word.before[:1].isdecimal() or word.after[:1].isdecimal()
    return MONTHS[month_number(word.match[0]) - 1] if dated else ""


def _integer(word: _Word) -> str:
    """Bare digits are a day, a year, a quantity or part of an identifier: the neighbours tell."""
    digits, neighbours = word.match[0], (word.before, word.after)
    if re.fullmatch(_UNIT, word.after) and len(digits) <= 15:
        return _cardinal(digits)
    by_month = any(re.fullmatch(MONTH, other) for other in neighbours)
    if by_month and len(digits) <= 2 and 1 <= int(digits) <= 31:
        return _ordinal(digits) if re.fullmatch(MONTH, word.before) else f"the {_ordinal(digits)} of"
    after_day = re.fullmatch(r"(?i)\d\d?(st|nd|rd|th)?|in|since|of|until", word.before)
    if re.fullmatch(r"(19|20)\d\d", digits) and (by_month or after_day):
        return _year(digits)
    in_code = any(re.fullmatch(r"\d{3,}|\d{3}-\d{4}", other) for other in neighbours)
    labelled = re.fullmatch(r"[A-Z]{2,3}|(?i:call|dial)", word.before) and len(digits) > 2
    if len(digits) > 3 or in_code or labelled or (len(digits) > 1 and digits[0] == "0"):
        return _characters(digits)
    return _cardinal(digits)


def _decimal(word: _Word) -> str:
    minus, whole, fraction, percent = word.match.groups()
    said = ["minus"] * bool(minus) + [_cardinal(whole)]
    if fraction:
        said += ["point", _digit_by_digit(fraction)]
    return " ".join(said + ["percent"] * bool(percent))


def _range(word: _Word) -> str:
    return " to ".join(_say(end, after=word.after) for end in word.match.groups())


def _capitals(word: _Word) -> str:
    """Capitals are spelled when they start a code or cannot be pronounced."""
    spelled = word.after[:1].isdecimal() or not re.search("[AEIOUY]", word.match[0])
    return _code(word) if spelled else ""


def _letter(word: _Word) -> str:
    among_letters = any(re.fullmatch("[A-Z]", other) for other in (word.before, word.after))
    return _code(word) if among_letters else ""


_TIME_OR_COUNT = r"(\$?\d\d?(?::\d\d)?(?:[ap]m)?|\$\d+)"
# The first rule that fits and has something to say wins.
_RULES: list[tuple[re.Pattern[str], Callable[[_Word], str]]] = [
    (re.compile(pattern), rule)
    for pattern, rule in [
        (r"\S+@\S+|https?://\S+|[\w.-]+\.(?:com|org|net|edu|gov|io)(?:/\S*)?", _address),
        (rf"(-?)([$£€])({_NUMBER})(?:\.(\d\d?))?", _money),
        (_SCALE, _scale),
        (r"([$£€][\d,.]+)/([a-z]+)", _rate),
        (_HALF_DAY, _half_day),
        (r"([01]?\d)\.([0-5]\d)", _dotted_time),
        (r"(?i)([01]?\d|2[0-3])(?::([0-5]\d)(?::00)?)?(?:([ap])\.?m)?", _time),
        (r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)(?:T(?P<time>\d\d:\d\d)(?::00)?)?", _date),
        (r"(?P<month>\d\d?)/(?P<day>\d\d?)/(?P<year>\d{4}|\d\d)", _date),
        (r"(\d\d?)/(\d\d?)", _short_date),
        (MONTH, _month),
        (r"(\d{1,6})(?:st|nd|rd|th)", lambda word: _ordinal(word.match[1])),
        (r"\d+", _integer),
        (rf"(-?)({_NUMBER})(?:\.(\d+))?(%?)", _decimal),
        (rf"(?i){_TIME_OR_COUNT}-{_TIME_OR_COUNT}", _range),
        (r"(\d{1,3})-([a-z]{3,}(?:-[a-z]+)*)", lambda word: f"{_cardinal(word.match[1])} {word.match[2]}"),
        (r"#(\w+)", lambda word: f"number {_say(word.match[1])}"),
        (r"\S*\d\S*|[A-Za-z](?:-[A-Za-z])+", _code),
        (r"[A-Z]{2,5}", _capitals),
        (r"[A-Z]", _letter),
        (r"[&+=@%]", lambda word: _SYMBOLS[word.match[0]]),
    ]
]
