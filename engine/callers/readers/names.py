"""Checks that acts name only what exists, since the policy looks each name up."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import is_dataclass

from packs.inputs.errors import unknown
from personas.acts import Situation

MAX_ACTS = 100  # in one turn
_PART = re.compile(r"|year|month|(?:first|last)(?: [1-9][0-9]?)?")


def bad_names(found: Collection[object], situation: Situation) -> list[str]:
    if len(found) > MAX_ACTS:
        return [f"a turn may have {MAX_ACTS} acts at most"]
    return [
        f"{type(item).__name__}.{field}: {flaw}"
        for item in _within(found)
        for field, value in vars(item).items()
        if value is not None and (flaw := _flaw(item, field, value, situation))
    ]


def _within(items: Iterable[object]) -> Iterator[object]:
    """Each act, and each slot or option that it holds."""
    for item in items:
        if isinstance(item, tuple):
            yield from _within(item)
        elif is_dataclass(item):
            yield item
            yield from _within(vars(item).values())


def _flaw(item: object, field: str, value: object, situation: Situation) -> str:
    if field == "request" and value not in range(len(situation.requests)):
        return f"should be from 0 to {len(situation.requests) - 1}, not {value}"
    if field == "part" and not _PART.fullmatch(str(value)):
        return 'should be empty, "first", "last", "year", "month", or a count such as "last 4"'
    control = situation.pack.controls.get(getattr(item, "control", None) or "")
    if field == "action" and value and control and not control.action(str(value)):
        return unknown("action", str(value), (each.verb or each.asked_as[0] for each in control.actions))
    what, names = _names(situation).get(field, ("", ()))
    return unknown(what, str(value), names) if what and value not in names else ""


def _names(situation: Situation) -> dict[str, tuple[str, Collection[str]]]:
    """By the field that holds one: what it names, and all that it may name."""
    pack = situation.pack
    days, times = (
        [name for name in pack.facts if pack.facts[name].kind == kind] for kind in ("date", "time")
    )
    return {
        "fact": ("fact", pack.facts),
        "day_fact": ("date fact", days),
        "time_fact": ("time fact", times),
        "name": ("offer", pack.offers),
        "offer": ("offer", pack.offers),
        "control": ("control", pack.controls),
    }
