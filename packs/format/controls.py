"""Dual control: what a caller can be asked to do on its own device, as pack.yaml writes it."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from packs.inputs.fields import AnyCase, Phrases, Row, Strict

Verb = Literal["look", "on", "off", "restart", "reset", "try"]
Dictated = Literal["digits", "code", "email", "date", "time", "money"]

_ASKING = {"look": "check", "on": "turn on", "off": "turn off"}
_SLOT = re.compile(r"\{(\w+)\}")


class Action(Strict):
    """One use of a caller's tool, and how it is asked for."""

    verb: Annotated[Verb, AnyCase] | None = None  # whose many wordings every caller knows
    asked_as: Phrases = ()  # further words for doing it
    tool: str
    arguments: Row = {}  # <FACT> is from the brief
    dictated: dict[str, Annotated[Dictated, AnyCase]] = {}  # arguments that the agent has to say
    example: str = ""  # the oracle's instruction, with {ARGUMENT} for each that is dictated
    answer: str = ""  # the caller's report, with {KEY} for a value in the result

    @model_validator(mode="after")
    def _can_be_asked_for(self) -> Self:
        if not (self.verb or self.asked_as):
            raise ValueError("an action needs a verb or asked_as")
        if self.example and {*_SLOT.findall(self.example)} != {*self.dictated}:
            raise ValueError("an example has {ARGUMENT} for each dictated argument, and for no other")
        return self

    def makes(self, tool: str, arguments: Row) -> bool:
        fixed = {name: value for name, value in self.arguments.items() if "<" not in str(value)}
        is_alike = tool == self.tool and arguments.keys() == {*self.arguments, *self.dictated}
        return is_alike and all(str(arguments[name]).lower() == str(fixed[name]).lower() for name in fixed)

    def instruction(self, thing: str, values: Mapping[str, str]) -> str:
        if self.example:
            return _filled(self.example, values)
        verb = self.asked_as[0] if self.verb is None else _ASKING.get(self.verb, self.verb)
        return f"Please {verb} {', '.join([thing, *values.values()])}."

    def report(self, ok: bool, result: JsonValue) -> str:
        """What the caller says that it sees."""
        if not ok:
            return f"That didn't work. {_sentence(result['error'] if isinstance(result, dict) else result)}"
        if self.answer:
            return _filled(self.answer, result if isinstance(result, dict) else {"result": result})
        if isinstance(result, str) and " " in result.strip():
            return _sentence(result)
        return f"It says {text}." if (text := _in_words(result)) else "Done."


class Control(Strict):
    """Something on the caller's side that an agent may name, such as a switch or a screen."""

    called: Phrases = Field(min_length=1)
    actions: tuple[Action, ...] = Field(min_length=1)

    def action(self, word: str) -> Action | None:
        """By its verb, or else by one of its `asked_as`."""
        by_verb = [action for action in self.actions if action.verb == word.lower()]
        by_word = [action for action in self.actions if word.lower() in map(str.lower, action.asked_as)]
        return next(iter(by_verb + by_word), None)


class SelfTest(Strict):
    """How a caller finds out for itself whether its request has been met."""

    tool: str
    arguments: Row = {}
    works_when: Phrases = Field(min_length=1)  # one of them is in the result


def all_actions(controls: Mapping[str, Control]) -> Iterator[tuple[Control, Action]]:
    return ((control, action) for control in controls.values() for action in control.actions)


def action_for(controls: Mapping[str, Control], tool: str, arguments: Row) -> tuple[Control, Action] | None:
    """The first control and action by which a caller can be asked to make this tool call."""
    return next((found for found in all_actions(controls) if found[1].makes(tool, arguments)), None)


def _filled(text: str, values: Mapping[str, JsonValue]) -> str:
    return _SLOT.sub(lambda slot: _in_words(values.get(slot[1], "nothing")), text)


def _in_words(value: JsonValue) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key.replace('_', ' ')}: {_in_words(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_in_words, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _sentence(value: JsonValue) -> str:
    text = _in_words(value).strip()
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "!", "?")))
