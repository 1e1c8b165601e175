"""The values that an agent dictates for a step, such as a code to type in."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from audio.text import dictation, identifiers, values
from packs.format.controls import Dictated
from packs.format.schema import PackSpec
from personas.acts import Instruct

_FEWEST_DIGITS = 3


def kinds_for(step: Instruct, pack: PackSpec) -> list[Dictated]:
    control = pack.controls.get(step.control or "")
    action = control.action(step.action) if control else None
    return list(action.dictated.values()) if action else []


def with_values(step: Instruct, turns: Sequence[str], pack: PackSpec) -> Instruct:
    """Each from the latest turn that has such a value. The step is unchanged if one was never said."""
    given = [
        next(filter(None, (_value(kind, turn, pack.today) for turn in reversed(turns))), "")
        for kind in kinds_for(step, pack)
    ]
    return replace(step, values=tuple(given)) if all(given) else step


def _value(kind: Dictated, text: str, today: date) -> str | None:
    if kind == "email":
        return next(reversed(identifiers.emails(text)), None)
    if kind == "digits" or kind == "code":
        runs = values.digit_runs(text) if kind == "digits" else dictation.codes(text)
        return max((run for run in reversed(runs) if len(run) >= _FEWEST_DIGITS), key=len, default=None)
    return next(map(str, reversed(values.find(kind, text, today))), None)
