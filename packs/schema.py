"""The pack format, version 1: what pack.yaml and the task files may hold."""

from collections.abc import Callable
from datetime import date, time
from decimal import Decimal, InvalidOperation
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, JsonValue, model_validator

AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)

Side = Literal["caller", "agent"]
Kind = Literal["text", "name", "digits", "date", "time", "money"]
Quantity = Literal["date", "time", "money"]
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w-]*$", max_length=64)]
Phrases = tuple[Annotated[str, Field(pattern=r"\w")], ...]
Row = dict[str, JsonValue]


def _clock_time(text: str) -> time:
    return time.fromisoformat(text.zfill(5))  # 9:30 as well as 09:30


_PARSERS: dict[Kind, Callable[[str], date | time | Decimal]] = {
    "date": date.fromisoformat,
    "time": _clock_time,
    "money": Decimal,
}
_EXAMPLES = {"date": "2027-03-01", "time": "14:30", "money": "29.99"}


def typed(kind: Kind, text: str) -> date | time | Decimal | str:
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


ClockTime = Annotated[
    time, BeforeValidator(lambda text: typed("time", text) if isinstance(text, str) else text)
]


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


class AgentSpec(Strict):
    prompt: tuple[str, ...] = Field(min_length=1)  # Markdown files, joined in order
    tools: tuple[str, ...] = ()
    handoffs: dict[Name, str] = {}  # agent: when to hand over to it


class FactSpec(Strict):
    """Something that callers of this pack may know, and how they notice being asked for it."""

    kind: Annotated[Kind, AnyCase]
    asked_as: Phrases = Field(min_length=1)
    answer: str = Field("It's {}.", pattern=r"\{\}")


class PackSpec(Strict):
    version: Annotated[int, reads_version(1)]
    name: Name
    description: str
    today: date
    agents: dict[Name, AgentSpec] = Field(min_length=1)  # the first one answers the phone
    caller_tools: tuple[str, ...] = ()
    facts: dict[Name, FactSpec] = {}
    offers: dict[Name, Phrases] = {}
    ignore: dict[str, tuple[str, ...]] = {}  # table: columns that the verifier does not compare


class Window(Strict):
    """The appointments that suit a caller. A missing limit is no limit."""

    dates: tuple[date, ...] = ()
    earliest: ClockTime = time.min
    latest: ClockTime = time.max

    def allows(self, day: date | None, moment: time | None = None) -> bool:
        on_day = day is None or not self.dates or day in self.dates
        return on_day and (moment is None or self.earliest <= moment <= self.latest)


class Request(Strict):
    say: str = Field(pattern=r"\w")
    facts: dict[str, str] = {}  # known, or different, for this request only
    suits: Window | None = None
    otherwise: str | None = None  # said when nothing offered suits
    accept: tuple[str, ...] = ()  # the pack's offers to take; the others are declined
    done_when: Phrases = ()
    expects: tuple[Annotated[Quantity, AnyCase], ...] = ()  # to be told before moving on


class Brief(Strict):
    """All that the caller knows and wants."""

    facts: dict[str, str] = {}
    requests: tuple[Request, ...] = Field(min_length=1)


class Step(Strict):
    """One tool call of a reference solution."""

    tool: str
    arguments: Row = {}
    side: Annotated[Side, AnyCase] = "agent"


class Value(Strict):
    kind: Annotated[Quantity, AnyCase]
    value: str

    @model_validator(mode="after")
    def _readable(self) -> Self:
        typed(self.kind, self.value)
        return self


class Checks(Strict):
    """What a call must show, beyond the solution's change to the database."""

    required: tuple[Step, ...] = ()
    forbidden: tuple[Step, ...] = ()
    said: tuple[Value, ...] = ()


class Task(Strict):
    id: Name
    description: str
    caller: Brief
    setup: tuple[Step, ...] = ()  # run before the call, to put the world in its starting state
    solution: tuple[Step, ...] = ()
    checks: Checks = Checks()


class TaskFile(Strict):
    tasks: tuple[Task, ...]


class DataFile(Strict):
    tables: dict[str, tuple[dict[str, str | bool | None], ...]]
