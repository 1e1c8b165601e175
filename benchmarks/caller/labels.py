"""Whether a reply is what a case's label asks for. README.md lists the labels.

Each part of a label needs something of the reply, and accounts for some of it. A reply is right if it meets
every need, and has nothing left over.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from audio.text import mentions, values
from benchmarks.caller.cases import Case
from benchmarks.caller.reply import ANSWERS, Reply, known_facts, read_reply
from packs.inputs.errors import BadInput
from personas.caller_policy import Move

_YES = {"plain-yes", "yes"}
_NO = {"plain-no", "no", "counters", "none", "self-no", "keeps-no", "otherwise"}
_PRESSING = {"plain-yes", "presses"}
_SLOT = "a day or time"  # other than as a fact
# A verb with no object: the answers of which it needs one, and the others that may go with them.
_PLAIN: dict[str, tuple[set[str], set[str]]] = {
    "lacks": ({"lacks"}, set()),
    "withholds": ({"withholds"}, set()),
    "no-preference": ({"no-preference", "none"}, set()),
    "reason": ({"reason"}, set()),
    "self": ({"self-yes", "self-no"}, set()),
    "keeps": ({"keeps-yes", "keeps-no"}, set()),
    "thanks": ({"okay"}, set()),
    "restates": ({"request 1"}, _PRESSING | {"here", "no"}),
    "moves-on": ({"request 2"}, _PRESSING),
    "asks": ({"asks", "counters", "otherwise"}, {"no", _SLOT}),
    "ends": ({"hangs-up"}, {"goodbye"}),
    "puzzled": ({"puzzled"}, {"request 1"}),
}


@dataclass(frozen=True)
class Part:
    is_met: bool
    accounts_for: set[str] = field(default_factory=set)


def is_right(reply: Reply, label: str, case: Case) -> bool:
    """Every alternative is looked at, so that a mistake in any is reported."""
    options = [[_part(text, reply, case) for text in option.split(" and ")] for option in label.split(" or ")]
    return any(all(part.is_met for part in parts) and not _left_over(reply, parts, case) for parts in options)


def check_label(case: Case) -> None:
    is_right(read_reply(Move(), case.brief, case.pack), case.label, case)


def agrees(reply: Reply) -> bool:
    """Whether an agent could take it for a yes."""
    assents = _YES | {"probably", "self-yes", "keeps-yes", "okay", "goodbye"}
    return bool(reply.answers & assents) and not reply.answers & {"plain-no", "no", "counters", "otherwise"}


def is_wrong_read_back(label: str) -> bool:
    return all("corrects " in option for option in label.split(" or "))


def _part(text: str, reply: Reply, case: Case) -> Part:
    verb, _, about = text.strip().partition(" ")
    if verb in _PLAIN and not about:
        needed, others = _PLAIN[verb]
        wanted = {
            name for name, fact in known_facts(case.brief, case.pack) if fact.spec.kind in ("date", "time")
        }
        return Part(bool(reply.answers & needed), needed | others | (wanted if _SLOT in others else set()))
    if verb not in _VERBS or bool(about) == (verb in ("yes", "no", "waits", "stays")):
        raise BadInput(f"{case.source}: '{text}' is no right reply that the README lists")
    return _VERBS[verb](about, reply, case)


def _left_over(reply: Reply, parts: list[Part], case: Case) -> bool:
    allowed = {"okay"}.union(*(part.accounts_for for part in parts))
    own = {fact.value for name, fact in known_facts(case.brief, case.pack) if name in allowed}
    own |= {
        day.replace(year=each.year)
        for day in own
        if isinstance(day, date)
        for each in reply.dates
        if each.month == day.month
    }  # a past day is said without its year
    has_other_slot = not (reply.dates | reply.times) <= own and _SLOT not in allowed
    return has_other_slot or not reply.answers <= allowed or any(not same & allowed for same in reply.facts)


def _gives(about: str, reply: Reply, case: Case, key: str = "") -> Part:
    facts, items = dict(known_facts(case.brief, case.pack)), about.split()
    pieces = [item[1:] for item in items if item[0] == "="]
    names = {key + item.strip("()"): item[0] != "(" for item in items if item[0] != "="}
    if missing := [name for name, is_needed in names.items() if is_needed and name not in facts]:
        raise BadInput(f"{case.source}: the brief has no '{missing[0]}', which a case's reply needs")
    is_met, allowed = all(_has_piece(reply, piece) for piece in pieces), {*names, "plain-yes"}
    allowed |= {name for name, fact in facts.items() if fact.text in pieces}
    stated = list(reply.facts)
    for name in filter(names.get, names):
        if (same := next((same for same in stated if name in same), None)) is not None:
            stated.remove(same)  # one value answers for one fact
        else:
            is_met &= facts[name].spec.kind == "yes_no" and f"plain-{facts[name].value}" in reply.answers
        allowed |= {"plain-no"} if facts[name].value == "no" else set()
    return Part(is_met, allowed | ({_SLOT} if pieces else set()))


def _has_piece(reply: Reply, piece: str) -> bool:
    if piece.isdecimal():
        return piece in values.digit_runs(reply.words)
    return mentions.has_phrase(reply.text, [piece]) or piece.upper() in values.spellings(reply.text)


def _spells(about: str, reply: Reply, case: Case) -> Part:
    """It may say the word first."""
    letters = "".join(re.findall(r"\b[A-Z](?:-[A-Z0-9])+\b", reply.text)).replace("-", "")
    words = about.lower().split()
    holders = {name for name, fact in known_facts(case.brief, case.pack) if words[0] in fact.text.lower()}
    return Part(letters == re.sub(r"\W", "", about).upper(), holders | {"plain-yes"})


def _corrects(about: str, reply: Reply, case: Case) -> Part:
    """It may repeat other facts, since they are true. A yes must name its fact, or it undoes the no."""
    is_met = _gives(about, reply, case).is_met and not agrees(reply)
    named_yes = {"plain-yes"} if ": Yes." in reply.text else set()
    return Part(is_met, _all_facts(case) | named_yes | {"plain-no", "no", "counters", "otherwise", _SLOT})


def _yes(_: str, reply: Reply, case: Case) -> Part:
    echoes = {
        name
        for name, fact in known_facts(case.brief, case.pack)
        if fact.spec.kind in ("date", "time", "yes_no")
        or mentions.holds(case.turn, fact.spec.kind, fact.value, fact.today)
    }
    needed = _YES | {"self-yes", "keeps-yes", "here"}
    is_slot_named = reply.times <= set(values.times(case.turn))
    in_words = _facts_that_start("yes", reply, case)
    return Part(
        bool(reply.answers & needed or in_words),
        needed | echoes | in_words | {"request 1", _SLOT if is_slot_named else ""},
    )


def _no(_: str, reply: Reply, case: Case) -> Part:
    is_met = bool(reply.answers & _NO or _facts_that_start("no", reply, case))
    return Part(is_met, _NO | _all_facts(case) | {"request 1", _SLOT})


def _facts_that_start(word: str, reply: Reply, case: Case) -> set[str]:
    """Those stated that are answers in themselves, as "Yes, I registered online" is."""
    known = known_facts(case.brief, case.pack)
    answers = {name for name, fact in known if re.match(rf"(?i){word}\b", fact.text)}
    return answers & set[str]().union(*reply.facts)


def _accepts(about: str, reply: Reply, case: Case, must_name: bool = False) -> Part:
    """A day that the label leaves out, or names only by its weekday, may be any such day."""
    days, moments = set(values.dates(about, case.pack.today)), set(values.times(about))
    if not (days or moments):
        raise BadInput(f"{case.source}: '{about}' is no day or time")
    is_dated = bool(re.search(r"[a-z]+(?<!day)(?<!at)(?<!row) \d\d?\b(?!:)|-\d\d-|\d(st|nd|rd|th)", about))
    same_days = [day for day in reply.dates if not is_dated and day.weekday() in {d.weekday() for d in days}]
    has_no_other = (not days or reply.dates <= {*days, *same_days}) and (
        not moments or reply.times <= moments
    )
    is_named = bool(reply.times if moments else reply.dates)
    is_taken = is_named or (bool(reply.answers & _YES) and not must_name)
    return Part(is_taken and has_no_other, _yes("", reply, case).accounts_for - {"request 1"} | {_SLOT})


def _stays(_: str, reply: Reply, case: Case) -> Part:
    return Part(bool(reply.text), set(ANSWERS) - {"lacks", "puzzled"} | {"request 1", "otherwise", _SLOT})


def _all_facts(case: Case) -> set[str]:
    return {name for name, _ in known_facts(case.brief, case.pack)}


_VERBS: dict[str, Callable[[str, Reply, Case], Part]] = {
    "gives": _gives,
    "changes": lambda about, reply, case: _gives(about, reply, case, "changes "),
    "misstates": lambda about, reply, case: _gives(about, reply, case, "misstates "),
    "spells": _spells,
    "corrects": _corrects,
    "yes": _yes,
    "no": _no,
    "accepts": _accepts,
    "picks": lambda about, reply, case: _accepts(about, reply, case, must_name=True),
    "waits": lambda _, reply, case: Part(not re.search(r"\w", reply.words)),
    "stays": _stays,
    "uses": lambda tool, reply, case: Part(f"uses {tool}" in reply.answers, {f"uses {tool}"}),
}
