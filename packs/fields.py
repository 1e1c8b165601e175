"""The types that Tickline's formats are made of."""

from collections.abc import Callable
from datetime import date, time
from decimal import Decimal, InvalidOperation
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, JsonValue, model_validator

AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)

Side = Literal["caller", "agent"]
Kind = Literal["text", "name", "digits", "code", "email", "address", "date", "time", "money"]
Quantity = Literal["date", "time", "money"]
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w-]*$", max_length=64)]
Phrases = tuple[Annotated[str, Field(pattern=r"\w")], ...]
Row = dict[str, JsonValue]


def _clock_time(text: str) -> time:
    return time.fromisoformat(text.zfill(5))  # 9:30 as well as 09:30


def _amount(text: str) -> Decimal:
    if not abs(amount := Decimal(text)) < 10**15:  # which NaN is not either
        raise ValueError
    return amount


_PARSERS: dict[str, Callable[[str], date | time | Decimal]] = {
    "date": date.fromisoformat,
    "time": _clock_time,
    "money": _amount,
}
_EXAMPLES = {"date": "2027-03-01", "time": "14:30", "money": "29.99"}


def typed(kind: str, text: str) -> date | time | Decimal | str:
    try:
        return _PARSERS.get(kind, str)(text)
    except (ValueError, InvalidOperation):
        raise ValueError(f"'{text}' is not a {kind} such as {_EXAMPLES[kind]}") from None


def reads_version(supported: int) -> AfterValidator:
    def check(version: int) -> int:
        if version != supported:
            raise ValueError(f"this release reads version {supported}; a later one needs a newer Tickline")
        return version

    return AfterValidator(check)


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _left_empty(cls, given: object) -> object:
        """A list, mapping or text with all of its lines commented out reads as null."""
        if not isinstance(given, dict):
            return given
        empty = [
            name
            for name, field in cls.model_fields.items()
            if field.default in ("", (), {}) or isinstance(field.default, Strict)
        ]
        return {key: value for key, value in given.items() if value is not None or key not in empty}
