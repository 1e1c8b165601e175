"""result.json, and the score of many calls. Both come from logs and nothing else."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from verifier import metrics, reward
from verifier.log import Log, ToolUse, Trouble
from verifier.transcript import transcript

VERSION = 1

Result = dict[str, Any]

_IDENTITY = ("pack", "task", "trial", "agent", "persona", "condition", "seed")
_VERDICT = ("passed", "end_reason", "error", "checks")


def result(log: Log) -> Result:
    return _assess(log)[0]


def score(logs: Iterable[tuple[str, Log]]) -> Result:
    """Pools named logs, holding one in memory at a time."""
    calls: list[Result] = []
    observed = []
    for path, log in logs:
        whole, observations = _assess(log)
        calls.append({"path": path} | {key: whole[key] for key in (*_IDENTITY, *_VERDICT)})
        observed.append(observations)
    verdicts = [call["passed"] for call in calls if call["passed"] is not None]
    return {
        "version": VERSION,
        "scored": len(verdicts),
        "errored": sum(call["end_reason"] == "error" for call in calls),
        "passes": sum(verdicts),
        "pass_rate": sum(verdicts) / len(verdicts) if verdicts else None,
        "metrics": metrics.metrics(observed),
        "calls": calls,
    }


def _assess(log: Log) -> tuple[Result, list[metrics.Observation]]:
    lines = transcript(log)
    checks = reward.checks(log, lines)
    observations = metrics.observe(metrics.timeline(log, lines))
    return {
        "version": VERSION,
        **{key: getattr(log.header, key) for key in _IDENTITY},
        "passed": all(check.passed for check in checks) if checks else None,
        "end_reason": log.closing.end_reason,
        "error": log.closing.error,
        "duration_s": log.seconds(len(log.ticks)),
        "checks": [asdict(check) for check in checks],
        "transcript": [
            {
                "speaker": line.side,
                "kind": line.kind,
                "start_s": log.seconds(line.start),
                "end_s": log.seconds(line.end),
                "text": line.text,
                "heard": " ".join(line.heard).strip() if line.heard else None,
                "cut": line.cut,
            }
            for line in lines
        ],
        "tool_calls": [
            {"name": use.name, "arguments": use.arguments, "ok": use.ok, "side": use.side}
            for use in log.events(ToolUse)
        ],
        "caller_troubles": [trouble.text for trouble in log.events(Trouble)],
        "metrics": metrics.metrics([observations]),
    }, observations
