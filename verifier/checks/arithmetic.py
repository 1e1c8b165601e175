"""Whether an amount can be worked out from others, and how likely that is by chance."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from decimal import Decimal
from functools import cached_property, partial
from itertools import accumulate, combinations

from pydantic import JsonValue

from audio.text.numerals import with_digits

_MONTHS = 12
_MOST_PRICES = 1000
_MONEY_KEY = re.compile(
    r"(?i)price|amount|fee|cost|total|balance|fare|charge|refund|rate|dollar|pa(?:y|id)|due"
)
_FIGURE = re.compile(r"-?\d{1,15}(?:\.\d{1,20})?")
_STEPS = [step * sign for step in (1, 2, 3, 4, 5, 10, 15, 20, 30, 40) for sign in (1, -1)]

_Way = Callable[[Decimal], bool]


class Arithmetic:
    """The ways to work an amount out, from what the agent has said and what its tools gave."""

    def __init__(self, results: Sequence[JsonValue]) -> None:
        self._results = results

    def chance(
        self, value: Decimal, near: Sequence[Decimal], stated: Sequence[Decimal], text: str
    ) -> float | None:
        """The share of like amounts that the simplest way to this one gives too. None if there is no way."""
        way = next((way for way in self._ways(near, stated, _factors(text)) if way(value)), None)
        like = [value + step for step in _STEPS if value + step > 0]
        return sum(map(way, like)) / len(like) if way else None

    def _ways(
        self, near: Sequence[Decimal], stated: Sequence[Decimal], times: set[Decimal]
    ) -> Iterator[_Way]:
        yield self._totals.__contains__
        yield _in_one_step(near, times).__contains__
        yield partial(_in_two_steps, stated, set(stated), times)
        yield partial(_in_two_steps, stated, _in_one_step(stated, times), times)
        for terms in ({*stated, *self._totals}, {*stated, *self._totals, *self._prices}):
            yield partial(_in_two_steps, terms, terms, times)

    @cached_property
    def _prices(self) -> set[Decimal]:
        return set([abs(price) for result in self._results for _, price in _cells(result)][-_MOST_PRICES:])

    @cached_property
    def _totals(self) -> set[Decimal]:
        return set([total for result in self._results for total in _totals(result)][-_MOST_PRICES:])


def _factors(text: str) -> set[Decimal]:
    """What the words may multiply an amount by: a small count, a year's months or a percentage."""
    text = with_digits(text)
    counts = re.findall(r"(?<![\d$£€.:])\b[2-9]\b(?![:.,]\d)", text)
    shares = [Decimal(figure) / 100 for figure in re.findall(r"\b(\d\d?(?:\.\d{1,3})?) ?(?:%|percent)", text)]
    return {
        *map(Decimal, (2, _MONTHS, *counts)),
        *(n for share in shares for n in (share, 1 - share, 1 + share)),
    }


def _in_one_step(amounts: Sequence[Decimal], times: Collection[Decimal]) -> set[Decimal]:
    """The sum or difference of two, the sum of several in a row, or a multiple."""
    return {
        *(total for a, b in combinations(amounts, 2) for total in (a + b, abs(a - b))),
        *(total for start in range(len(amounts)) for total in accumulate(amounts[start:])),
        *(Decimal(f"{amount * n:.2f}") for amount in amounts for n in times),
    }


def _in_two_steps(
    terms: Collection[Decimal], others: set[Decimal], times: set[Decimal], value: Decimal
) -> bool:
    """Whether it is one of `terms` plus or minus one of `others`, or a multiple of that."""
    parts = {value, *(value / n for n in times if n)}
    rests = (
        abs(part - term) for part in (*parts, *(-part for part in parts)) for term in (Decimal(0), *terms)
    )
    return not others.isdisjoint(rests)


def _totals(value: JsonValue, key: str = "") -> Iterator[Decimal]:
    """The sum of each column of prices in each list, and of the prices in each record."""
    columns: dict[str, list[Decimal]] = defaultdict(list)
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _totals(item, name)
        columns[key] = [price for path, price in _cells(value, key, into_lists=False)]
    elif isinstance(value, list):
        for item in value:
            yield from _totals(item, key)
            for path, price in _cells(item, key, into_lists=False):
                columns[path].append(price)
    yield from (abs(sum(prices, Decimal(0))) for prices in columns.values() if prices[1:])


def _cells(value: JsonValue, path: str = "", into_lists: bool = True) -> Iterator[tuple[str, Decimal]]:
    """The figures that look like money, by their cents or their last two keys, as in prices.economy."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _cells(item, f"{path}.{key}", into_lists)
    elif isinstance(value, list):
        for item in value if into_lists else ():
            yield from _cells(item, path)
    elif _FIGURE.fullmatch(text := str(value)):
        keys = ".".join(path.split(".")[-2:])
        if "." in text or (_MONEY_KEY.search(keys) and not re.search(r"(?:\b|_)id$", keys)):
            yield path, Decimal(text)
