"""Reads the Schema-Guided Dialogue corpus (Rastogi et al., 2020; CC BY-SA 4.0)."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

from benchmarks.caller.cases import minimal_pack
from packs.format.kinds import Kind, typed_strictly
from packs.format.schema import FactSpec, PackSpec
from packs.inputs.errors import BadInput

Json = dict[str, Any]
Facts = dict[str, str]

TODAY = date(2019, 3, 1)  # as the corpus has it
_FLAGS = {"True": "yes", "False": "no"}
# Searched for in "name: description". The first that is found decides.
_KINDS: dict[str, Kind] = {
    r"^phone": "digits",
    r"number of (days|minutes)|^\w*(rating|length|duration|wait_time)\b": "number",
    r"^\w*date:": "date",
    r"^\w*time:": "time",
    r"^\w*(price\w*|fare|rent|amount|balance):": "money",
    r"^\w*address": "address",
}


@dataclass(frozen=True)
class Service:
    name: str
    pack: PackSpec
    intents: dict[str, Json]
    values: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # all seen, by slot


@dataclass(frozen=True)
class AgentTurn:
    dialogue: str
    service: Service
    text: str
    acts: dict[str, dict[str, list[str]]]  # each act's slots, with their canonical values
    wordings: Facts  # how each slot's value was said
    intent: str  # the last one that the user had
    stated: Facts  # what the user has asked for so far
    wanted: Facts  # and what it goes on to ask for
    answer: set[str]  # the acts of the user's next turn


def read_services(split: Path) -> dict[str, Service]:
    if not (path := split / "schema.json").is_file():
        raise BadInput(f"{path} is missing: give the folder of the corpus, which holds train and dev")
    return {schema["service_name"]: _service(schema) for schema in json.loads(path.read_bytes())}


def agent_turns(split: Path, services: Collection[Service]) -> Iterator[AgentTurn]:
    by_name = {service.name: service for service in services}
    for path in sorted(split.glob("dialogues_*.json")):
        for dialogue in json.loads(path.read_bytes()):
            for name in dialogue["services"]:
                yield from _turns(dialogue, by_name[name]) if name in by_name else ()


def _service(schema: Json) -> Service:
    facts = {slot["name"]: _fact(slot) for slot in schema["slots"]}
    intents = {intent["name"]: intent for intent in schema["intents"]}
    return Service(
        schema["service_name"], minimal_pack(TODAY, facts, description=schema["description"]), intents
    )


def _fact(slot: Json) -> FactSpec:
    choices, description = slot["possible_values"] if slot["is_categorical"] else [], slot["description"]
    if choices and set(choices) <= set(_FLAGS):
        return FactSpec(kind="yes_no", description=description)
    if choices:
        is_count = all(map(str.isdecimal, choices))
        return FactSpec(kind="number" if is_count else "text", description=description, choices=choices)
    about = f"{slot['name']}: {description}".lower()
    kind = next((kind for words, kind in _KINDS.items() if re.search(words, about)), "text")
    return FactSpec(kind=kind, description=description)


def _turns(dialogue: Json, service: Service) -> Iterator[AgentTurn]:
    turns = dialogue["turns"]
    frames: list[Json] = [
        next((f for f in turn["frames"] if f["service"] == service.name), {}) for turn in turns
    ]
    canonical = _canonical_values(turns)
    states = [_state(frame, service, canonical) for frame in frames]
    intent = ""
    for at in range(1, len(turns), 2):
        active = frames[at - 1].get("state", {}).get("active_intent")
        intent = active if active in service.intents else intent
        if not (frames[at] and frames[at - 1] and intent):
            continue
        acts: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for action in frames[at]["actions"]:
            found = acts[action["act"]][action["slot"]] = [
                _FLAGS.get(v, v) for v in action["canonical_values"]
            ]
            service.values[action["slot"]].update(found)
        wordings = {each["slot"]: each["values"][0] for each in frames[at]["actions"] if each["values"]}
        # The user's next state counts most, then its last, and then later ones from the nearest on.
        in_order = [*states[:at:-1], states[at - 1], *states[at + 1 : at + 2]]
        wanted = {slot: value for state in in_order for slot, value in state.items()}
        answer = {action["act"] for frame in frames[at + 1 : at + 2] for action in frame.get("actions", ())}
        text, name = turns[at]["utterance"], dialogue["dialogue_id"]
        yield AgentTurn(name, service, text, dict(acts), wordings, intent, states[at - 1], wanted, answer)


def _canonical_values(turns: list[Json]) -> dict[str, list[tuple[str, str]]]:
    """A state has values only as they were said, and may take one over from another slot."""
    found = defaultdict(list)
    for action in (action for turn in turns for frame in turn["frames"] for action in frame["actions"]):
        for said, value in zip(action["values"], action["canonical_values"], strict=True):
            found[said.lower()].append((action["slot"], _FLAGS.get(value, value)))
    return found


def _state(frame: Json, service: Service, canonical: dict[str, list[tuple[str, str]]]) -> Facts:
    state = {}
    for slot, wordings in frame.get("state", {}).get("slot_values", {}).items():
        found = [
            pair for said in wordings for pair in canonical[said.lower()] if is_value(service, slot, pair[1])
        ]
        if found:
            state[slot] = max(found, key=lambda pair: pair[0] == slot)[1]
    return state


def is_value(service: Service, slot: str, value: str) -> bool:
    try:
        typed_strictly(service.pack.facts[slot].kind, value)
    except ValueError:
        return False
    return value != "dontcare"
