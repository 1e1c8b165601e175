"""Turns the train set of the Schema-Guided Dialogue corpus (Rastogi et al., 2020; CC BY-SA 4.0) into scenes.

The corpus labels whole turns, so a sentence's label is the set of acts that it may be.
"""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.training.scenes import Labelled, Piece, Scene, Synonyms, Target, Turn

Json = dict[str, Any]

# Left out, so that the reader can be developed on services that it has not been trained on.
DEVELOPMENT = ("Calendar_1", "Homes_1", "Music_1", "Music_2", "RentalCars_1", "RentalCars_2")

_ASKING = ("ask", "prefer", "choice", "yesno", "any")
# The acts that a sentence may be, and among them those that it may be if it holds the act's values.
_ACTS = {
    "REQUEST": (_ASKING, ("choice", "offer", "confirm")),
    "CONFIRM": (("recap", "confirm", "proceed"),) * 2,
    "OFFER": (("offer", "pick", "info"), ("offer", "info")),
    "INFORM": (("info",),) * 2,
    "INFORM_COUNT": (("info", "offer"),) * 2,
    "NOTIFY_SUCCESS": (("done",),) * 2,
    "NOTIFY_FAILURE": (("refuse",),) * 2,
    "OFFER_INTENT": (("offer", "proceed"),) * 2,
    "REQ_MORE": (("more",),) * 2,
    "GOODBYE": (("bye",),) * 2,
}
_ONLY_TELLING = ("Banks", "Calendar", "Weather")  # their "offers" are answers
_TURNS = {
    "REQUEST": 320,
    "CONFIRM": 220,
    "OFFER": 70,
    "OFFER_INTENT": 60,
}  # for each service; 30 of any other mix of acts
_KINDS = {"date": "date", "time": "time", "price|fare|rent|amount|balance": "money", "phone": "digits"}
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SENTENCE = re.compile(r"(?<=[.?!])(?<![ .][A-Z]\.)(?<!Dr\.)(?<!St\.)(?<!Mr\.)\s+")


def read_sgd(corpus: Path) -> list[Scene]:
    """A scene for each service. SGD-X gives five more wordings of each schema."""
    paths = [corpus / "train/schema.json", *sorted(corpus.glob("sgd_x/data/*/train/schema.json"))]
    schemas = zip(*(json.loads(path.read_bytes()) for path in paths), strict=True)
    scenes = {variants[0]["service_name"]: _scene(variants) for variants in schemas}
    turns: dict[tuple[str, str], dict[str, Turn]] = defaultdict(dict)
    values: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for text, frame, intent in _agent_turns(corpus):
        service, acts = frame["service"], " ".join(sorted({action["act"] for action in frame["actions"]}))
        turns[service, acts][text] = _turn(text, frame, intent)
        for action in frame["actions"]:
            for said, value in zip(action["values"], action["canonical_values"], strict=True):
                values[service, action["slot"]][value].add(said)
    chance = random.Random(0)
    for (service, acts), found in turns.items():
        scenes[service].turns += chance.sample(list(found.values()), min(len(found), _TURNS.get(acts, 30)))
    for (service, slot), wordings in values.items():
        scenes[service].synonyms += _synonyms(scenes[service], slot, wordings, chance)
    return [scene for name, scene in scenes.items() if scene.turns and name not in DEVELOPMENT]


def _scene(variants: tuple[Json, ...]) -> Scene:
    scene = Scene(variants[0]["service_name"], is_exact=False)
    for slots in zip(*(variant["slots"] for variant in variants), strict=True):
        names, wordings = (tuple(slot[key] for slot in slots) for key in ("name", "description"))
        scene.facts[names[0]] = Target(_kind(slots[0]), names, wordings)
    for intents in zip(*(variant["intents"] for variant in variants), strict=True):
        wishes = tuple(f"I want to {intent['description'].lower()}." for intent in intents)
        scene.matters |= (
            {intents[0]["name"]: Target("request", (), wishes)} if intents[0]["is_transactional"] else {}
        )
    return scene


def _kind(slot: Json) -> str:
    choices = slot["possible_values"]
    if "True" in choices:
        return "yes_no"
    if (choices and choices[0].isdecimal()) or re.search("number_of|rating", slot["name"]):
        return "number"
    return next((kind for words, kind in _KINDS.items() if re.search(words, slot["name"])), "text")


def _agent_turns(corpus: Path) -> Iterator[tuple[str, Json, str]]:
    for path in sorted(corpus.glob("train/dialogues_*.json")):
        for dialogue in json.loads(path.read_bytes()):
            for user, agent in zip(dialogue["turns"][::2], dialogue["turns"][1::2], strict=True):
                frame = agent["frames"][0]
                states = {each["service"]: each["state"] for each in user["frames"]}
                yield agent["utterance"], frame, states.get(frame["service"], {}).get("active_intent", "")


def _turn(text: str, frame: Json, intent: str) -> Turn:
    spans, is_whole = _values(text, frame)
    actions, gaps = frame["actions"], [gap for gap in _SENTENCE.finditer(text) if gap.end() < len(text)]
    gaps = [gap for gap in gaps if not any(start < gap.start() < end for start, end in spans)]
    bounds = list(
        zip([0, *(gap.end() for gap in gaps)], [*(gap.start() for gap in gaps), len(text)], strict=True)
    )
    acts = {action["act"] for action in actions}
    questions = [bound for bound in bounds if "?" in text[slice(*bound)]] or bounds
    segments, offered = [], [span[0] for span, action in spans.items() if action["act"] == "OFFER"]
    for start, end in bounds:
        own = {span: action for span, action in spans.items() if start <= span[0] < end}
        is_main = questions == [(start, end)]
        asked = actions[0]["slot"] if is_main and acts == {"REQUEST"} and not (actions[1:] or own) else ""
        link = intent if is_main and acts == {"NOTIFY_SUCCESS"} else None
        labels = _labels(acts, {action["act"] for action in own.values()}, is_main)
        if start <= min(offered, default=-1) < end and not frame["service"].startswith(_ONLY_TELLING):
            labels = ("offer",)
        pieces, has_all = _pieces(text, start, end, own), is_whole and "REQUEST" not in acts
        segments.append(Labelled(labels, pieces, link, has_all_spans=has_all, asks_for=asked))
    return tuple(segments)


def _labels(acts: set[str], with_values: set[str], is_main: bool) -> tuple[str, ...]:
    if with_values == acts:
        return tuple(sorted({label for act in acts for label in _ACTS[act][1]}))
    labels = {label for act in acts for label in _ACTS[act][0]}
    return tuple(sorted(labels if is_main or with_values else labels | {"ack", "info", "will", "bye"}))


def _values(text: str, frame: Json) -> tuple[dict[tuple[int, int], Json], bool]:
    """Each value's bounds with its action, and whether all were found. Categorical ones are not marked."""
    spans: dict[tuple[int, int], Json] = {}
    unmarked = []
    for action in frame["actions"]:
        marks = [
            (each["start"], each["exclusive_end"])
            for each in frame["slots"]
            if each["slot"] == action["slot"]
        ]
        spans |= dict.fromkeys(marks, action)
        unmarked += [
            (value, action) for value in action["values"] if not marks and action["slot"] != "intent"
        ]
    is_whole = True
    for value, action in unmarked:
        forms = [re.escape(value), *(_NUMBERS[int(value) :][:1] if value.isdecimal() else ())]
        found = [match.span() for match in re.finditer(rf"(?i)\b(?:{'|'.join(forms)})\b", text)]
        free = [span for span in found if not any(start < span[1] and span[0] < end for start, end in spans)]
        is_plain = len(free) == 1 and [other for other, _ in unmarked].count(value) == 1
        spans |= {free[0]: action} if is_plain else {}
        is_whole &= is_plain
    return spans, is_whole


def _pieces(text: str, start: int, end: int, spans: dict[tuple[int, int], Json]) -> tuple[Piece, ...]:
    pieces = []
    for first, last in sorted(spans):
        if first >= start:
            pieces += [Piece(text[start:first]), Piece(text[first:last], "value", spans[first, last]["slot"])]
            start = last
    return (*pieces, Piece(text[start:end]))


def _synonyms(
    scene: Scene, slot: str, said: dict[str, set[str]], chance: random.Random
) -> Iterator[Synonyms]:
    if slot not in scene.facts or scene.facts[slot].kind != "text" or len(said) < 2:
        return
    ordered = sorted(said)  # so that neighbours are near misses, as San Diego and San Jose are
    for index in chance.sample(range(len(ordered)), min(len(ordered), 12)):
        others = {*ordered[max(index - 1, 0) : index + 2], chance.choice(ordered)} - {ordered[index]}
        yield Synonyms(slot, ordered[index], tuple(sorted(said[ordered[index]])), tuple(sorted(others)))
