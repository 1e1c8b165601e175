"""Whether a person's call can be voted on and counts towards task success, from its log alone."""

from typing import Literal

from verifier.checks import reward
from verifier.log.schema import Log, Wire
from verifier.log.transcript import transcript
from verifier.timeline.from_log import why_too_late

AttemptOutcome = Literal["made", "failed", "dropped", "unheard"]

MIN_WORDS = 5
MIN_STAY_S = 10

_CONNECTION_FAULTS = ("connection_lost", "junk_frames")
_AGENT_LEFT = ("agent_hung_up", "tool_round_limit", "context_overflow", "model_timeout", *_CONNECTION_FAULTS)
_TASK_CHECKS = ("called:", "not_called:", "database")


def outcome(log: Log) -> AttemptOutcome:
    """Only a call that was "made" can be voted on. Any other has to be repeated."""
    if log.closing.end_reason in ("error", "connection_refused"):
        return "failed"
    if any(wire.what in _CONNECTION_FAULTS for wire in log.events(Wire, "caller")) or why_too_late(log):
        return "dropped"
    if log.closing.error and log.closing.end_reason in _CONNECTION_FAULTS:  # by a model's server
        return "failed"
    was_heard = any(tick.caller for tick in log.ticks)
    return "made" if was_heard or log.closing.end_reason in _AGENT_LEFT else "unheard"


def succeeded(log: Log) -> bool | None:
    """Every required tool call and no unintended one. None where there is no verdict."""
    checks = [check.passed for check in reward.checks(log) if check.name.startswith(_TASK_CHECKS)]
    return all(checks) if checks else None


def why_ineligible(log: Log) -> str | None:
    """None if the person attempted the scenario, and gave the agent a fair chance."""
    if succeeded(log) is None:
        return "the call has no verdict" if log.header.rubric else "the scenario has no tools"
    return None if log.closing.end_reason in _AGENT_LEFT else _persons_fault(log)


def _persons_fault(log: Log) -> str | None:
    lines, ending = transcript(log), log.closing.end_reason
    own = [line for line in lines if line.side == "caller"]
    if sum(len(line.words) for line in own) < MIN_WORDS:
        return f"the person said fewer than {MIN_WORDS} words"
    if ending == "caller_hung_up" and log.seconds(len(log.ticks) - own[0].end) < MIN_STAY_S:
        return f"the person hung up within {MIN_STAY_S} s of first speaking"
    if ending == "dead_air" and max(lines, key=lambda line: line.end).side == "agent":
        return "the person fell silent after the agent had spoken"
    return None
