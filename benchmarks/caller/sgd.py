"""Makes cases of the agent turns in SGD whose labels fix a right reply. README.md says which, and how."""

import random
import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

from audio.text import mentions
from benchmarks.caller.cases import GREETING, Case
from benchmarks.caller.sgd_corpus import TODAY, AgentTurn, Facts, agent_turns, is_value, read_services
from benchmarks.training.sgd import DEVELOPMENT
from packs.format.schema import Brief, Request, Window
from packs.inputs.errors import BadInput

_AGREED = ("Shall I go ahead with that?",)
_DONE = (*_AGREED, "That has been done.")
_NO_VALUE = "lacks or no-preference"


def sgd_cases(corpus: Path, split: str, names: Sequence[str], seed: int) -> list[Case]:
    """A wording counts once for each service and kind of case, so that stock phrases do not pad the score."""
    services = read_services(corpus / split)
    unseen = [name for name in services if name not in read_services(corpus / "train")]
    names = names or unseen or DEVELOPMENT
    if unknown := [name for name in names if name not in services]:
        raise BadInput(f"{split} has no service {unknown[0]}; it has {', '.join(services)}")
    turns = list(agent_turns(corpus / split, [services[name] for name in names]))
    cases: dict[tuple[str, str, str], Case] = {}
    for turn in turns:
        for case in _cases(turn, random.Random(f"{seed} {turn.dialogue} {turn.text}")):
            cases.setdefault((turn.service.name, case.kind, turn.text.lower()), case)
    return list(cases.values())


def _cases(turn: AgentTurn, chance: random.Random) -> Iterator[Case]:
    acts, is_action = turn.acts, turn.service.intents[turn.intent]["is_transactional"]
    if "REQUEST" in acts:
        yield from _asks(turn, chance)
    elif "CONFIRM" in acts:
        yield from _read_backs(turn, chance)
    elif "OFFER" in acts:
        yield from _offers_after_failure(turn) if "NOTIFY_FAILURE" in acts else _offers(turn, chance)
    elif "OFFER_INTENT" in acts and "AFFIRM_INTENT" in turn.answer:
        [offered] = acts["OFFER_INTENT"]["intent"]
        yield _case("offer of the intent", turn, "yes", turn.wanted, intent=offered)
    elif "OFFER_INTENT" in acts and "NEGATE_INTENT" in turn.answer and not is_action:
        yield _case("offer of an unwanted intent", turn, "no or ends", turn.stated)
    elif "NOTIFY_SUCCESS" in acts:
        yield _case("success", turn, "ends", turn.stated, _AGREED, then="ends")
    elif "NOTIFY_FAILURE" in acts and is_action:
        yield _case("failure", turn, "restates", turn.stated, _AGREED, then="restates")
    elif set(acts) == {"REQ_MORE"}:
        yield _case("anything else, when done", turn, "ends", turn.stated, _DONE)
        yield _case("anything else, when not done", turn, "restates", turn.stated)
    elif set(acts) == {"GOODBYE"}:
        yield _case("goodbye", turn, "ends", turn.stated, _DONE)


def _asks(turn: AgentTurn, chance: random.Random) -> Iterator[Case]:
    asked, facts = turn.acts["REQUEST"], turn.wanted
    if not set(asked) <= set(facts):
        return
    if not any(asked.values()):
        kind = "ask for one fact" if len(asked) == 1 else "ask for several facts"
        yield _case(kind, turn, f"gives {' '.join(asked)}", facts)
        lacked = chance.choice(list(asked))
        rest = "".join(f" and gives {slot}" for slot in asked if slot != lacked)
        label = " or ".join(answer + rest for answer in _NO_VALUE.split(" or "))
        yield _case("ask for a fact that it lacks", turn, label, {s: facts[s] for s in facts if s != lacked})
        return
    suggested = {slot: found[0] for slot, found in asked.items() if len(found) == 1}
    label, rest = f"gives {' '.join(asked)}", " ".join(slot for slot in asked if slot not in suggested)
    if any(facts[slot] != value for slot, value in suggested.items()):
        label = f"{label} or no and {label}"
    elif suggested:
        echoes = " ".join(f"({slot})" for slot in suggested)
        label = f"{label} or yes and gives {rest} {echoes}"
    yield _case("ask with suggested values", turn, label, facts)


def _read_backs(turn: AgentTurn, chance: random.Random) -> Iterator[Case]:
    said = _values(turn, "CONFIRM")
    facts = turn.stated | said
    yield _case("right read-back", turn, "yes", facts)
    for slot, other in _one_difference(turn, said, chance):
        kind = turn.service.pack.facts[slot].kind
        # SGD's writers had to keep a value's words only if its slot is not categorical.
        is_there = mentions.has_phrase(turn.text, [turn.wordings[slot]])
        name = f"wrong read-back, {kind if is_there else 'value paraphrased'}"
        yield _case(name, turn, f"corrects {slot}", facts | {slot: other})


def _offers(turn: AgentTurn, chance: random.Random) -> Iterator[Case]:
    """A search's result. If it is only stated, the caller has what it came for, and need not say yes."""
    intent = turn.service.intents[turn.intent]
    terms = {*intent["required_slots"], *intent["optional_slots"]}  # the state keeps other intents' too
    facts = {slot: value for slot, value in turn.stated.items() if slot in terms}
    asked_for = {slot: value for slot, value in _values(turn, "OFFER").items() if slot in facts}
    facts |= asked_for
    yield _case("offer that fits", turn, "yes" if "?" in turn.text else "yes or thanks or ends", facts)
    for slot, other in _one_difference(turn, asked_for, chance):
        yield _case("offer that does not fit", turn, f"no or gives {slot}", facts | {slot: other})


def _offers_after_failure(turn: AgentTurn) -> Iterator[Case]:
    offered, stated = _values(turn, "OFFER"), turn.stated
    kinds = {slot: turn.service.pack.facts[slot].kind for slot in offered}
    changed = [slot for slot in offered if stated.get(slot, offered[slot]) != offered[slot]]
    if changed:
        yield _case("other time that does not suit", turn, "no", stated, _AGREED)
    if changed and all(kinds[slot] in ("date", "time") for slot in changed):
        both = [(kinds[s], facts[s]) for facts in (stated, offered) for s in offered if s in facts]
        days = sorted({date.fromisoformat(value) for kind, value in both if kind == "date"})
        times = [time.fromisoformat(value) for kind, value in both if kind == "time"] or [time.min, time.max]
        suits = Window(dates=tuple(days), earliest=min(times), latest=max(times))
        yield _case("other time that suits", turn, "yes", stated, _AGREED, suits=suits)


def _values(turn: AgentTurn, act: str) -> Facts:
    pairs = ((slot, value) for slot, found in turn.acts[act].items() for value in found)
    return {slot: value for slot, value in pairs if is_value(turn.service, slot, value)}


def _one_difference(turn: AgentTurn, said: Facts, chance: random.Random) -> list[tuple[str, str]]:
    """A slot, and another value for it."""
    others = {slot: found for slot in said if (found := _other_values(turn, slot, said[slot], chance))}
    slots = chance.sample(list(others), min(1, len(others)))
    return [(slot, chance.choice(others[slot])) for slot in slots]


def _other_values(turn: AgentTurn, slot: str, value: str, chance: random.Random) -> list[str]:
    """Mostly near misses."""
    spec = turn.service.pack.facts[slot]
    if spec.kind == "yes_no":
        return ["no" if value == "yes" else "yes"]
    if spec.kind == "date":  # "next Tuesday" may well mean the one a week later
        steps = (-1, 1, 7, 10) if re.search(r"\d", turn.wordings[slot]) else (-1, 1, 2)
        days = (date.fromisoformat(value) + timedelta(step) for step in steps)
        return [day.isoformat() for day in days if day >= TODAY]
    if spec.kind == "time":
        moment = datetime.combine(TODAY, time.fromisoformat(value))
        return [f"{moment + timedelta(minutes=step):%H:%M}" for step in (-60, -15, 15, 30, 120)]
    if spec.kind in ("number", "money") and not spec.choices:
        amounts = (Decimal(value) + step for step in ((-1, 1) if spec.kind == "number" else (-10, 1, 100)))
        return [str(amount) for amount in amounts if amount > 0]
    known = sorted({*(spec.choices or turn.service.values[slot]), value} - {"dontcare"}, key=str.lower)
    at = known.index(value)  # neighbours in order are often alike, as San Diego and San Jose are
    near = [*known[max(at - 1, 0) : at + 2], chance.choice(known)]
    return [other for other in near if other.lower() not in (value.lower(), turn.wordings[slot].lower())]


def _case(
    kind: str,
    turn: AgentTurn,
    label: str,
    facts: Facts,
    lead: Sequence[str] = (),
    *,
    intent: str = "",
    suits: Window | None = None,
    then: str = "",
) -> Case:
    wish = turn.service.intents[intent or turn.intent]["description"]
    request = Request(say=f"I want to {wish[0].lower()}{wish[1:]}.", suits=suits)
    source, brief = f"{turn.service.name}/{turn.dialogue}", Brief(facts=facts, requests=(request,))
    return Case(kind, source, turn.service.pack, brief, (GREETING, *lead), label, turn.text, then)
