"""The comparison of two runs, and what a gate makes of it. docs/compare.md gives the method."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from engine.compare.calls import Call, read_side
from engine.compare.differences import Difference, differences
from engine.compare.figures import PASS_RATE, Figure, Flip, figures, flips
from engine.compare.pairing import Pair, pair_up
from engine.compare.significance import holm, tasks_needed
from engine.report.setups import Terms
from engine.runs.manifest import RUN_NAME

Outcome = Literal["not_worse", "worse", "incomplete"]


@dataclass(frozen=True)
class Gate:
    alpha: float = 0.05
    figures: Sequence[str] = (PASS_RATE,)
    allow_incomplete: bool = False


@dataclass(frozen=True)
class Side:
    path: str
    planned: int
    scored: int
    errored: int
    missing: int  # planned, and not placed
    unplanned: int  # only the other side has them


@dataclass(frozen=True)
class Group:
    of: Terms  # empty for all the pairs together
    pairs: int
    figures: list[Figure]
    flipped: list[Flip]


@dataclass(frozen=True)
class Gap:
    """A call without which its pair cannot be used."""

    side: str
    status: str  # errored, missing or unplanned
    call: str  # its folder, or if it is unplanned, the other side's


@dataclass(frozen=True)
class Comparison:
    outcome: Outcome
    gate: Gate
    a: Side
    b: Side
    pairs: int  # that were scored on both sides
    gaps: list[Gap]
    differences: list[Difference]
    tests: int
    tasks_needed: int
    groups: list[Group]


def compare(a: Path, b: Path, gate: Gate, varied: Collection[str] = ()) -> Comparison:
    pairs = pair_up(read_side(a), read_side(b))
    scored = [pair.scored for pair in pairs if pair.scored]
    # A run that holds several conditions was placed to compare them.
    differing = differences(scored, [*varied, "condition"] if _run_around(a) == _run_around(b) else varied)
    groups, gaps = _groups(pairs), _gaps(pairs)
    tests = [figure for group in groups for figure in group.figures]
    for figure, adjusted in zip(tests, holm([figure.p for figure in tests]), strict=True):
        figure.judge(adjusted, gate.alpha)
        figure.gates = figure.name in gate.figures
    outcome: Outcome = "incomplete" if not scored or (gaps and not gate.allow_incomplete) else "not_worse"
    return Comparison(
        outcome="worse" if any(test.gates and test.verdict == "worse" for test in tests) else outcome,
        gate=gate,
        a=_side(a, [pair.a for pair in pairs]),
        b=_side(b, [pair.b for pair in pairs]),
        pairs=len(scored),
        gaps=gaps,
        differences=differing,
        tests=len(tests),
        tasks_needed=tasks_needed(max(1, len(tests)), gate.alpha),
        groups=groups,
    )


def _run_around(path: Path) -> Path:
    path = path.resolve()
    return next((folder for folder in (path, *path.parents) if (folder / RUN_NAME).is_file()), path)


def _groups(pairs: Sequence[Pair]) -> list[Group]:
    """With several, all of them together come first: a small loss in each may show only there."""
    grouped = defaultdict(list)
    for pair in pairs:
        if pair.scored:
            grouped[tuple(pair.group.items())].append(pair.scored)
    groups = [Group(dict(of), len(each), figures(each), flips(each)) for of, each in grouped.items()]
    every = [pair for each in grouped.values() for pair in each]
    return [Group({}, len(every), figures(every), []), *groups] if len(groups) > 1 else groups


def _gaps(pairs: Sequence[Pair]) -> list[Gap]:
    """What only B planned, such as a new task, takes nothing from the comparison with A."""
    return [
        Gap(side, call.status if call else "unplanned", str((call or pair.a).folder))
        for pair in pairs
        if pair.a
        for side, call in (("A", pair.a), ("B", pair.b))
        if not (call and call.is_scored)
    ]


def _side(path: Path, calls: Sequence[Call | None]) -> Side:
    counts = Counter(call.status if call else "unplanned" for call in calls)
    scored, unplanned = counts["passed"] + counts["failed"], counts["unplanned"]
    return Side(str(path), len(calls) - unplanned, scored, counts["errored"], counts["missing"], unplanned)
