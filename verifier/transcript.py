"""The conversation in a log: who spoke when, the words played, and what was heard of them."""

from dataclasses import dataclass, field
from typing import get_args

from packs.schema import Side
from verifier.log import Cut, Heard, Log, SpeechKind


@dataclass
class Line:
    """One utterance, over ticks [start, end)."""

    side: Side
    kind: SpeechKind
    start: int
    end: int
    cut: bool = False
    words: list[str] = field(default_factory=list)
    heard: list[str] = field(default_factory=list)  # the final transcripts that cover it

    @property
    def text(self) -> str:
        return " ".join(self.words)


def transcript(log: Log) -> list[Line]:
    """In order of starting."""
    cut = {(event.side, event.utterance) for event in log.events(Cut)}
    lines: dict[tuple[Side, int], Line] = {}
    for tick in log.ticks:
        for side in get_args(Side):
            if speaking := tick.speaking(side):
                key = (side, speaking.utterance)
                if key not in lines:
                    lines[key] = Line(side, speaking.kind, tick.t, tick.t, cut=key in cut)
                lines[key].end = tick.t + 1
                lines[key].words += speaking.words
    for heard in log.events(Heard):
        if heard.type == "final":
            _attach(heard, [line for line in lines.values() if line.side != heard.side])
    return list(lines.values())


def _attach(heard: Heard, lines: list[Line]) -> None:
    def overlap(line: Line) -> int:
        return min(line.end, heard.end) - max(line.start, heard.start)

    best = max(lines, key=overlap, default=None)
    if best and overlap(best) > 0:
        best.heard.append(heard.text)
