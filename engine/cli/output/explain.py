"""What explain prints."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from engine.analysis.explain.diagnosis import Diagnosis
from engine.analysis.explain.run import CONTROL, Conclusion, Rerun
from engine.cli.output.terminal import plain, say, table
from verifier.log.schema import Header

_OUTCOMES = {
    "passed": ("PASS", "bold green"),
    "failed": ("FAIL", "bold red"),
    "errored": ("ERROR", "bold yellow"),
    "ungraded": ("NO VERDICT", "bold yellow"),
}
_LUCK = (
    "Other timing also meets the line's noise at other moments, so one pass may be luck. "
    "To be sure, sweep the setting in a batch."
)


def show_diagnosis(header: Header, diagnosis: Diagnosis, rerunning: bool) -> None:
    word, style = _OUTCOMES[diagnosis.outcome]
    say(
        f"{word}  {header.pack}/{header.task}, {header.agent}, {header.condition}" if header.task else word,
        style,
    )
    evidence = [(plain(f"  {exhibit.label}", "dim"), exhibit.text) for exhibit in diagnosis.evidence]
    if diagnosis.outcome != "failed":
        say(diagnosis.summary)
        table(evidence)
        return
    say(f"\n{diagnosis.title}, at {diagnosis.time_s:.1f} s", "bold")
    say(f"{diagnosis.summary}\n")
    table(evidence)
    say(f"\nFailed checks: {', '.join(diagnosis.failed_checks)}")
    if diagnosis.cause:
        say(f"Cause: the {diagnosis.cause}")
    say(f"What to try: {diagnosis.advice}")
    if diagnosis.rerun and not rerunning:
        say(f"  {diagnosis.rerun}")


def show_reruns(reruns: Sequence[Rerun], conclusion: Conclusion, out: Path | None) -> None:
    say("\nThe same seed again", "bold")
    table((f"  {each.name}", plain(*_OUTCOMES[each.diagnosis.outcome]), _remark(each)) for each in reruns)
    say(f"\n{conclusion.summary}", "bold")
    if {"endpointer", "latency"} & {*conclusion.change} and len(reruns) > 2:
        say(_LUCK)
    if not reruns[0].same_ticks and conclusion.change:
        say("The control did not repeat the stored call tick for tick, so chance may have had a part.")
    if cost := sum(rerun.cost_usd or 0 for rerun in reruns):
        say(f"The reruns cost ${cost:.4f}.")
    say(f"Files are in {out}" if out else "To keep the reruns, give --out.")


def show_tally(tally: Mapping[str, Any]) -> None:
    counts = tally["counts"]
    rest = ", ".join(f"{count} {name}" for name, count in counts.items() if count and name != "failed")
    scored = counts["passed"] + counts["failed"]
    say(f"{counts['failed']} of {scored} scored calls failed{f'; {rest}' if rest else ''}", "bold")
    if counts["failed"]:
        _show_shares("First critical errors", tally["types"], counts["failed"])
        _show_shares("Causes", tally["causes"], counts["failed"])
    for call in tally["calls"]:
        gist = _gist(call["type"], call["time_s"], call["cause"]) if call.get("type") else call["outcome"]
        say(f"\n{call['path']}", "dim")
        say(f"  {gist}: {call['summary']}")
        if call.get("rerun"):
            say(f"  {call['rerun']}")


def _show_shares(heading: str, counts: Mapping[str, int], total: int) -> None:
    say(f"\n{heading}", "bold")
    ranked = sorted(counts.items(), key=lambda item: -item[1])
    table((f"  {name.replace('_', ' ')}", n, f"{n / total:.0%}") for name, n in ranked if n)


def _remark(rerun: Rerun) -> str:
    found = rerun.diagnosis
    if found.outcome == "errored":
        return found.summary
    remarks = [_gist(found.type, found.time_s, found.cause)] if found.type else []
    if rerun.name == CONTROL:
        remarks.append("the same call, tick for tick" if rerun.same_ticks else "not the same call")
    return "; ".join(remarks)


def _gist(kind: str | None, time_s: float | None, cause: str | None) -> str:
    blamed = "" if kind == "unclear" else f" ({cause or 'cause unclear'})"
    return f"{str(kind).replace('_', ' ')}, at {time_s:.1f} s{blamed}"
