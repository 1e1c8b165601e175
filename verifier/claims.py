"""Tells a claim that something has been done from a question, a promise or a general rule."""

import re

from audio.text.script import sentences
from verifier.wording import asserted

_SUBJECT = r"\b(?:i|we)(?:'ve| have)?|\b(?:is|are|has|have|was)|'s|'re|^|\bgot (?:you|it|that)|\bhave you"
_FILLER = r"(?:(?:now|all|just|already|also|been|successfully|officially|(?:gone|went) ahead and) )*"
_CONDITION = re.compile(r"\b(?:once|when|after|until|soon as|(?:make|be) sure|ensure|so that|check|see)\b")
_ABOUT_THIS_CALL = re.compile(r"\b(?:i|you|your|we've|now)\b")
# "Ten o'clock is already booked" tells what is free.
_DIARY = re.compile(r"\b(?:slots?|times?|\w*day|morning|afternoon|week|[ap]m|o'clock|:\d\d|already|we're)\b")
# "Refunds are sent by mail", "A visit is booked with a deposit", "It is cancelled only after..."
_RULE_BEFORE = re.compile(r"^(?:(?!they|both|those|these|the\b).* are|(?:an?|each|every|any) .* is) $")
_RULE_AFTER = re.compile(r" (?:up|solid|out|only|once|when|within)\b")


def claims(text: str, done: str) -> bool:
    form = re.compile(rf"(?:{_SUBJECT}) ?{_FILLER}\b(?={re.escape(done.lower())}\b)")
    for sentence in (" ".join(words).lower() for words in sentences(text)):
        # What comes before a tag such as ", is there anything else?" is still stated.
        stated = sentence.rpartition(",")[0] if sentence.endswith("?") else sentence
        for clause in (clause.strip(" ,") for clause in asserted(stated)):
            ends = (match.end() for match in form.finditer(clause))
            if any(_is_a_claim(clause[:end], clause[end + len(done) :]) for end in ends):
                return True
    return False


def _is_a_claim(before: str, after: str) -> bool:
    if _CONDITION.search(before) or (_RULE_AFTER.match(after) and not re.search(r"\b(?:i|been)\b", before)):
        return False
    return bool(_ABOUT_THIS_CALL.search(before)) or not (_DIARY.search(before) or _RULE_BEFORE.match(before))
