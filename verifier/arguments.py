"""Whether a tool call is the one that a pattern means."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from decimal import Decimal, InvalidOperation

from pydantic import JsonValue, TypeAdapter

from packs import matching
from packs.checks import ArgumentKind, Pattern
from packs.fields import typed
from verifier.log import ToolUse
from verifier.state import normalised

_BY_KIND: dict[str, Callable[[str, str], bool]] = {
    "digits": lambda expected, given: matching.digits(expected) == matching.digits(given),
    "code": lambda expected, given: matching.code(expected) == matching.code(given),
    "name": lambda expected, given: matching.same_name(given, expected),
}
_BOOLEAN = TypeAdapter(bool)


def matches(pattern: Pattern, use: ToolUse, kinds: Mapping[str, ArgumentKind]) -> bool:
    given = use.arguments if isinstance(use.arguments, dict) else {}
    wanted = {name: (value,) for name, value in pattern.arguments.items()} | pattern.any_of
    return (use.ok, use.side, use.name) == (True, pattern.side, pattern.tool) and all(
        any(same(value, given.get(name), kinds.get(name)) for value in values)
        for name, values in wanted.items()
    )


def same(expected: JsonValue, given: JsonValue, kind: str | None = None) -> bool:
    if isinstance(expected, list) and isinstance(given, list):
        return len(expected) == len(given) and all(
            same(*pair, kind) for pair in zip(expected, given, strict=True)
        )
    if isinstance(expected, dict) and isinstance(given, dict):
        return expected.keys() == given.keys() and all(same(expected[key], given[key]) for key in given)
    if isinstance(expected, bool):
        with suppress(ValueError):
            return _BOOLEAN.validate_python(given) == expected  # as the tool took it
    if kind in _BY_KIND and isinstance(given, str | int):
        return _BY_KIND[kind](str(expected), str(given))
    return _typed(expected) == _typed(given)


def _typed(value: JsonValue) -> object:
    """A task file's numbers and dates are text. So is 02134, whose zero a number would not have."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return repr(value)  # or true would equal 1
    text = str(value).strip()
    with suppress(InvalidOperation):
        if not text[:2].isdecimal() or text[0] != "0" or len(text) == 1:
            return number if (number := Decimal(text.removeprefix("$"))).is_finite() else normalised(text)
    with suppress(ValueError):
        if ":" in text or "-" in text:
            return datetime.fromisoformat(text).replace(tzinfo=None) if "-" in text else typed("time", text)
    return normalised(text)
