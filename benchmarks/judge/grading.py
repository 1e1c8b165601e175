"""Turns a written conversation into a log, and grades it as a call is graded."""

from collections.abc import Sequence
from datetime import date

from audio.text.sentences import sentences
from engine.judge import keyless
from packs.format.checks import Checks
from packs.format.database import TableChange
from packs.format.kinds import Side
from verifier.checks import reward
from verifier.checks.dry_run import bare_header
from verifier.checks.evidence import Check
from verifier.checks.judging import judged
from verifier.checks.rubric import briefed_in
from verifier.log.schema import Closing, Log, Rubric, Speaking, Tick, ToolUse

Step = tuple[Side, str] | ToolUse


def log_of(steps: Sequence[Step], checks: Checks, wrote: bool, prompt: str = "") -> Log:
    """Each step takes one tick. The database is as expected, so only speech can fail the call."""
    change = {"records": TableChange(added=({"changed": 1},))} if wrote else {}
    briefed = tuple(briefed_in(prompt.splitlines()))
    rubric = Rubric(today=date(2024, 5, 15), checks=checks, expected_change=change, briefed=briefed)
    ticks = [_tick(number, step) for number, step in enumerate(steps)]
    return Log(
        bare_header(rubric), ticks, Closing(end_reason="caller_hung_up", ticks=len(ticks), change=change)
    )


def grade(log: Log) -> tuple[str, list[Check]]:
    """ "fail", "unsure" or "pass", with the checks that make it so."""
    checks = reward.checks(judged(log, keyless.judge))
    failed, unsure = [each for each in checks if not each.passed], [each for each in checks if each.unsure]
    return "fail" if failed else "unsure" if unsure else "pass", failed or unsure


def _tick(number: int, step: Step) -> Tick:
    if isinstance(step, ToolUse):
        return Tick(t=number, events=(step,))
    side, text = step
    speaking = Speaking(utterance=number + 1, words=tuple(word for each in sentences(text) for word in each))
    return Tick.model_validate({"t": number, side: speaking})
