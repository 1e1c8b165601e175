"""Asks a model for JSON of a given shape, and asks again if the reply has another."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from engine.llm.chat import Chat, Message
from engine.llm.json_fields import Json
from engine.llm.messages import inline_refs
from engine.llm.replies import Completer

Shape = TypeVar("Shape", bound=BaseModel)

ATTEMPTS = 3
_QUOTED_CHARS = 2000


def json_schema(shape: type[BaseModel]) -> Json:
    """For `response_format`. Strict mode needs a shape that forbids extra keys and has no defaults."""
    return {
        "name": shape.__name__.strip("_"),
        "strict": True,
        "schema": inline_refs(shape.model_json_schema()),
    }


def answers(
    model: Completer,
    chat: Chat,
    shape: type[Shape],
    problem_in: Callable[[Shape], str | None] = lambda _: None,
) -> Iterator[Shape]:
    """Each well-formed reply, until one has no problem or the attempts run out. There may be none."""
    for _ in range(ATTEMPTS):
        text, problem = model(chat).reply.text, "That is not a JSON object of the required shape."
        if (answer := _parsed(text, shape)) is not None:
            yield answer
            if not (problem := problem_in(answer) or ""):
                return
        # With the complaint, even a server at temperature 0 may answer otherwise.
        retry = (
            Message("assistant", text[:_QUOTED_CHARS] or "{}"),
            Message("user", f"{problem} Answer again."),
        )
        chat = replace(chat, messages=(*chat.messages, *retry))


def _parsed(text: str, shape: type[Shape]) -> Shape | None:
    """A server that ignores the schema may let its model put a code fence or a remark round the object."""
    with suppress(ValidationError):
        return shape.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    return None
