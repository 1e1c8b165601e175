"""The timeline of a Tickline log."""

from collections.abc import Sequence

from verifier.log import Asked, Heard, Log, Say
from verifier.timeline import Segment, Timeline
from verifier.transcript import Line


def timeline(log: Log, lines: Sequence[Line]) -> Timeline:
    resumed = {say.utterance for say in log.events(Say) if say.side == "agent" and say.resumes is not None}
    unprompted = _unprompted(log)
    caller = [_caller_segment(line) for line in lines if line.side == "caller"]
    agent = [
        Segment(
            line.start,
            line.end,
            text=line.text + " ",
            cut=line.cut,
            resumed=line.utterance in resumed,
            unprompted=line.utterance in unprompted,
        )
        for line in lines
        if line.side == "agent"
    ]
    return Timeline(caller, agent, len(log.ticks), log.seconds(1))


def _caller_segment(line: Line) -> Segment:
    if line.kind in ("vocal_tic", "non_directed"):
        return Segment(line.start, line.end, line.kind, marked=1)
    return Segment(line.start, line.end, line.kind, frozenset({"vocal_tic"} if line.tic else ()))


def _unprompted(log: Log) -> set[int]:
    """The utterances that the model was asked for with nothing heard since its last one."""
    found, asked, heard = set(), False, False
    for event in (event for tick in log.ticks for event in tick.events if event.side == "agent"):
        asked |= isinstance(event, Asked)
        heard |= isinstance(event, Heard) and event.type == "final"
        if isinstance(event, Say):
            if asked and not heard:
                found.add(event.utterance)
            asked = heard = False
    return found
