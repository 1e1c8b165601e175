"""The first critical error of a call, from its log alone. docs/guides/explain.md gives the rules."""

import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from engine.analysis.explain import confounds, endings, omissions, speech, tool_errors
from engine.analysis.explain.case import FailedCall
from engine.analysis.explain.finding import RERUN, Cause, ErrorType, Finding
from verifier.checks import reward
from verifier.log.schema import Log

_QUOTED_CHARS = 400
_BY_EAR = (
    "What a live side heard is not known, and its words here are a recogniser's. Listen to the call, and "
    "look in the agent's own logs for a mishearing, before you change its model or its prompt."
)


@dataclass(frozen=True)
class EvidenceItem:
    label: str  # such as "said", "heard", "tool call", "expected", or a check's name
    text: str


@dataclass(frozen=True)
class Diagnosis:
    """`dataclasses.asdict` makes JSON of it. Only a failed call has more than an outcome and a summary."""

    outcome: Literal["passed", "failed", "errored", "ungraded"]
    summary: str
    type: ErrorType | None = None
    time_s: float | None = None
    traced: bool | None = None  # false where the type is unclear
    evidence: tuple[EvidenceItem, ...] = ()
    advice: str | None = None
    failed_checks: tuple[str, ...] = ()
    cause: Cause | None = None  # None where the log does not show which part to change
    rerun: str | None = None  # then, the command that can

    @property
    def title(self) -> str:
        if self.type == "unclear":
            return "The cause is unclear"
        title = f"First critical error: {str(self.type).replace('_', ' ')}"
        return title if self.cause else f"{title}, cause unclear"


def diagnose(log: Log, folder: Path | None = None) -> Diagnosis:
    """`folder` is the call's, as the reader would type it."""
    if log.closing.error or log.closing.end_reason == "error":
        return Diagnosis(
            "errored", f"The call has no verdict, so no cause is named. {log.closing.error or ''}".strip()
        )
    if log.header.rubric is None:
        return Diagnosis(
            "ungraded", "The call has no task, as when it comes from a recording, so it cannot have failed."
        )
    if not (checks := reward.checks(log)):
        return Diagnosis("ungraded", "None of the task's checks could be made, so the call has no verdict.")
    if all(check.passed for check in checks):
        return Diagnosis("passed", "The call passed every check.")
    case = FailedCall(log, log.header.rubric)
    first = confounds.with_missed_documents(_first_critical(case), log)
    if ("agent" in log.header.live and first.cause == "model") or (log.header.live and first.advice == RERUN):
        first = first.without_cause(_BY_EAR)
    rerun = f"tickline explain {shell_word(folder or Path('CALL'))} --rerun"
    return Diagnosis(
        outcome="failed",
        summary=first.summary,
        type=first.type,
        time_s=log.seconds(first.tick),
        traced=first.type != "unclear",
        evidence=tuple(EvidenceItem(label, _shortened(text)) for label, text in first.details),
        advice=first.advice,
        failed_checks=tuple(check.name for check in case.failed),
        cause=first.cause,
        rerun=None if first.cause or log.header.live else rerun,
    )


def shell_word(folder: Path) -> str:
    """The folder quoted for a shell, in a form that no command can take for an option."""
    return shlex.quote(f"./{folder}" if str(folder).startswith("-") else str(folder))


def _first_critical(case: FailedCall) -> Finding:
    acts, ending = list(tool_errors.findings(case)), endings.abrupt(case)
    found = [*acts, *speech.findings(case), *filter(None, [ending])]
    # A tool call that went wrong explains what was left undone, and so does a model that stopped.
    if not acts and not (ending and (ending.type == "unresponsive" or ending.conclusive)):
        found += filter(None, [omissions.likeliest(case)])
    first = min(found, key=lambda finding: finding.tick) if found else endings.left_undone(case)
    return confounds.checked(case, first, found)


def _shortened(text: str) -> str:
    return text if len(text) <= _QUOTED_CHARS else f"{text[:_QUOTED_CHARS]}..."
