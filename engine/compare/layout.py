"""A comparison as words and tables, the same for the terminal, Markdown and JUnit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.compare.comparison import Comparison, Group
from engine.compare.figures import Figure
from engine.report.setups import Value
from engine.report.wording import assignments, counted, listed, percent, points, seconds, signed_span

_MOST_FLIPS = 30
_MOST_GAPS = 10
_MOST_VALUES = 3
_GAPS = {"errored": "errored", "missing": "not placed", "unplanned": "not planned"}


class Quoted(str):
    """Text from a user's files, which must never be read as markup."""


@dataclass(frozen=True)
class Section:
    title: str
    heading: Sequence[str]
    rows: Sequence[Sequence[str]]
    subject: str = ""  # from a user's files


def headline(comparison: Comparison) -> str:
    gating = [f for group in comparison.groups for f in group.figures if f.gates]
    if comparison.outcome == "worse":
        worse = dict.fromkeys(label(figure.name) for figure in gating if figure.verdict == "worse")
        return f"WORSE: B is significantly worse than A in {' and '.join(worse)}"
    if comparison.outcome == "incomplete":
        if not comparison.pairs:
            return "INCOMPLETE: no pair was scored on both sides"
        return f"INCOMPLETE: {counted(len(comparison.gaps), 'call')} errored or never placed"
    return f"OK: B is not significantly worse than A in {' or '.join(map(label, comparison.gate.figures))}"


def sections(comparison: Comparison) -> Iterator[Section]:
    sides = [
        (name, Quoted(s.path), *map(str, (s.planned, s.scored, s.errored, s.missing, s.unplanned)))
        for name, s in (("A", comparison.a), ("B", comparison.b))
    ]
    heading = ("", "folder", "planned", "scored", *_GAPS.values())
    yield Section(f"Calls, in {counted(comparison.pairs, 'scored pair')}", heading, sides)
    if settings := [(Quoted(d.name), _values(d.a), _values(d.b)) for d in comparison.differences]:
        yield Section("What differs", ("setting", "A", "B"), settings)
    for group in comparison.groups:
        yield from _group_sections(group)
    # Of a half-finished run's many gaps, those that errored are the ones to see.
    gaps = sorted(comparison.gaps, key=lambda gap: gap.status != "errored")
    if rows := [(gap.side, _GAPS[gap.status], Quoted(gap.call)) for gap in gaps]:
        yield _shortened(Section("Left out, with their pairs", ("side", "why", "call"), rows), _MOST_GAPS)


def notes(comparison: Comparison) -> Iterator[str]:
    gate, tests = comparison.gate, [figure for group in comparison.groups for figure in group.figures]
    family = counted(comparison.tests, "test")
    if comparison.pairs and not comparison.differences:
        yield "A and B have the same settings and fingerprints."
    if any(figure.gates and is_too_small(figure, comparison) for figure in tests):
        yield (
            f"Too few tasks: with {family} at alpha {gate.alpha:g}, a result needs "
            f"{comparison.tasks_needed} tasks that all move the same way to be significant. "
            "More trials do not help."
        )
    if unmeasured := [label(name) for name in gate.figures if all(name != test.name for test in tests)]:
        yield f"No pair has anything to measure {' or '.join(unmeasured)} by, so the gate cannot judge it."
    if comparison.gaps and not gate.allow_incomplete:
        yield "Run the batch again to fill in the calls that were left out, or add --allow-incomplete."
    if tests:
        yield (
            "The task is the unit. Intervals are 95% and not corrected. "
            f"p is two-sided and Holm-corrected over {family}, and alpha is {gate.alpha:g}."
        )


def is_too_small(figure: Figure, comparison: Comparison) -> bool:
    return figure.tasks < comparison.tasks_needed and figure.verdict == "no_clear_change"


def printable(text: str) -> str:
    """On one line, and without the control characters that XML has no way to write."""
    return "".join(character if character.isprintable() else " " for character in text)


def label(name: str) -> str:
    return name.replace("_", " ")


def figure_row(figure: Figure) -> tuple[str, ...]:
    if figure.name == "latency":
        a, b, moved = seconds(figure.a), seconds(figure.b), f"{figure.difference:+z.2f} s"
        span = f"({figure.interval[0]:+z.2f} to {figure.interval[1]:+z.2f})" if figure.interval else ""
    else:
        a, b, moved = percent(figure.a), percent(figure.b), f"{points(figure.difference)} pt"
        span = signed_span(figure.interval)
    p = "<0.001" if figure.p_holm < 0.001 else f"{figure.p_holm:.3f}"
    verdict = "" if figure.verdict == "no_clear_change" else figure.verdict
    return label(figure.name) + " (gate)" * figure.gates, str(figure.tasks), a, b, moved, span, p, verdict


def _group_sections(group: Group) -> Iterator[Section]:
    subject = assignments(group.of)
    heading = ("figure", "tasks", "A", "B", "B - A", "interval", "p", "B is")
    yield Section(
        "Figures" if subject else "Figures of all pairs", heading, [*map(figure_row, group.figures)], subject
    )
    for way in ("worse", "better"):
        flips = [flip for flip in group.flipped if (flip.passes_b < flip.passes_a) == (way == "worse")]
        rows = [
            (Quoted(f.task), f"{f.passes_a}/{f.trials}", f"{f.passes_b}/{f.trials}", Quoted(f.call))
            for f in flips
        ]
        if rows:
            section = Section(f"Tasks {way} in B", ("task", "A", "B", "a failed call"), rows, subject)
            yield _shortened(section, _MOST_FLIPS)


def _shortened(section: Section, most: int) -> Section:
    """--json has them all."""
    if len(section.rows) <= most:
        return section
    title = f"{section.title} (the first {most} of {len(section.rows):,})"
    return replace(section, title=title, rows=section.rows[:most])


def _values(values: Sequence[Value]) -> Quoted:
    return Quoted(listed(values, _MOST_VALUES))
