"""The whole report as one document, from which every format is rendered: ranks, sweeps and ablations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import Any

from engine.analysis.report.calls import ReportedCall, read_calls
from engine.analysis.report.formatting import counted
from engine.analysis.report.groups import CallGroup, groups_of
from engine.analysis.report.handoffs import handoffs
from engine.analysis.report.rows import CEILING, CONVERSATIONAL_MS, counts, identity, row_of
from engine.analysis.report.setups import Terms, Value, is_of_the_test
from personas.conditions import FACTORS, parse_condition
from verifier.fields import JsonObject
from verifier.statistics import difference_interval, grouped, mean

VERSION = 1
_NAMED = 5  # damaged calls


_NOISE, _ACCENTS, _TURNS = FACTORS
_PAIRS = (f"{_NOISE}+{_ACCENTS}", f"{_NOISE}+{_TURNS}", f"{_ACCENTS}+{_TURNS}")
CONDITIONS = ("text", "clean", *FACTORS, *_PAIRS, "+".join(FACTORS), "realistic")
_GRID = [factors for size in range(len(FACTORS) + 1) for factors in combinations(FACTORS, size)]
_FACTORS = {name: parse_condition(name).factors for name in CONDITIONS if name != "text"}


@dataclass(frozen=True)
class Report:
    document: JsonObject
    groups: list[CallGroup]  # one for each row


def build_report(runs: Sequence[Path], k: int) -> Report:
    found = read_calls(runs)
    ranks = ranked(groups_of(found))
    groups = list(ranks)
    calls = [call for group in groups for call in group.calls]
    rows = [{"rank": rank} | row_of(group, k) for group, rank in ranks.items()]
    document = {
        "version": VERSION,
        "runs": list(dict.fromkeys(map(str, runs))),
        "k": k,
        "conversational_ms": CONVERSATIONAL_MS,
        **counts(calls),
        "notes": [*_on_calls(calls, len(found) - len(calls)), *_on_rows(rows)],
        "rows": rows,
        "ablations": ablations(groups),
        "sweeps": _sweeps(rows),
        "handoffs": handoffs(calls),
    }
    return Report(document, groups)


def _on_calls(calls: Sequence[ReportedCall], copies: int) -> Iterator[str]:
    damaged = [call.damage for call in calls if call.damage]
    yield from (f"Counted as errored: {damage}" for damage in damaged[:_NAMED])
    if damaged[_NAMED:]:
        yield f"Counted as errored: {counted(len(damaged) - _NAMED, 'more damaged call')}."
    if copies:
        yield f"Left out: {counted(copies, 'call')} that repeated another's seed, task, trial and every word."
    if bare := sum(call.duration_s is not None and call.setup is None for call in calls):
        yield f"Settings could not be checked for {counted(bare, 'call')} without a readable log."


def _on_rows(rows: Sequence[JsonObject]) -> Iterator[str]:
    for pack, own in grouped(rows, lambda row: row["pack"]).items():
        if names := sorted({name for row in own for name in row["settings"]}):
            yield f"Calls on {pack} are kept apart where they differ in {', '.join(names)}."
    if any(row["rank"] is None and row["scored"] and not row["ceiling"] for row in rows):
        yield "An agent has no rank if its unscored calls, or the tasks it lacks, could change its place."


def _sweeps(rows: Sequence[JsonObject]) -> list[JsonObject]:
    """Rows that differ in one swept setting and in nothing else, in the order of its values."""
    settings = dict.fromkeys(name for row in rows for name in row["sweep"])
    return [sweep for setting in settings for sweep in _along(setting, rows)]


def _along(setting: str, rows: Sequence[JsonObject]) -> Iterator[JsonObject]:
    def held(row: JsonObject) -> JsonObject:
        return {name: value for name, value in (row["sweep"] | row["settings"]).items() if name != setting}

    swept = (row for row in rows if setting in row["sweep"])
    series = grouped(swept, lambda row: (row["pack"], row["agent"], row["condition"], *held(row).items()))
    for first, *others in series.values():
        if others:
            points = sorted([first, *others], key=lambda row: value_order(row["sweep"][setting]))
            yield {
                "setting": setting,
                **{name: first[name] for name in ("pack", "agent", "condition")},
                "settings": held(first),
                "points": [{"value": row["sweep"][setting]} | _figures(row) for row in points],
            }


def _figures(row: JsonObject) -> JsonObject:
    shared = ("pack", "agent", "condition", "sweep", "settings", "rank", "ceiling")
    return {name: value for name, value in row.items() if name not in shared}


def ablations(groups: Sequence[CallGroup]) -> list[JsonObject]:
    """What each condition costs an agent. Every difference is paired by task, and is positive for a loss."""
    known = (group for group in groups if group.condition in CONDITIONS and group.rates)
    entrants = grouped(known, lambda group: (group.pack, group.agent, *group.terms.items()))
    return [table for table in map(_ablation, entrants.values()) if table["costs"] or table["text_to_voice"]]


def _ablation(groups: Sequence[CallGroup]) -> JsonObject:
    text = [group for group in groups if group.condition == "text"]
    voiced = {group: _FACTORS[str(group.condition)] for group in groups if group not in text}
    grid = {factors: group for group, factors in voiced.items()}
    costs = [
        {"condition": group.condition} | _loss([grid[()]], [group])
        for group, factors in voiced.items()
        if factors and () in grid
    ]
    effects = [
        {"factor": factor}
        | _loss([grid[f] for f in _GRID if factor not in f], [grid[f] for f in _GRID if factor in f])
        for factor in FACTORS
        if len(grid) == len(_GRID)
    ]
    gaps = [
        {"condition": grid[factors].condition} | _loss(text, [grid[factors]])
        for factors in ((), FACTORS)
        if text and factors in grid
    ]
    entrant = {name: value for name, value in identity(groups[0]).items() if name != "condition"}
    return entrant | {"costs": costs, "main_effects": effects, "text_to_voice": gaps}


def _loss(before: Sequence[CallGroup], after: Sequence[CallGroup]) -> JsonObject:
    """The loss and both rates cover only the tasks that every group scored, so that they add up."""
    both = [*before, *after]
    tasks = [task for task in before[0].rates if all(task in group.rates for group in both)]
    old, new = ([fmean(group.rates[task] for group in side) for task in tasks] for side in (before, after))
    losses = [a - b for a, b in zip(old, new, strict=True)]
    return {
        "from": mean(old),
        "to": mean(new),
        "value": mean(losses),
        "interval": difference_interval(losses),
        "tasks": len(tasks),
        "complete": all(counts(group.calls)["complete"] for group in both),
    }


def ranked(groups: Sequence[CallGroup]) -> dict[CallGroup, int | None]:
    """Ranks in display order. Agents compete only on one pack and condition, against the same callers."""
    ranks: dict[CallGroup, int | None] = {}
    boards = grouped(groups, lambda group: (group.pack, group.condition, frozenset(_test(group).items())))
    for board in boards.values():
        ranks |= _ranks(board)
    return {group: ranks[group] for group in sorted(groups, key=lambda group: _place(group, ranks[group]))}


def value_order(value: Value) -> tuple[float, float, str]:
    """Numbers by their size, before anything else."""
    return (0, value, "") if isinstance(value, int | float) else (1, 0, str(value))


def _ranks(board: Sequence[CallGroup]) -> dict[CallGroup, int | None]:
    """An agent ranks below those that would be ahead whatever the outcome of the unscored calls.

    An agent whose own unscored calls could change its place has no rank. Equal scores share a rank.
    """
    agents = [group for group in board if group.agent != CEILING and group.rates]
    tasks = {task for group in agents for task in group.tasks}
    ranges = {group: [round(end, 12) for end in group.pass_range(tasks) or (0, 1)] for group in agents}
    ranks: dict[CallGroup, int | None] = dict.fromkeys(board)
    for group, (low, high) in ranges.items():
        others = [ends for other, ends in ranges.items() if other is not group]
        if low == high or all(least > high or most < low for least, most in others):
            ranks[group] = 1 + sum(least > high for least, _ in others)
    return ranks


def _test(group: CallGroup) -> Terms:
    """The retriever is part of the agent, except `gold`, which supplies the documents and eases the test."""
    terms = {name: value for name, value in group.terms.items() if is_of_the_test(name)}
    return (
        terms | {"knowledge.retriever": "gold"} if group.terms.get("knowledge.retriever") == "gold" else terms
    )


def _place(group: CallGroup, rank: int | None) -> tuple[Any, ...]:
    known = CONDITIONS.index(group.condition) if group.condition in CONDITIONS else len(CONDITIONS)
    board = (group.pack is None, group.pack or "", known, group.condition or "", _order(_test(group)))
    return *board, group.agent != CEILING, rank is None, rank or 0, group.agent or "", _order(group.terms)


def _order(terms: Terms) -> list[Any]:
    return [(name, value_order(terms[name])) for name in sorted(terms)]
