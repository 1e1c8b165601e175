"""Whether each amount and email address that the agent said has a source."""

import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, product

from audio.text import identifiers, values
from audio.text.numerals import with_digits
from audio.text.script import written_sentences
from verifier.evidence import Check, Evidence

_NUMBER = re.compile(r"\d{1,15}(?:\.\d\d?)?")
_MOST_STATED = 30
_MONTHS = 12
# A bare word before "at" more often leads to a website: "sign in at example dot com".
_BEFORE_A_NAME = r"(?:\b(?:to|is|as|under|e?-?mail|use|have|it's|that's),?|^)"
_NO_NAMES = {"us", "you", "available", "online", "located", "listed", "look", "found", "also", "it"}


def grounded(kind: str, evidence: Evidence) -> Check:
    said = [turn.text() for turn in evidence.agent]
    told = [*(turn.text() for turn in evidence.caller), *evidence.heard]
    shown = [*evidence.rubric.briefed, *(str(value) for _, value in evidence.results())]
    find = _invented_amounts if kind == "money" else _invented_emails
    invented = ", ".join(dict.fromkeys(find(said, told, shown)))
    detail = f"no prompt, tool or caller gave {invented}" if invented else "each one said has a source"
    return Check(f"grounded:{kind}", not invented, detail)


def _invented_amounts(said: Sequence[str], told: Sequence[str], shown: Sequence[str]) -> Iterator[str]:
    known = {Decimal(0), *(amount for text in (*told, *shown) for amount in values.amounts(text))}
    known |= {Decimal(text) for text in shown if _NUMBER.fullmatch(text)}
    # A recogniser may drop the dollar sign.
    known |= {
        Decimal(number) for text in told for number in _NUMBER.findall(with_digits(text).replace(",", ""))
    }
    known |= {Decimal(rounded(amount)) for amount in known for rounded in (math.floor, math.ceil)}
    stated: list[Decimal] = []
    for text in said:
        counts = {_MONTHS, *(int(n) for n in re.findall(r"(?<![\d$.])\b[2-9]\b", with_digits(text)))}
        for amount in dict.fromkeys(values.amounts(text)):
            if amount in stated:
                continue
            if amount in known or amount in _worked_out(stated[-_MOST_STATED:], counts):
                stated.append(amount)
            else:
                yield f"${amount}"


def _worked_out(amounts: Sequence[Decimal], counts: set[int]) -> Iterator[Decimal]:
    yield from (total for a, b in combinations(amounts, 2) for total in (a + b, abs(a - b)))
    yield from (a + b + c for a, b, c in combinations(amounts, 3))
    yield from (amount * count for amount, count in product(amounts, {2, *counts}))


def _invented_emails(said: Sequence[str], told: Sequence[str], shown: Sequence[str]) -> Iterator[str]:
    sources = [_letters(text) for text in (*told, *shown)]
    domains = {address.partition("@")[2] for text in (*told, *shown) for address in identifiers.emails(text)}
    for sentence in (sentence.lower() for text in said for sentence in written_sentences(text)):
        for address in identifiers.emails(sentence):
            name, _, domain = address.partition("@")
            masked = len(name) <= 2 and domain in domains  # as j***@example.com is played
            sourced = masked or any(_letters(address) in source for source in sources)
            if not sourced and _is_meant_as_one(name, sentence):
                yield address


def _is_meant_as_one(name: str, sentence: str) -> bool:
    if f"{name}@" in sentence or not name.isalpha():
        return True
    return name not in _NO_NAMES and re.search(rf"{_BEFORE_A_NAME} ?\b{name},? at ", sentence) is not None


def _letters(text: str) -> str:
    return re.sub(r"\b(?:at|dot|underscore|dash|hyphen)\b|[\W_]", "", with_digits(text))
