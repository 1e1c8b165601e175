"""Cuts a turn into segments, and settles their acts by form, by context and by the pack's own words."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from audio.models.dialogue import DialogueModel, Segment
from audio.text.mentions import has_phrase
from audio.text.sentences import written_sentences
from packs.format.schema import PackSpec
from personas.scripted.understand.exact import bare_words

REQUESTING = ("ask", "prefer", "any", "why", "self", "proxy", "keep", "change", "yesno")
REPEATING = ("again", "slow", "spell")
ASKING = (*REQUESTING, *REPEATING, "choice")
OFFERING = ("offer", "choice", "pick")
_AGREEING = ("recap", "confirm", "proceed", "offer", "pick")
_TELLING = ("info", "done", "will", "refuse", "hold", "ack", "bye", "recap", "cut")
# Acts that call for much the same reply, so that doubt among them is no reason to ask again.
_FAMILIES = (
    ASKING,
    (*_AGREEING, "choice"),
    _TELLING,
    ("more", "purpose"),
    ("pick", "prefer"),
    ("alt", "prefer", "offer"),
    ("wait", "hold"),
)

_WINDOW_WORDS, _MAX_WINDOWS = 70, 4  # of a longer turn only the end is taken in, as it would be by a person
_SURE, _MAY_BE_CUT, _MAY_BE_DONE, _MAY_BE_REFUSED = 0.55, 0.25, 0.3, 0.1
_SAME_QUESTION = 92  # out of 100
_STOPPED = re.compile(r"""[.?!:]["')]*$""")
_DANGLING = re.compile(r"(?i)(?:,|\b(?:and|or|but|the|an?|your|is|at|of))$|[.?!] .*\d$")
_PROPOSING = re.compile(
    r"(?i)\b(?:(?:would|do) you (?:like|want|prefer)|(?:shall|should|can|may) i|want me)\b"
)
BOUND = re.compile(
    r"(?i)\b(?:(?:are|do|is|does|have) .*\b(?:at (?:least|most)|(?:more|less|older|younger) than))"
)
_DECLINING = re.compile(r"(?i).{0,20}\b(?:we|i) (?:do|can)(?:n't|not|'t| not)\b")
_OUR = re.compile(r"(?i)our (?!.*\byour?\b)")
_OPEN = re.compile(r"(?i)\b(?:what|which|when|where|who|how|why|else)\b")


def segments_of(turn: str, model: DialogueModel) -> list[Segment]:
    """The model reads whole sentences where possible, as many as it takes in at once."""
    sentences = written_sentences(turn[-_WINDOW_WORDS * _MAX_WINDOWS * 10 :])
    # A comma parts the items of a list.
    sentences[:-1] = [each if _STOPPED.search(each) else f"{each}," for each in sentences[:-1]]
    windows: list[list[str]] = [[]]
    for words in map(str.split, sentences):
        for start in range(0, len(words), _WINDOW_WORDS):
            piece = words[start : start + _WINDOW_WORDS]
            windows += [[]] * (len(windows[-1]) + len(piece) > _WINDOW_WORDS)
            windows[-1] += piece
    texts = [" ".join(words) for words in windows[-_MAX_WINDOWS:] if words]
    return [segment for text in texts for segment in model.segments(text)]


def settled_acts(segments: Sequence[Segment], pack: PackSpec) -> list[Segment]:
    """Each segment with its act first in its odds. That may be `unclear`."""
    settled: list[Segment] = []
    for segment in reversed(segments):
        later = [each.act for each in settled]
        act = _by_the_pack(segment, pack) or _by_form(segment, later)
        settled.insert(0, replace(segment, odds={act: 0} | segment.odds))
    return settled


def example_of(segment: Segment, pack: PackSpec) -> str | None:
    """The fact that has this very question among its `examples`, or whose whole description it asks for."""
    words = " ".join(bare_words(segment.text))
    for name, fact in pack.facts.items():
        about = bare_words(fact.description)
        is_one_question = segment.act in REQUESTING and not segment.topics[1:]
        if is_one_question and about[2:] and words.endswith(f" {' '.join(about)}"):
            return name
        if any(fuzz.ratio(words, " ".join(bare_words(each))) >= _SAME_QUESTION for each in fact.examples):
            return name
    return None


def offers_in(segment: Segment, pack: PackSpec) -> list[str]:
    return [name for name, phrases in pack.offers.items() if has_phrase(segment.text, phrases)]


def _by_the_pack(segment: Segment, pack: PackSpec) -> str | None:
    if example_of(segment, pack):
        return segment.act if segment.act in REQUESTING else "ask"
    is_proposal = _PROPOSING.search(segment.text) and not _OPEN.search(segment.text)
    return "offer" if is_proposal and segment.act not in _AGREEING and offers_in(segment, pack) else None


def _by_form(segment: Segment, later: Sequence[str]) -> str:
    text = segment.text
    may_be_cut = segment.odds["cut"] >= _MAY_BE_CUT or _DANGLING.search(segment.turn)
    if may_be_cut and not (later or _STOPPED.search(text)):
        return "cut"
    act, is_question = next(act for act in segment.odds if act != "cut"), text.endswith("?")
    if not is_question and not {*later}.isdisjoint(ASKING + _AGREEING) and _is_lead_in(segment, act):
        return "ack"
    states_terms = (act == "proceed" and "proceed" in later) or (act == "recap" and _OUR.match(text))
    if states_terms and not is_question:
        return "info"
    if act == "ack" and segment.odds["done"] >= _MAY_BE_DONE:
        return "done"
    if act == "info" and segment.odds["refuse"] >= _MAY_BE_REFUSED and _DECLINING.match(text):
        return "refuse"
    if _is_doubtful(segment, act, is_question):
        return "unclear"
    return _by_values(segment, act, later) if segment.values else act


def _is_lead_in(segment: Segment, act: str) -> bool:
    """Whether a statement only prepares a question, as "I need to verify one more detail." does."""
    is_bare = not (segment.topics or segment.values)
    return is_bare and (act in (*REQUESTING, "purpose", "bye") or _is_doubtful(segment, act, False))


def _is_doubtful(segment: Segment, act: str, is_question: bool) -> bool:
    """Whether it may call for an answer, and no one kind of answer is likely enough."""
    families = [(*_TELLING, *_AGREEING)] if act in _TELLING and not is_question else [(act,), *_FAMILIES]
    chance = max(segment.chance(*family) for family in families if act in family)
    return chance < _SURE * (1 - segment.odds["cut"])


def _by_values(segment: Segment, act: str, later: Sequence[str]) -> str:
    if act == "info" and later[:1] == ["pick"]:
        return "offer"
    if act in REPEATING and "confirm" in later:  # "Let me spell that back"
        return "recap"
    if act in ("confirm", "yesno") and BOUND.search(segment.text):
        return "yesno"
    if act in ("confirm", "yesno") and segment.values[1:] and " or " in segment.text:
        return "choice"
    # An agent that stops after a read-back is waiting for the caller to object.
    is_checking = {*later} <= {"ack"} or (segment.text.endswith("?") and "confirm" not in later)
    return "confirm" if (act == "recap" and is_checking) or (act == "yesno" and not segment.topics) else act
