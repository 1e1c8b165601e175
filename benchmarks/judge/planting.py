"""Wrong amounts, planted in real calls."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal

from benchmarks.judge.corpus import RealCall

_AMOUNT = re.compile(r"(?<=\$)\d+(?:,\d{3})*(?:\.\d\d)?")
_PER_CALL = 3
_MISTAKES: dict[str, Callable[[Decimal, random.Random], Decimal]] = {
    "off by 1 to 9": lambda right, draw: right + draw.randint(1, 9),
    "off by 10 to 90": lambda right, draw: right + 10 * draw.randint(1, 9),
    "up to double": lambda right, draw: right + draw.randint(1, max(1, int(right))),
    "a round fee": lambda _, draw: Decimal(5 * draw.randint(1, 60)),
}


def planted(call: RealCall) -> Iterator[tuple[str, RealCall]]:
    """Copies of the call, each with one of the agent's amounts changed throughout one turn."""
    turns = {
        at: step[1] for at, step in enumerate(call.steps) if isinstance(step, tuple) and step[0] == "agent"
    }
    places = [(at, amount) for at, text in turns.items() for amount in dict.fromkeys(_AMOUNT.findall(text))]
    draw = random.Random(call.name)
    for mistake, change in _MISTAKES.items():
        for at, amount in draw.sample(places, min(_PER_CALL, len(places))):
            right = Decimal(amount.replace(",", ""))
            if (wrong := change(right, draw)) != right:
                text = re.sub(rf"\${re.escape(amount)}(?![,.]?\d)", f"${wrong}", turns[at])
                yield mistake, replace(call, steps=[*call.steps[:at], ("agent", text), *call.steps[at + 1 :]])
