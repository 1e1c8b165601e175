"""Whether each amount and email address that the agent said has a source."""

import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import product

from audio.text import identifiers, values
from audio.text.numerals import with_digits
from audio.text.script import sentences
from verifier.evidence import Check, Evidence

_NUMBER = re.compile(r"\d{1,15}(?:\.\d\d?)?")
_MOST_STATED = 200
_NO_NAMES = {"one", "address", "email", "you", "us", "account", "online", "portal", "website", "form", "it"}
# Without one of these, "look at example.com" is a website.
_OF_MAIL = re.compile(r"(?i)@|mail|\b(?:write|sen[dt]|address|on file|under|(?:dot|underscore) \w+ at)\b")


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
    spoken = [amount for text in said for amount in values.amounts(text)]
    stated = [amount for amount in dict.fromkeys(spoken) if amount in known][:_MOST_STATED]
    known |= {total for a, b in product(stated, stated) for total in (a + b, abs(a - b))}
    return (f"${amount}" for amount in spoken if amount not in known)


def _invented_emails(said: Sequence[str], told: Sequence[str], shown: Sequence[str]) -> Iterator[str]:
    sources = [_letters(text) for text in (*told, *shown)]
    known = [address for text in (*told, *shown) for address in identifiers.emails(text)]
    spoken = (" ".join(words) for text in said for words in sentences(text))
    for address in (found for text in spoken if _OF_MAIL.search(text) for found in identifiers.emails(text)):
        if not (any(_letters(address) in source for source in sources) or _names_nobody(address, known)):
            yield address


def _names_nobody(address: str, known: Sequence[str]) -> bool:
    """As j***@example.com is played, or as "the one at example.com" is read."""
    name, _, domain = address.partition("@")
    return name in _NO_NAMES or (len(name) <= 2 and any(other.endswith(f"@{domain}") for other in known))


def _letters(text: str) -> str:
    return re.sub(r"\b(?:at|dot|underscore|dash|hyphen)\b|[\W_]", "", with_digits(text))
