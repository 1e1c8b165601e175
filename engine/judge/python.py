"""The user's own function or class as the judge."""

from collections.abc import Callable, Sequence

from packs.inputs.errors import BadInput, described, users_line
from packs.inputs.guard import guarded
from packs.judging import Call, Finding, Judge, Question
from verifier.checks.judging import BadFinding


def judge_with(
    create: Callable[[], Judge], default: Judge, timeout_s: float, call: Call, questions: Sequence[Question]
) -> list[Finding | None]:
    """The questions that it answers with None go to `default`."""
    try:
        found = guarded(lambda: list(create()(call, questions)), timeout_s, "judge.timeout_s")
    except BadInput:
        raise
    except Exception as error:
        raise BadFinding(f"the judge, at {users_line(error) or 'its end'}: {described(error)}") from error
    if len(found) != len(questions) or not all(isinstance(each, Finding | None) for each in found):
        raise BadFinding(f"the judge must give a Finding or None for each of {len(questions)} questions")
    left = iter(default(call, [question for question, own in zip(questions, found, strict=True) if not own]))
    return [own or next(left) for own in found]
