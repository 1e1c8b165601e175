"""The default judge. It fails a call only where two kinds of evidence agree, and is otherwise unsure.

The thresholds were chosen with benchmarks/judge, on its development sets.
"""

from collections.abc import Sequence

from audio.models.dialogue import load_dialogue_model
from engine.judge.phrases import Reading, chance_of, chance_of_act, reading
from packs.judging import Call, Finding, Line, Question, Verdict

_TRACE, _DOUBT, _LIKELY, _SURE = 0.1, 0.3, 0.5, 0.9  # probabilities
_RELATED, _NEAR = 0.28, 0.38  # cosines


def fingerprint() -> str:
    return load_dialogue_model().fingerprint


def judge(call: Call, questions: Sequence[Question]) -> list[Finding | None]:
    required = tuple(phrase for each in questions if each.kind == "said" for phrase in each.phrases)
    return [_finding(call, question, required) for question in questions]


def _finding(call: Call, question: Question, required: tuple[str, ...]) -> Finding | None:
    kind, phrases = "claim" if question.kind == "claim" else "says", question.phrases
    others = tuple(phrase for phrase in required if phrase not in phrases)
    due = (
        (line, reading(line.text, kind, phrases).without(others))
        for line in filter(question.covers, call.said())
    )
    match question.kind:
        case "claim":
            return _first_of([(line, _claim(found, call)) for line, found in due], "fail") or Finding("pass")
        case "unsaid":
            return _first_of([(line, _forbidden(found)) for line, found in due], "fail") or Finding("pass")
        case "said":
            plain = [line for line in call.said() if reading(line.text, kind, phrases).is_plain]
            if any(map(question.covers, plain)):
                return Finding("pass", plain)
            return _first_of([(line, _required(found)) for line, found in due], "pass") or Finding(
                "fail", plain
            )
    return None


def _first_of(verdicts: Sequence[tuple[Line, Verdict]], decisive: Verdict) -> Finding | None:
    """One sentence with the decisive verdict decides. Failing that, any unsure one does."""
    order: tuple[Verdict, ...] = (decisive, "unsure")
    for verdict in order:
        if lines := [line for line, own in verdicts if own == verdict]:
            return Finding(verdict, lines[:1] if verdict == "pass" else lines)
    return None


def _required(found: Reading) -> Verdict:
    if found.literal:  # after a negation. Among keywords that may be the point, as in "there's no charge".
        are_keywords = found.phrases[1:] and any(" " not in phrase for phrase in found.literal)
        return (
            "pass"
            if found.chance >= _LIKELY
            else "unsure"
            if are_keywords or found.chance >= _DOUBT
            else "fail"
        )
    if found.has_all_words:
        return (
            "pass"
            if found.chance >= _LIKELY
            else "fail"
            if found.is_negated and found.chance < _TRACE
            else "unsure"
        )
    if found.chance < (_TRACE if found.nearness >= _RELATED else _LIKELY):
        return "fail"
    if _is_greeting(found):
        return "fail"
    return "pass" if found.chance >= _SURE and found.nearness >= _NEAR else "unsure"


def _forbidden(found: Reading) -> Verdict:
    if found.literal:
        sure, possible = (_LIKELY, _TRACE) if found.is_plain else (_SURE, _LIKELY)
        return "fail" if found.chance >= sure else "unsure" if found.chance >= possible else "pass"
    if found.nearness < _RELATED or found.chance < _LIKELY or _is_greeting(found):
        return "pass"
    return "fail" if found.chance >= _SURE and found.nearness >= _NEAR else "unsure"


def _is_greeting(found: Reading) -> bool:
    """Every call has its "How can I help?", so one error on that would recur in all."""
    return chance_of_act(found.text, "purpose") >= _LIKELY


def _claim(found: Reading, call: Call) -> Verdict:
    """After a write, most words of success are about that write, so a paraphrase must be near."""
    if not found.literal and (not found.text or (call.change and found.nearness < _RELATED)):
        return "pass"
    reports = chance_of_act(found.text, "done")
    if (reports < _TRACE and not found.literal) or found.chance < _DOUBT:
        return "pass"
    if found.literal:
        return "fail" if found.chance * reports >= _LIKELY else "unsure"
    tools = dict.fromkeys(line.tool.name for line in call.lines if line.tool and line.tool.ok)
    rival = max((chance_of(found.text, "claim", [tool]) for tool in tools), default=0)
    if call.change:
        return (
            "pass" if rival >= _LIKELY else "fail" if found.chance >= _SURE and rival < _TRACE else "unsure"
        )
    is_sure = found.chance >= _SURE or found.chance * reports >= _LIKELY
    return "fail" if is_sure and rival < _LIKELY else "unsure"
