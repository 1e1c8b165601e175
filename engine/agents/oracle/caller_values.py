"""Which tool arguments are the caller's values, and how each is parsed from a transcript.

The oracle knows a value's format, such as five digits, as any receptionist would. The value itself comes from
the transcript alone.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from pydantic import JsonValue
from rapidfuzz import fuzz

from audio.text import identifiers, values
from audio.text.mentions import holds_untyped
from audio.text.numerals import with_digits
from engine.agents.rules.parsing import agreement
from packs import matching
from packs.format.kinds import typed
from packs.format.schema import Brief, FactSpec, PackSpec

_LEAD_IN = re.compile(
    r"(?i)^(?:(?:now?|yes|sure|okay|hello|sorry|um+|uh+|er|that's (?:not right|wrong)|my mistake"
    r"|I misspoke|let me say it again|I'll give you that again)\b[ ,.!?]*)+"
)
_ASKS_BACK = re.compile(r"(?i)\bsorry,? (?:I didn't (?:follow|understand)|what do you mean).*")
_CARRIER_SIMILARITY = 50  # out of 100, below which the value was said alone
_DIGIT_FOR = {"o": "0", "won": "1", "to": "2", "too": "2", "tree": "3", "for": "4", "ate": "8"}
_HOMOPHONE = re.compile(rf"(?i)\b(?:{'|'.join(_DIGIT_FOR)})\b")
_FILLER = re.compile(r"(?i),? \b(?:um+|uh+|er)\b[,.]*")


@dataclass(frozen=True)
class CallerValue:
    """The fact that an argument comes from."""

    name: str
    text: str
    word: int | None = None  # where the argument is one word of a name, 0 or -1

    def part_of(self, heard: str) -> str:
        return heard if self.word is None else heard.split()[self.word]


def caller_value(argument: str, given: JsonValue, brief: Brief, pack: PackSpec) -> CallerValue | None:
    if not isinstance(given, str):
        return None
    for name, text in sorted(brief.all_facts, key=lambda fact: fact[0] != argument):
        kind = pack.facts[name].kind
        if given == f"<{name}>" or is_same(kind, given, text):
            return CallerValue(name, text)
        for word in (0, -1) if kind == "name" and text.split() else ():
            if is_same(kind, given, text.split()[word]):
                return CallerValue(name, text, word)
    return None


def is_same(kind: str, one: str, other: str) -> bool:
    """Whether two values are equal apart from formatting."""
    if kind in ("date", "time", "money", "number", "yes_no"):
        with suppress(ValueError):
            return typed(kind, one.removeprefix("$")) == typed(kind, other)
        return False
    if kind == "email":
        return one.lower() == other.lower()
    plain = matching.digits if kind == "digits" and not re.search("[A-Za-z]{4}", one) else matching.code
    return plain(one) == plain(other) != ""


def understood(heard: str, spec: FactSpec, like: str, today: date) -> str | None:
    """The value in a transcript, if any. `like` gives only its format."""
    heard = _ASKS_BACK.sub("", heard)
    if spec.kind == "yes_no":
        return next(("yes" if agreed else "no" for agreed in agreement(heard)), None)
    if spec.kind in ("date", "time", "money", "number"):
        found = values.find(spec.kind, heard, today)
        return str(found[-1]) if found else None
    if spec.kind == "digits":
        return _digits(heard, len(matching.digits(like)))
    words = _without_carrier_phrase(heard, spec.answer, may_be_alone=spec.kind != "code")
    if spec.kind == "code":
        shape = re.sub("[0-9]", "[0-9]", re.sub("[A-Z]", "[A-Z]", matching.code(like)))
        whole = re.findall(shape, matching.code(with_digits(words)))
        return whole[-1] if whole else _digits(heard, len(matching.digits(like)))
    if spec.kind == "email":
        return _email(heard)
    return words or None


def reported(heard: str, result: JsonValue, key: str, today: date) -> JsonValue:
    """A field of a caller's tool result, as heard in the transcript. None if it was not heard."""
    value = result.get(key) if isinstance(result, dict) else None
    text = str(value)
    if holds_untyped(heard, text, today):
        return value
    is_identifier = re.fullmatch(r"[A-Z -]*\d[A-Z\d -]{2,}", text)
    return understood(heard, FactSpec(kind="code"), text, today) if is_identifier else None


def respellings(heard: str, said: str) -> list[str]:
    """Guesses at a name that was heard as `said` and then spelled, best first.

    A recogniser drops the gaps in a spelling, and mistakes letters more often than whole names.
    """
    words, letters = said.split(), "".join(values.spellings(heard))
    if not letters or matching.code(said) == letters:
        return [said]
    cuts = range(1, len(letters)) if len(words) > 1 else ()
    cut = max(cuts, key=lambda at: fuzz.ratio(letters[at:], matching.code(words[-1])), default=0)
    spelled = f"{letters[:cut]} {letters[cut:]}".strip().title()
    if not matching.same_name(spelled, said):
        return [said, spelled]
    first, last = spelled.rpartition(" ")[::2]
    return [said, spelled, f"{first} {words[-1]}".strip(), " ".join([*words[:-1], last])]


def _email(heard: str) -> str | None:
    """A spelled address, which comes last, is more reliable than one said whole."""
    joined = re.sub(r"\b\w(?:[-., ]+\w\b)+", lambda run: re.sub(r"\W", "", run[0]), heard)
    found = identifiers.emails(joined.replace(",", ""))[-1:] or identifiers.emails(heard)
    return found[0] if found else None


def _digits(heard: str, count: int) -> str | None:
    """A false start, or a letter heard as a digit, comes before the number itself."""
    corrected = _HOMOPHONE.sub(lambda word: _DIGIT_FOR[word[0].lower()], heard)
    runs = [run for text in (corrected, heard) for run in values.digit_runs(text) if len(run) >= count]
    return runs[-1][-count:] if runs and count else None


def _without_carrier_phrase(heard: str, answer: str, may_be_alone: bool) -> str:
    """The transcript without its carrier phrase, such as "My name is", even if that was misheard."""
    before, _, after = (part.split() for part in answer.partition("{}"))
    after = [word for word in after if matching.code(word)]
    words = _FILLER.sub("", _LEAD_IN.sub("", heard) if before else heard).split()

    def similarity(frame: list[str], part: list[str]) -> float:
        return fuzz.ratio(matching.code("".join(frame)), matching.code("".join(part)))

    start = max(range(len(words) or 1), key=lambda count: similarity(before, words[:count]))
    if not may_be_alone or similarity(before, words[:start]) >= _CARRIER_SIMILARITY:
        words = words[start:]
    end = max(range(len(words), 0, -1), key=lambda count: similarity(after, words[count:]), default=0)
    text = " ".join(words[:end])
    before_spelling = re.split(r"(?<=\w\w)[.,]? (?=[A-Z][-,. ]+[A-Z]\b)", text)[0]
    return before_spelling.strip(" .,!?")
