"""What the caller said, beside what reached the model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from engine.explain.finding import Clue
from verifier.log import Heard, Ignored, Log
from verifier.transcript import Line, covered

_AGENT_SPEAKS = "[the agent speaks]"


@dataclass
class Passage:
    """An utterance of the caller's, or several that the recogniser took for one, or a noise that it did."""

    start: int
    end: int  # by when it had been said and transcribed
    said: str = ""
    is_turn: bool = False
    asked_for: bool = False  # the agent's last words before it were a question
    pieces: list[str] = field(default_factory=list)  # the final transcripts that the model was given
    dropped: list[str] = field(default_factory=list)  # and why it was not given the others

    @property
    def heard(self) -> str:
        return " ".join(self.pieces)

    @property
    def was_mistimed(self) -> bool:
        """Its turn was cut in two or passed over, which no recogniser could mend."""
        return not (self.is_turn and self.pieces) or bool(self.dropped) or _AGENT_SPEAKS in self.pieces

    def clues(self) -> list[Clue]:
        said = ("said" if self.is_turn else "said, not as a turn", self.said or "(nothing)")
        return [said, ("heard", self.heard or "(nothing)"), *(("dropped", why) for why in self.dropped)]


def passages(log: Log, lines: Sequence[Line]) -> list[Passage]:
    caller, agent = ([line for line in lines if line.side == side] for side in ("caller", "agent"))
    found = [Passage(line.start, line.end, line.text, line.kind == "turn") for line in caller]
    noises = []
    for tick, final, ignored in _finals(log):
        places = covered(final, caller)
        passage = found[places[0]] if places else Passage(final.start, final.end)
        if not places:
            noises.append(passage)
        for place in places[1:]:
            found[place] = _joined(passage, found[place])
        if ignored:
            passage.dropped.append(_why(ignored))
        else:
            spoke = passage.pieces and any(line.words and passage.start < line.start < tick for line in agent)
            passage.pieces += [_AGENT_SPEAKS, final.text] if spoke else [final.text]
        passage.end = max(passage.end, tick)
    whole = sorted({id(each): each for each in [*found, *noises]}.values(), key=lambda each: each.start)
    for passage in whole:
        before = [line.text for line in agent if line.words and line.start < passage.start]
        passage.asked_for = "?" in "".join(before[-1:])
    return whole


def _finals(log: Log) -> Iterator[tuple[int, Heard, Ignored | None]]:
    for tick in log.ticks:
        ignored = {event.text: event for event in tick.events if isinstance(event, Ignored)}
        for event in tick.events:
            if isinstance(event, Heard) and (event.type, event.side) == ("final", "agent"):
                yield tick.t, event, ignored.get(event.text)


def _joined(passage: Passage, later: Passage) -> Passage:
    passage.said = f"{passage.said} {later.said}".strip()
    passage.end, passage.is_turn = later.end, passage.is_turn or later.is_turn
    return passage


def _why(ignored: Ignored) -> str:
    if ignored.source != "speech":
        return f"a part was screened out as {'an aside' if ignored.source == 'aside' else 'noise'}"
    return f'"{ignored.text}" was not taken for a turn' if ignored.text else "a part gave no words"
