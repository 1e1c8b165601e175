"""What the commands print. Text from models and packs is never read as markup or control codes."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from verifier.result import Result

_VERDICTS = {True: ("PASS", "bold green"), False: ("FAIL", "bold red"), None: ("NOT SCORED", "bold yellow")}
# Each metric with its label, its unit, and the count that stands behind it.
_METRICS = {
    "response_latency_mean": ("Latency: to respond", "s", "response_total"),
    "yield_latency_mean": ("Latency: to yield", "s", "yield_total"),
    "response_rate": ("Responsiveness: turns answered", "%", "response_total"),
    "yield_rate": ("Responsiveness: barge-ins yielded to", "%", "yield_total"),
    "agent_interruption_rate": ("Interruption: turns cut into", "%", "response_total"),
    "selectivity_backchannel": ("Selectivity: backchannels ignored", "%", "backchannel_total"),
    "selectivity_vocal_tic": ("Selectivity: vocal tics ignored", "%", "vocal_tic_total"),
    "selectivity_non_directed": ("Selectivity: asides ignored", "%", "non_directed_total"),
}


class Screen(Console):
    def on_broken_pipe(self) -> None:
        """A reader that has seen enough, such as `head`, is no reason to lose the call."""
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())
        self.quiet = True


def plain(text: object, style: str = "") -> Text:
    return Text(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", str(text)), style)


def say(text: str, style: str = "") -> None:
    Screen().print(plain(text, style), soft_wrap=True)


def note(text: str) -> None:
    Screen(stderr=True).print(plain(text), soft_wrap=True)


def table(rows: Iterable[Sequence[object]], heading: Sequence[str] = ()) -> None:
    grid = Table(*heading, box=None, show_header=bool(heading), pad_edge=False)
    for row in rows:
        grid.add_row(*(cell if isinstance(cell, Text) else plain(cell) for cell in row))
    for column in grid.columns:
        column.overflow = "fold"
    if grid.rows:
        Screen().print(grid)


def show_result(result: Result) -> None:
    word, style = _VERDICTS[result["passed"]]
    say(f"\n{word}  {result['pack']}/{result['task']}, {result['end_reason']}", style)
    if result["error"]:
        say(result["error"])
    marks = {True: plain("  ok", "green"), False: plain("  FAILED", "red")}
    table((marks[check["passed"]], check["name"], check["detail"]) for check in result["checks"])
    _show_metrics(result["metrics"])


def show_pooled(pooled: Result) -> None:
    rate = f" ({pooled['pass_rate']:.1%})" if pooled["scored"] else ""
    say(f"\n{pooled['passes']} of {pooled['scored']} calls passed{rate}; {pooled['errored']} errored", "bold")
    groups = defaultdict(list)
    for call in pooled["calls"]:
        groups[f"  {call['agent']}, {call['condition']}"].append(call["passed"])
    if len(groups) > 1:
        table((name, f"{verdicts.count(True)} of {len(verdicts)}") for name, verdicts in groups.items())
    for call in pooled["calls"]:
        if not call["passed"]:
            say(f"  {_VERDICTS[call['passed']][0]}  {call['path']}: {_failures(call)}")
    _show_metrics(pooled["metrics"])


def show_progress(number: int, total: int, result: Result) -> None:
    call = f"{result['agent']} {result['condition']} {result['task']} trial {result['trial']}"
    line = f"[{number}/{total}] {_VERDICTS[result['passed']][0]}  {call}  {result['error'] or ''}"
    note(line.rstrip())


def show_files(folder: Path, duration_s: float, wall_s: float) -> None:
    say(f"\n{duration_s:.1f} s of call in {wall_s:.1f} s, {duration_s / wall_s:.1f} times real time")
    say(f"Files are in {folder}")


def _failures(call: Result) -> str:
    failed = [check["name"] for check in call["checks"] if not check["passed"]]
    return ", ".join(failed) or call["error"] or "no task to score"


def _show_metrics(metrics: dict[str, Any]) -> None:
    def figure(name: str, unit: str) -> str:
        if metrics[name] is None:
            return "-"
        return f"{metrics[name]:.2f} s" if unit == "s" else f"{metrics[name]:.0%}"

    say("")
    table(
        (label, figure(name, unit), plain(f"of {metrics['counts'][count]}", "dim"))
        for name, (label, unit, count) in _METRICS.items()
    )
