"""Number words become digits, since a recogniser or a model may write a number either way."""

import re
from functools import lru_cache

from num2words import num2words

_SMALL = {num2words(n): n for n in range(20)}
_TENS = {num2words(n): n for n in range(20, 100, 10)}
_CARDINALS = _SMALL | _TENS
_ORDINALS = {num2words(n, to="ordinal").replace("-", " "): n for n in range(31, 0, -1)}


def _any_of(words: list[str]) -> str:
    return "(?:" + "|".join(word.replace(" ", "[ -]") for word in words) + r")\b"


_UNIT = _any_of(list(_SMALL)[1:10])
_BELOW_100 = rf"(?:{_any_of(list(_TENS))}(?:[ -]{_UNIT})?|{_any_of(list(_SMALL))})"
_BELOW_1000 = rf"(?:{_BELOW_100} hundred\b(?:(?: and)? {_BELOW_100})?|{_BELOW_100})"
_NUMBER = re.compile(rf"\b(?:{_BELOW_1000} thousand\b(?:,?(?: and)? {_BELOW_1000})?|{_BELOW_1000})")
_ORDINAL = re.compile(rf"\b{_any_of(list(_ORDINALS))}")
_OH_AMONG_DIGITS = re.compile(r"(?<=\d[ -])oh\b|(?<=\d, )oh\b|\boh(?=(?:[ -]oh)*[ -]\d)")
_PAST_THE_HOUR = re.compile(r"\b(half past|quarter past|quarter to) (\d\d?)\b")
_REPEAT = re.compile(r"\b(double|triple)[ -](\d|oh)\b")


@lru_cache(maxsize=1024)  # every reader of values starts here, with the same text
def with_digits(text: str) -> str:
    """Lower case, with "six six two" as "6 6 2", "ninety-one" as "91" and "third" as "3rd"."""
    text = _ORDINAL.sub(_ordinal, text.lower())
    text = _NUMBER.sub(_cardinal, re.sub(r"\ba (?=hundred|thousand)", "one ", text))
    text = _REPEAT.sub(lambda m: " ".join([m[2].replace("oh", "0")] * (2 if m[1] == "double" else 3)), text)
    text = _PAST_THE_HOUR.sub(_clock_time, text)
    count = 1
    while count:  # each "oh" may be what makes the next one a digit
        text, count = _OH_AMONG_DIGITS.subn("0", text)
    return text


def _clock_time(match: re.Match[str]) -> str:
    if match[1] == "quarter to":
        return f"{int(match[2]) - 1 or 12}:45"
    return f"{match[2]}:{30 if match[1] == 'half past' else 15}"


def _ordinal(match: re.Match[str]) -> str:
    return str(num2words(_ORDINALS[match[0].replace("-", " ")], to="ordinal_num"))


def _cardinal(match: re.Match[str]) -> str:
    thousands = value = 0
    for word in re.findall(r"\w+", match[0]):
        if word == "thousand":
            thousands, value = value * 1000, 0
        elif word == "hundred":
            value *= 100
        else:
            value += _CARDINALS.get(word, 0)
    return str(thousands + value)
