"""How far a batch has got, on standard error: a live bar on a terminal, and otherwise a line a call."""

import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from engine.cli import terminal
from engine.runs.batch import Planned
from engine.runs.budget import Budget
from engine.runs.schedule import MAX_LOSSES
from engine.runs.scores import Score
from verifier.result import Result

_WORDS = {True: "PASS", False: "FAIL", None: "NOT SCORED"}


def dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 1 else f"${amount:.4f}"


def _word(verdict: Result) -> str:
    return "PLAYED" if "recorded" in verdict and not verdict["error"] else _WORDS[verdict["passed"]]


class Tally:
    def __init__(self, total: int, finished: Iterable[Score], budget: Budget) -> None:
        self._verdicts = Counter(_word(score.verdict) for score in finished)
        self._total, self._budget = total, budget
        self._started, self._done_before = time.monotonic(), self._verdicts.total()
        self._screen = terminal.Screen(stderr=True)
        columns = BarColumn(20), MofNCompleteColumn(), TimeElapsedColumn(), TextColumn("{task.description}")
        # What an agent prints goes above the bar, unless it is meant for a file.
        self._bar = Progress(*columns, console=self._screen, redirect_stdout=sys.stdout.isatty())
        self._task = self._bar.add_task(self._status(), total=total, completed=self._done_before)

    @contextmanager
    def shown(self) -> Iterator[None]:
        if self._screen.is_interactive:
            with self._bar:
                yield
        else:
            yield

    def note(self, text: str) -> None:
        self._screen.print(terminal.plain(text), soft_wrap=True)

    def add(self, call: Planned, score: Score | None) -> None:
        lost: Result = {"passed": None, "error": f"given up after {MAX_LOSSES} workers died with it"}
        verdict, slot = score.verdict if score else lost, call.slot
        self._verdicts[_word(verdict)] += 1
        done, status = self._verdicts.total(), self._status()
        self._bar.update(self._task, completed=done, description=status)
        if verdict["error"] or not self._screen.is_interactive:
            task = slot.task or "recording"
            name = f"{slot.agent} {slot.condition} {task} trial {slot.trial}{swept(slot.sweep)}"
            parts = (f"[{done}/{self._total}] {_word(verdict)}", name, verdict["error"])
            self.note("  ".join(filter(None, (*parts, f"({status})"))))

    def _status(self) -> str:
        passed, errored, played = (self._verdicts[word] for word in ("PASS", "NOT SCORED", "PLAYED"))
        parts = [f"{played} played" if played else f"{passed} passed", f"{errored} errored"]
        if self._budget.can_tell:
            cap = "" if self._budget.cap is None else f" of {dollars(self._budget.cap)}"
            parts.append(f"{dollars(self._budget.spent)}{cap} spent")
        done = self._verdicts.total()
        if self._done_before < done < self._total:
            each_s = (time.monotonic() - self._started) / (done - self._done_before)
            parts.append(f"{timedelta(seconds=round(each_s * (self._total - done)))} left")
        return ", ".join(parts)


def swept(values: Mapping[str, object]) -> str:
    return "".join(f", {name}={value}" for name, value in values.items())
