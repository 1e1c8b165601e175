"""What the caller said, beside what reached the model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile

from engine.analysis.explain.finding import Detail
from engine.analysis.explain.spoken_values import content_words, missing_words
from verifier.log.schema import BaseEvent, Heard, Ignored, Log
from verifier.log.transcript import TranscriptLine, covered

_AGENT_SPEAKS = "[the agent speaks]"
_BETWEEN_SENTENCES = re.compile(r"[.?!]\s+\S")


@dataclass
class CallerPassage:
    """A caller's utterance, several that were recognised as one, or a noise that was taken for speech."""

    start: int
    end: int  # by when it had been said and transcribed
    said: str = ""
    is_turn: bool = False
    cut_off: bool = False  # the caller stopped short, because the agent spoke
    asked_for: bool = False  # the agent's last words before it were a question
    pieces: list[str] = field(default_factory=list)  # the final transcripts that the model was given
    dropped: list[str] = field(default_factory=list)  # why each other final transcript was dropped
    lost_words: bool = False  # more was dropped than an opening "Yeah"
    was_screened: bool = False  # the non-speech filter took a part for noise or an aside
    assumed: bool = False  # a live agent's transcript is unknown, so it is taken to be right

    @property
    def heard(self) -> str:
        return " ".join(self.pieces)

    @property
    def finals(self) -> list[str]:
        return [piece for piece in self.pieces if piece != _AGENT_SPEAKS]

    @property
    def was_chopped(self) -> bool:
        """Whether the turn, past any opening "Yeah", came in more finals than it has sentences."""
        pieces = list(dropwhile(lambda piece: not content_words(piece), self.finals))
        return self.is_turn and len(pieces) > 1 + len(_BETWEEN_SENTENCES.findall(self.said))

    @property
    def came_whole(self) -> bool:
        """False of a turn that was split or passed over, which no better recogniser would prevent."""
        passed_over = not (self.is_turn and self.pieces) or self.lost_words
        return not (passed_over or _AGENT_SPEAKS in self.pieces or self.was_chopped or self.cut_off)

    @property
    def missing_words(self) -> list[str]:
        return missing_words(self.said, " ".join(self.finals))

    @property
    def is_distorted(self) -> bool:
        """The model was given other than one whole turn, in its own words."""
        if not self.is_turn:
            return bool(self.pieces)
        return not self.came_whole or bool(self.missing_words)

    def details(self) -> list[Detail]:
        said = ("said" if self.is_turn else "said, not as a turn", self.said or "(nothing)")
        cuts = [("cut into", " | ".join(self.finals))] if self.was_chopped else []
        dropped = (("dropped", why) for why in self.dropped)
        return [said] if self.assumed else [said, ("heard", self.heard or "(nothing)"), *cuts, *dropped]


def passages(log: Log, lines: Sequence[TranscriptLine]) -> list[CallerPassage]:
    caller, agent = ([line for line in lines if line.side == side] for side in ("caller", "agent"))
    found = [CallerPassage(line.start, line.end, line.text, line.kind == "turn", line.cut) for line in caller]
    if "agent" in log.header.live:
        found = [replace(passage, pieces=[passage.said], assumed=True) for passage in found]
    noises = []
    for tick, final, ignored in _finals(log):
        places = covered(final, caller)
        passage = found[places[0]] if places else CallerPassage(final.start, final.end)
        if not places:
            noises.append(passage)
        for place in places[1:]:
            later, found[place] = found[place], passage
            passage.said = f"{passage.said} {later.said}".strip()
            passage.end, passage.cut_off = later.end, later.cut_off
            passage.is_turn |= later.is_turn
        if ignored:
            passage.dropped.append(_why(ignored))
            opening = ignored.text and not (passage.pieces or content_words(ignored.text))
            passage.lost_words |= not opening
            passage.was_screened |= ignored.source != "speech"
        else:
            spoke = passage.pieces and any(line.words and passage.start < line.start < tick for line in agent)
            passage.pieces += [_AGENT_SPEAKS, final.text] if spoke else [final.text]
        passage.end = max(passage.end, tick)
    whole = sorted({id(each): each for each in [*found, *noises]}.values(), key=lambda each: each.start)
    for passage in whole:
        before = [line.text for line in agent if line.words and line.start < passage.start]
        passage.asked_for = "?" in "".join(before[-1:])
    return whole


def _finals(log: Log) -> list[tuple[int, Heard, Ignored | None]]:
    """A final that may be an early answer is ignored some ticks later, but before the next one."""
    finals: list[tuple[int, Heard, Ignored | None]] = []
    for tick, event in log.timed_events(BaseEvent):
        if isinstance(event, Heard) and (event.type, event.side) == ("final", "agent"):
            finals.append((tick, event, None))
        elif isinstance(event, Ignored) and finals:
            at = max((i for i, final in enumerate(finals) if final[1].text == event.text), default=-1)
            finals[at] = (*finals[at][:2], event)
    return finals


def _why(ignored: Ignored) -> str:
    if ignored.source != "speech":
        return f"a part was screened out as {'an aside' if ignored.source == 'aside' else 'noise'}"
    return f'"{ignored.text}" was not taken for a turn' if ignored.text else "a part gave no words"
