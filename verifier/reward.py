"""Whether the agent did the job, as a list of named checks."""

from verifier.actions import action_checks
from verifier.evidence import Check, Evidence
from verifier.log import Closing, Handoff, Log, Rubric
from verifier.speech import speech_checks
from verifier.state import differences


def checks(log: Log) -> list[Check]:
    """Empty for a call that cannot be graded: it has no task, or the simulation itself failed."""
    rubric = log.header.rubric
    if rubric is None or log.closing.end_reason == "error":
        return []
    evidence = Evidence.of(log, rubric)
    return [
        _completed(log.closing),
        *action_checks(evidence, [handoff.to for handoff in log.events(Handoff)]),
        _database(rubric, log.closing),
        *speech_checks(evidence),
    ]


def _completed(closing: Closing) -> Check:
    hung_up = closing.end_reason in ("agent_hung_up", "caller_hung_up")
    return Check("completed", hung_up, f"the call ended with {closing.end_reason}")


def _database(rubric: Rubric, closing: Closing) -> Check:
    if closing.change is None:
        return Check("database", False, "the log does not hold the final state")
    wrong = differences(rubric.expected_change, closing.change, rubric.ignore, rubric.checks.may_add)
    return Check("database", not wrong, "\n".join(wrong) or "the final state is as expected")
