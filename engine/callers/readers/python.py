"""The user's own function or class as the reader."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from engine.callers.readers.names import bad_names
from packs.inputs.errors import described, users_line
from packs.inputs.guard import guarded
from personas.acts import Act, Reader, Situation


class BadReading(Exception):
    """The user's reader broke, or gave what the policy cannot use. The call gets no verdict."""


class PythonReader:
    def __init__(self, create: Callable[[], Any], default: Reader, timeout_s: float) -> None:
        """`create` gives a `Reader`, or a function like its `read`. None leaves a turn to `default`."""
        # Created within the call, so that a failure costs only that call.
        self._own, self._default, self._timeout_s = cache(create), default, timeout_s

    def read(self, turn: str, situation: Situation) -> Sequence[Act]:
        own = self._own()
        try:
            found = guarded(
                partial(getattr(own, "read", own), turn, situation), self._timeout_s, "caller_llm.timeout_s"
            )
        except Exception as error:
            raise BadReading(
                f"caller.reader, at {users_line(error) or 'its call'}: {described(error)}"
            ) from error
        if found is None:
            return self._default.read(turn, situation)
        if not (isinstance(found, list | tuple) and all(isinstance(act, Act) for act in found)):
            raise BadReading("caller.reader must return a list of the acts in personas.acts, or None")
        if flaws := [*filter(None, map(_bad_type, found))] or bad_names(found, situation):
            raise BadReading(f"caller.reader gave {flaws[0]}")
        return tuple(found)


def _bad_type(act: Any) -> str:
    try:
        _adapter(act.__class__).validate_python((act,))
    except ValidationError as error:
        first = error.errors()[0]
        return f"{'.'.join(map(str, (type(act).__name__, *first['loc'][1:])))}: {first['msg']}"
    return ""


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    """Of a tuple, since pydantic takes no configuration for a dataclass itself."""
    return TypeAdapter(tuple[kind], config=ConfigDict(strict=True, revalidate_instances="always"))
