"""The `rules` reader: the dialogue model labels a turn, and parsers check its values against the brief."""

import re
from collections.abc import Iterator, Sequence

from audio.models.dialogue import DialogueModel, Segment, load_dialogue_model
from audio.text import values
from audio.text.sentences import written_sentences
from personas import acts
from personas.acts import Act, Situation, Slot
from personas.scripted.understand.instructions import InstructionReader, as_talk
from personas.scripted.understand.links import fact_linker, matter_linker
from personas.scripted.understand.matters import MatterReader, quantities
from personas.scripted.understand.questions import MANNERS, TOPICS, QuestionReader
from personas.scripted.understand.slots import paired, slots_in
from personas.scripted.understand.stated import Stated, alternatives, heard_in, settled, stated_in

_WINDOW_WORDS, _MAX_WINDOWS = 70, 4  # of a longer turn only the end is taken in, as it would be by a person
_SURE = 0.6
_EXTRA = re.compile(r"(?i)\b(?:add|also|extra|upgrade|as well)\b")
_ASKING = (*TOPICS, *MANNERS, "yesno", "choice")
_AGREEING = ("recap", "confirm", "proceed", "offer", "pick")
_OFFERING = ("offer", "choice", "pick")
_TELLING = ("info", "done", "will", "refuse", "hold", "ack", "bye", "recap", "cut")
_PLAIN: dict[str, Act] = {
    "purpose": acts.AskPurpose(),
    "alt": acts.OfferOther(),
    "hold": acts.Hold(),
    "wait": acts.Hold(asks=True),
    "more": acts.Close(),
    "bye": acts.Close(final=True),
    "chat": acts.SmallTalk("wellbeing"),
    "there": acts.SmallTalk("presence"),
    "cut": acts.Unfinished(),
}
# Acts that call for much the same reply, so that doubt among them is no reason to ask again.
_FAMILIES = (
    _ASKING,
    (*_AGREEING, "choice"),
    _TELLING,
    ("more", "purpose"),
    ("alt", "prefer", "offer"),
    ("wait", "hold"),
)


class RulesReader:
    def __init__(self) -> None:
        self._model = load_dialogue_model()
        self.fingerprint = self._model.fingerprint

    def read(self, turn: str, situation: Situation) -> Sequence[Act]:
        segments = self._segments(turn)
        talk = _Turn(self._model, list(map(as_talk, segments)), situation).read()
        if not (situation.pack.controls or situation.requests[situation.current].tries):
            return _distinct([act for each in talk for act in each])
        earlier = [segment for each in situation.earlier for segment in self._segments(each)]
        return _distinct(InstructionReader(self._model, situation, earlier).read(turn, segments, talk))

    def _segments(self, turn: str) -> list[Segment]:
        return [segment for window in _windows(turn) for segment in self._model.segments(window)]


class _Turn:
    def __init__(self, model: DialogueModel, segments: Sequence[Segment], situation: Situation) -> None:
        self._segments, self._situation = segments, situation
        self._facts, matters = fact_linker(model, situation), matter_linker(model, situation)
        self._questions = QuestionReader(self._facts, matters, situation)
        self._matters = MatterReader(matters, situation)
        self._heard = heard_in(segments, situation)
        self._day: Slot | None = None  # the last one named, which a time without a day is on

    def read(self) -> list[tuple[Act, ...]]:
        """The acts of each segment."""
        return [tuple(self._segment(segment, index)) for index, segment in enumerate(self._segments)]

    def _segment(self, segment: Segment, index: int) -> Iterator[Act]:
        earlier, later = self._segments[:index], [each.act for each in self._segments[index + 1 :]]
        if _is_lead_in(segment, later):
            return
        if _is_doubtful(segment):
            yield acts.Unclear()
            return
        slots, others = self._values(segment)
        yield from (act for act in self._in_passing(segment) if act != acts.Tell())
        act = _in_context(segment, later)
        if act in _OFFERING and (slots or others):
            yield from self._offering(segment, act, slots, others)
            return
        if act != "refuse":
            yield from self._read_backs(act, segment, [each.act for each in earlier], later, slots, others)
        yield from self._purpose(act, segment, earlier, slots)

    def _read_backs(
        self,
        act: str,
        segment: Segment,
        earlier: Sequence[str],
        later: Sequence[str],
        slots: Sequence[Slot],
        others: Sequence[Stated],
    ) -> Iterator[Act]:
        """A value is checked if the caller is to agree to it, or if it has been acted on."""
        is_asked = (
            "confirm" in (act, *later)
            or act in ("proceed", "yesno")
            or (act == "recap" and bool({"confirm", "proceed"} & {*earlier, *later}))
        )
        is_checked = is_asked or act in ("recap", "done") or (act == "info" and "done" in earlier)
        yield from filter(None, (value.read_back(is_checked) for value in others))
        if is_asked and act != "ack":  # the caller must not say yes to a value that was overlooked
            doubtful = (Stated(span, self._facts, self._situation, self._heard) for span in segment.doubtful)
            yield from filter(None, (value.suspicion() for value in doubtful))
        is_acted_on = is_checked or act in ("will", "bye", "hold")
        yield from (acts.ReadBackSlot(slot) for slot in slots if self._is_the_callers(slot, is_acted_on))

    def _purpose(
        self, act: str, segment: Segment, earlier: Sequence[Segment], slots: tuple[Slot, ...]
    ) -> Iterator[Act]:
        matters = self._matters
        if act in _PLAIN:
            yield _PLAIN[act]
        elif act == "confirm":
            yield matters.confirmation([segment, *(each for each in earlier if each.act == "recap")])
        elif act in _ASKING:
            yield from self._questions.read(segment, earlier)
        elif act in ("proceed", "offer"):
            yield matters.proposal(segment, is_offer=act == "offer")
        elif act == "pick" and not any(
            each.act in ("offer", "choice") or (each.act == "info" and each.values) for each in earlier
        ):
            yield matters.proposal(
                earlier[-1] if earlier else segment, is_offer=bool(earlier) and earlier[-1].act == "info"
            )
        elif act == "refuse":
            yield matters.refusal(segment, slots)
        elif act in ("done", "will"):
            yield matters.report(segment)
        elif act == "info":
            yield matters.information(segment)

    def _in_passing(self, segment: Segment) -> Iterator[Act]:
        """What a segment tells beside its purpose."""
        if segment.values and segment.act != "info" and (gives := quantities(segment, self._situation)):
            yield acts.Tell(
                gives if segment.act in ("done", "will", "bye") else gives[-1:] * ("money" in gives)
            )
        if segment.act in ("info", "recap", "bye") and self._matters.settles(segment):
            yield acts.Done(self._situation.current, promised=True)

    def _offering(
        self, segment: Segment, act: str, slots: tuple[Slot, ...], others: list[Stated]
    ) -> Iterator[Act]:
        options = tuple(value.option() for value in others if not values.amounts(value.span.text))
        if act == "choice":
            yield acts.Choice(alternatives(others), slots)
            yield from (
                self._questions.read(segment, ()) if segment.topics and " and " in segment.text else ()
            )
            return
        proposal = self._matters.proposal(segment, is_offer=True)
        name = proposal.name if isinstance(proposal, acts.Offer) else None
        is_unlinked = not any(option.fact for option in options) and not options[1:]
        if (
            not slots
            and (name or (proposal == acts.Offer() and (is_unlinked or _EXTRA.search(segment.text))))
            and not options[1:]
        ):
            options = ()  # its values only describe an offer or an extra
        yield from [acts.Offer(name, slots, options)] if slots or options else []
        is_question = proposal == acts.Proceed() and "?" in segment.text and not slots
        yield from [proposal] if is_question or not (slots or options) else []

    def _values(self, segment: Segment) -> tuple[tuple[Slot, ...], list[Stated]]:
        """The near days and times, and the other values."""
        stated = stated_in(
            segment, self._facts, self._situation, self._heard if segment.act not in _OFFERING else ()
        )
        timed = [slots_in(value, segment) for value in stated]
        slots = paired(
            [slot for each in timed for slot in each], segment, self._day, self._situation.pack.today
        )
        # A day that is ruled out whole is not the day of the times that follow.
        self._day = next(
            (slot for slot in slots[::-1] if slot.day and (slot.time or segment.act != "refuse")), self._day
        )
        return tuple(slots), [value for value, each in zip(stated, timed, strict=True) if not each]

    def _is_the_callers(self, slot: Slot, is_checked: bool) -> bool:
        """As against the agent's own information, such as an arrival time or a deadline."""
        has_own = any(
            fact.spec.kind in ("date", "time") and not fact.is_far for fact in self._situation.facts.values()
        )
        return is_checked and bool(slot.day_fact or slot.time_fact or not has_own)


def _is_lead_in(segment: Segment, later: Sequence[str]) -> bool:
    """Whether it names nothing and only prepares a question, as "I need to verify one more detail." does."""
    is_bare = not (segment.topics or segment.values or segment.text.endswith("?"))
    return is_bare and segment.act in (*TOPICS, "yesno", "offer") and any(act in _ASKING for act in later)


def _is_doubtful(segment: Segment) -> bool:
    """Whether it may call for an answer, and no one kind of answer is likely enough."""
    if segment.act in _TELLING and not segment.text.endswith("?"):
        return segment.chance(*_TELLING, *_AGREEING) < _SURE
    return (
        max(segment.chance(*family) for family in ((segment.act,), *_FAMILIES) if segment.act in family)
        < _SURE
    )


def _in_context(segment: Segment, later: Sequence[str]) -> str:
    """The segment's act, in the light of its spans and of the acts that follow it."""
    act, is_question = segment.act, segment.text.endswith("?")
    if act == "info" and later[:1] == ["pick"] and segment.values:
        return "offer"
    if act in MANNERS and segment.values and "confirm" in later:
        return "recap"  # "Let me spell that back"
    if act == "cut" and later:
        return "ack"
    if act in ("confirm", "yesno") and segment.values[1:] and " or " in segment.text:
        return "choice"
    is_last = not later or set(later) == {"ack"}  # the agent stops there, for the caller to object
    is_tagged = act == "recap" and segment.values and (is_last or (is_question and "confirm" not in later))
    return "confirm" if is_tagged or (act == "yesno" and segment.values and not segment.topics) else act


def _distinct(found: Sequence[Act]) -> list[Act]:
    """Each act once, but for a step, which may have to be taken again after another."""
    read_backs = list(settled([act for act in found if isinstance(act, acts.ReadBack)]))
    kept = [act for act in found if not isinstance(act, acts.ReadBack) or act in read_backs]
    return [act for at, act in enumerate(kept) if isinstance(act, acts.Instruct) or act not in kept[:at]]


def _windows(turn: str) -> list[str]:
    """Whole sentences where possible, as many as the model takes in at once."""
    windows: list[list[str]] = [[]]
    for words in map(str.split, written_sentences(turn[-_WINDOW_WORDS * _MAX_WINDOWS * 10 :])):
        for start in range(0, len(words), _WINDOW_WORDS):
            piece = words[start : start + _WINDOW_WORDS]
            windows += [[]] * (len(windows[-1]) + len(piece) > _WINDOW_WORDS)
            windows[-1] += piece
    return [" ".join(words) for words in windows[-_MAX_WINDOWS:] if words]
