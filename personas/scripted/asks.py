"""Which facts a clause asks for: whole or in part, together or as alternatives."""

import re
from dataclasses import dataclass

from audio.text.numerals import with_digits
from personas.scripted import cues
from personas.scripted.meaning import UNKNOWN, Meanings, Mention, bare

_SURE = 0.5  # for an item of a list to count as a fact that it does not name

_DIGITS = re.compile(r"\b(first|last|final) (two|three|four|five|six|\d)\b(?: digits| numbers| characters)?")
_PARTS = {
    "": r"\b(?:full|whole|complete|entire|including)\b|\bfirst (?:name )?(?:(?:and|then) )+(?:your "
    r"|the )?(?:last"
    r"|sur|family)|\blast (?:name )?(?:and|then) (?:your )?first|\bday\b|\b(?:this|next|last|a"
    r"|per) (?:year|month)",
    "first": r"\b(?:first|given|christian) name|\bforename",
    "last": r"\b(?:last|family|second) name|\bsurname",
    "first 3": r"\barea code",
    "year": r"\byear\b",
    "month": r"\bmonth\b",
}
_GLUE = re.compile(
    r"\b(?:and|or|either|your|the|a|full|first|last|number|digits|of|on|file|next|now|then|too|again"
    r"|thanks|year)\b"
)
_OR = re.compile(r"\b(?:or|otherwise|alternatively|failing that|if not)\b")
_ITEM_BREAK = re.compile(r"(?i),|\b(?:and|or|plus|as well as|along with)\b")
# The name of a doctor, or a wife's phone, is not the caller's.
_OWNER_BEFORE = re.compile(
    r"\b(?!what's|that's|it's|who's|when's|where's|let's|there's|patient's|holder's|caller's)\w+'s (?:\w+ )?$"
)
_IN_PASSING = re.compile(r"\b(?:add|put|(?:it|that|this) (?:under|in)) your $")
_OWNER_AFTER = re.compile(
    r" (?:of (?:your|the)|for your) (?!account|record|file|appointment|booking|order|visit|call|profile"
    r"|chart|member|p(?:atient|erson)|customer)"
)


@dataclass(frozen=True)
class Want:
    fact: str
    part: str = ""  # as for Fact.stated
    spell: bool = False


Choice = tuple[tuple[Want, ...], ...]  # alternatives, any one of which will do


def named_wants(text: str, meanings: Meanings) -> Choice:
    words = core(text)
    groups: list[list[Want]] = [[]]
    shared: list[Want] = []  # what comes before an "either" goes with every alternative
    previous_end = 0
    for mention in _own(meanings.facts_in(words), words):
        between = words[previous_end : mention.start]
        if "either" in between.split():
            shared = list(groups[-1])
        elif _OR.search(between) and groups[-1]:
            groups.append(list(shared))
        groups[-1].append(want(mention.name, words))
        previous_end = mention.end
    if groups[0]:
        groups[-1] += _unnamed(text, meanings)
    elif _OR.search(words):
        groups[0] = [Want(name) for name in meanings.choices_in(words)]
    return tuple(tuple(dict.fromkeys(group)) for group in groups if group)


def want(fact: str, words: str) -> Want:
    return Want(fact, part_in(words), spell=bool(cues.SPELL.search(words)))


def is_only_facts(words: str, meanings: Meanings) -> bool:
    """As in "Date of birth, please."."""
    for mention in meanings.facts_in(words):
        words = words[: mention.start] + " " * (mention.end - mention.start) + words[mention.end :]
    return not _GLUE.sub("", words).strip()


def core(text: str) -> str:
    """The bare words of what is asked, without the reasons for asking."""
    head, *rest = re.split(
        r",(?! *(?:please|um|uh)\b)", cues.CONDITION.sub(" or ", cues.SET_ASIDE.sub("", text))
    )
    pieces = [cues.REASON.sub("", bare(piece)) for piece in rest]
    first = bare(head)
    reason = cues.REASON.search(first)
    # A reason that comes first runs into the asking, if there is no comma to end it.
    kept = first[: reason.start()] if reason and reason.start() > len("and just ") else first
    return " and ".join(filter(None, (piece.strip() for piece in (kept, *pieces))))


def part_in(words: str) -> str:
    if digits := _DIGITS.search(words):
        return f"{'first' if digits[1] == 'first' else 'last'} {with_digits(digits[2])}"
    found = [part for part, form in _PARTS.items() if re.search(form, words)]
    return found[0] if len(found) == 1 else ""


def _own(mentions: list[Mention], words: str) -> list[Mention]:
    """Without those that only qualify another, as "card" does in "the name on your card"."""
    kept: list[Mention] = []
    for mention in mentions:
        if _IN_PASSING.search(words[: mention.start]):
            continue
        previous = kept[-1] if kept else None
        between = words[previous.end : mention.start] if previous else "and"
        if previous and mention.start < previous.end:  # "what day and time" asks for two things
            kept.append(mention)
        elif (
            previous
            and _DIGITS.match(words, previous.start)
            and re.fullmatch(r"(?: digits| numbers)? (?:of|on|from)(?: \w+){0,3} ", between)
        ):
            kept[-1] = mention
        elif previous and re.fullmatch(
            r"(?: number)?(?: (?!along|together|and|or)\w+)? (?:on|off|from|of|for|with)(?: (?!and\b"
            r"|or\b)\w+){1,4} ",
            between,
        ):
            if mention.name.startswith(UNKNOWN) and re.search(r"\b(?:of|for)\b", between):
                kept[-1] = mention  # the phone number of your pharmacy
        elif (
            previous
            and between.strip() in ("", "provider", "company")
            and (previous.name.startswith(UNKNOWN) or words[mention.start : mention.end] == "card")
        ):
            continue  # the first word tells: "membership card", "pharmacy name"
        elif _OWNER_BEFORE.search(words[: mention.start]) or (
            _OWNER_AFTER.match(words, mention.end) and not _DIGITS.match(words, mention.start)
        ):
            kept.append(Mention(UNKNOWN, mention.start, mention.end))
        else:
            kept.append(mention)
    return kept


def _unnamed(text: str, meanings: Meanings) -> list[Want]:
    """In a list, such as "your name and where we can reach you", the items that name no fact."""
    items = [core(item) for item in _ITEM_BREAK.split(text)[1:6]]
    unnamed = [
        item
        for item in items
        if re.search(r"\b(?:wh(?:o|at|ere|en)|how|way|number)\b.* ", item) and not meanings.facts_in(item)
    ]
    guesses = [meanings.questions.guesses(item)[0] for item in unnamed]
    sure = [guess.label for guess in guesses if guess.score >= _SURE and guess.likeness >= _SURE]
    return [Want(label.removeprefix("fact:")) for label in sure if label.startswith("fact:")]
