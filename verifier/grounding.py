"""Whether each amount and email address that the agent said has a source."""

import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import product

from audio.text import identifiers, values
from audio.text.numerals import with_digits
from verifier.evidence import Check, Evidence

_NUMBER = re.compile(r"\d{1,15}(?:\.\d\d?)?")
_MOST_STATED = 200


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
    for address in (address for text in said for address in identifiers.emails(text)):
        if not (any(_letters(address) in source for source in sources) or _is_masked(address, known)):
            yield address


def _is_masked(address: str, known: Sequence[str]) -> bool:
    """As j***@example.com is played, or as "the one at example.com" is read."""
    name, _, domain = address.partition("@")
    at_domain = any(other.endswith(f"@{domain}") for other in known)
    return at_domain and (len(name) <= 2 or name in ("one", "address", "email", "you", "account"))


def _letters(text: str) -> str:
    return re.sub(r"\b(?:at|dot|underscore|dash|hyphen)\b|[\W_]", "", with_digits(text))
