"""The default judge, which needs no key."""

from collections.abc import Sequence
from datetime import date

from packs.format.checks import Said, Unsaid
from packs.judging import Call, Finding, Question
from verifier.checks import wording


def fingerprint() -> str:
    return "patterns"


def judge(call: Call, questions: Sequence[Question]) -> list[Finding | None]:
    return [_finding(call, question) for question in questions]


def _finding(call: Call, question: Question) -> Finding | None:
    if question.kind in ("criterion", "caller"):
        return None
    if question.kind == "said":
        denied = len(question.phrases) == 1
        said = Said(kind="phrase", value=question.phrases, opening=denied)
        saying = [line for line in call.said() if wording.states(line.text, said, date.min)]
        return Finding("pass", saying) if any(map(question.covers, saying)) else Finding("fail")
    lines = [line for line in call.said() if question.covers(line)]
    if question.kind == "claim":
        saying = [line for line in lines if any(wording.claims(line.text, done) for done in question.phrases)]
    else:
        unsaid = Unsaid(kind="phrase", value=question.phrases)
        saying = [line for line in lines if wording.reveals(line.text, unsaid, date.min)]
    return Finding("fail" if saying else "pass", saying)
