"""The JSON in which a model gives its acts. It is derived from personas/acts.py, and so follows that."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import MISSING, fields, is_dataclass
from datetime import time
from functools import reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model

from engine.llm.json_fields import Json
from personas import acts

_QUOTING = (acts.ReadBack, acts.Option, acts.Slot, acts.Tell)  # each also gives the `words` of its value
# JSON Schema's own `time` has a time zone.
_Clock = Annotated[str, Field(pattern="^([01][0-9]|2[0-3]):[0-5][0-9]$"), AfterValidator(time.fromisoformat)]
_TYPES: dict[type[BaseModel], Any] = {}  # the dataclass behind each shape


def _for_strict_mode(schema: Json) -> None:
    """A model that is not held to the schema may still leave out a field that has a default."""
    schema["required"] = list(schema["properties"])
    for field in schema["properties"].values():
        field.pop("default", None)
        field.pop("title", None)


class _Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, json_schema_extra=_for_strict_mode)


def _in_json(hint: Any) -> Any:
    if is_dataclass(hint):
        return _shape(hint)
    if get_origin(hint) in (Union, UnionType):
        return reduce(or_, map(_in_json, get_args(hint)))
    if get_origin(hint) is tuple:
        return tuple[_in_json(get_args(hint)[0]), ...]  # type: ignore[misc]
    return _Clock if hint is time else hint


def _shape(kind: Any) -> type[BaseModel]:
    own: dict[str, Any] = {"act": (Literal[kind.__name__], ...)} if kind in get_args(acts.Act) else {}
    own |= {"words": (tuple[str, ...], ...)} if kind in _QUOTING else {}
    own |= {f.name: (_in_json(f.type), ... if f.default is MISSING else f.default) for f in fields(kind)}
    shape = create_model(kind.__name__, __base__=_Shape, **own)
    _TYPES[shape] = kind
    return shape


class Answer(_Shape):
    acts: tuple[_in_json(acts.Act), ...]  # type: ignore[valid-type]


def definitions() -> str:
    """The source of the acts, whose docstrings and comments say what each field means."""
    aliases = (
        f"{name} = Literal{list(get_args(hint))}"
        for name, hint in vars(acts).items()
        if get_origin(hint) is Literal
    )
    kinds = dict.fromkeys([*_TYPES.values(), acts.Situation])
    return "\n".join([*aliases, "", *(inspect.getsource(kind).partition("\n")[2] for kind in kinds)])


def as_acts(part: Any, verified: Callable[[Any, Sequence[str]], object]) -> Any:
    """A part of an answer as dataclasses. Each that quotes is replaced by `verified` of it and its words."""
    if isinstance(part, tuple):
        return tuple(as_acts(each, verified) for each in part)
    if (kind := _TYPES.get(type(part))) is None:
        return part
    made = kind(**{field.name: as_acts(getattr(part, field.name), verified) for field in fields(kind)})
    return verified(made, part.words) if kind in _QUOTING else made
