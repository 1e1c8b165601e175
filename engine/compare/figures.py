"""Each figure for A and for B, with the task as the unit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from engine.compare.calls import Call
from engine.compare.significance import permutation_p, t_interval
from engine.report.events import pooled
from engine.report.groups import grouped
from verifier.metrics import HEADLINES
from verifier.statistics import difference_interval

PASS_RATE = "pass_rate"
FIGURES = (PASS_RATE, *HEADLINES)
_LESS_IS_BETTER = ("latency", "interruption")  # and neither has an upper bound
_DIGITS = 12  # or float noise would pass for a task that moved

Pairs = Sequence[tuple[Call, Call]]


@dataclass
class Figure:
    name: str
    tasks: int  # that have it on both sides
    a: float
    b: float
    difference: float
    interval: list[float] | None
    p: float
    p_holm: float = 1.0
    verdict: str = "no_clear_change"  # or better, or worse
    gates: bool = False

    def judge(self, p_holm: float, alpha: float) -> None:
        self.p_holm = p_holm
        if p_holm <= alpha:
            self.verdict = "worse" if (self.difference > 0) == (self.name in _LESS_IS_BETTER) else "better"


@dataclass(frozen=True)
class Flip:
    """A task that one side passed more often."""

    pack: str | None
    task: str | None
    trials: int
    passes_a: int
    passes_b: int
    failed_checks: Sequence[str]  # of a call that the worse side failed and the other passed
    call: str  # that call's folder


def figures(pairs: Pairs) -> list[Figure]:
    """Those that there is anything to go on for."""
    tasks = [dict(_task_figures(each)) for each in _by_task(pairs)]
    values = {name: [task[name] for task in tasks if name in task] for name in FIGURES}
    return [_figure(name, sides) for name, sides in values.items() if sides]


def flips(pairs: Pairs) -> list[Flip]:
    found = []
    for each in _by_task(pairs):
        passes = [sum(pair[side].status == "passed" for pair in each) for side in (0, 1)]
        if passes[0] != passes[1]:
            worse = passes.index(min(passes))
            call = next(
                p[worse] for p in each if (p[worse].status, p[1 - worse].status) == ("failed", "passed")
            )
            pack, task = call.slot.pack, call.slot.task
            found.append(
                Flip(pack, task, len(each), passes[0], passes[1], call.failed_checks, str(call.folder))
            )
    return sorted(found, key=lambda flip: (flip.passes_b - flip.passes_a) / flip.trials)


def _by_task(pairs: Pairs) -> list[Pairs]:
    return list(grouped(pairs, lambda pair: (pair[0].slot.pack, pair[0].slot.task)).values())


def _task_figures(pairs: Pairs) -> Iterator[tuple[str, tuple[float, float]]]:
    left, right = zip(*pairs, strict=True)
    yield PASS_RATE, (fmean(c.status == "passed" for c in left), fmean(c.status == "passed" for c in right))
    a, b = (pooled([call.events for call in side])["metrics"] for side in (left, right))
    for name, parts in HEADLINES.items():
        # A part that only one side met, such as a barge-in, would shift that side's mean.
        if shared := [part for part in parts if a[part] is not None and b[part] is not None]:
            yield name, (fmean(a[part] for part in shared), fmean(b[part] for part in shared))


def _figure(name: str, tasks: Sequence[tuple[float, float]]) -> Figure:
    moves = [round(b - a, _DIGITS) for a, b in tasks]
    interval = t_interval(moves) if name in _LESS_IS_BETTER else difference_interval(moves)
    a, b = map(fmean, zip(*tasks, strict=True))
    return Figure(name, len(tasks), a, b, fmean(moves), interval, permutation_p(moves))
