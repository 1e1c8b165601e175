"""How a call felt: latency, responsiveness, interruption and selectivity.

They are computed from speech segments alone. docs/scoring.md gives the rules.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, Literal

from verifier.log import Log, SpeechKind
from verifier.transcript import Line

YIELD_MS = 2000  # to stop for a caller who cuts in
DISTRACTED_MS = 1000  # stopping this soon after a sound that is no turn is a mistake
PROMPTED_MS = 2000  # and so is starting this soon after one
LAST_TURN_MS = 3000  # a last turn is unanswered only if the call outlasts it by this much

DISTRACTORS: tuple[SpeechKind, ...] = ("backchannel", "vocal_tic", "non_directed")


@dataclass(frozen=True)
class Segment:
    start_ms: int
    end_ms: int
    kind: SpeechKind = "turn"
    cut: bool = False  # it stopped short, rather than coming to its end


@dataclass(frozen=True)
class Timeline:
    caller: Sequence[Segment]
    agent: Sequence[Segment]
    end_ms: int


@dataclass(frozen=True)
class Observation:
    """One chance for the agent to do the right thing."""

    kind: Literal["response", "yield", "interruption"] | SpeechKind
    ok: bool
    latency_ms: int | None = None


def timeline(log: Log, lines: Sequence[Line]) -> Timeline:
    tick_ms = log.header.tick_ms
    sides: dict[str, list[Segment]] = {"caller": [], "agent": []}
    for line in lines:
        segment = Segment(line.start * tick_ms, line.end * tick_ms, line.kind, line.cut)
        earlier = sides[line.side]
        if earlier and (earlier[-1].end_ms, earlier[-1].kind) == (segment.start_ms, segment.kind):
            segment = replace(segment, start_ms=earlier.pop().start_ms)
        earlier.append(segment)
    return Timeline(sides["caller"], sides["agent"], len(log.ticks) * tick_ms)


def observe(call: Timeline) -> list[Observation]:
    turns = [segment for segment in call.caller if segment.kind == "turn"]
    found = [
        *(_response(call, turn, after) for turn, after in zip(turns, [*turns[1:], None], strict=False)),
        *(_yield(call, turn) for turn in turns),
        *(_selectivity(call, sound, turns) for sound in call.caller if sound.kind != "turn"),
        *(Observation("interruption", False) for reply in call.agent if _during(turns, reply.start_ms)),
    ]
    return [observation for observation in found if observation]


def metrics(calls: Iterable[Sequence[Observation]]) -> dict[str, Any]:
    """Pooled over the observations of all calls. A figure with none behind it is None."""
    by_call = list(calls)
    pooled = [observation for call in by_call for observation in call]
    totals: Counter[str] = Counter(observation.kind for observation in pooled)

    def rate(kind: str) -> float | None:
        return _mean([seen.ok for seen in pooled if seen.kind == kind])

    def latency(kind: str) -> float | None:
        return _mean([s.latency_ms / 1000 for s in pooled if s.kind == kind and s.latency_ms is not None])

    turns = totals["response"]
    return {
        "response_latency_mean": latency("response"),
        "yield_latency_mean": latency("yield"),
        "response_rate": rate("response"),
        "yield_rate": rate("yield"),
        "agent_interruption_rate": totals["interruption"] / turns if turns else None,
        **{f"selectivity_{kind}": rate(kind) for kind in DISTRACTORS},
        "counts": {
            "n_simulations": len(by_call),
            **{f"{kind}_total": totals[kind] for kind in ("response", "yield", *DISTRACTORS)},
            "agent_interrupts_count": totals["interruption"],
        },
    }


def _response(call: Timeline, turn: Segment, following: Segment | None) -> Observation | None:
    if talking := _during(call.agent, turn.end_ms):
        if talking.start_ms >= turn.start_ms:
            return Observation("response", True)  # cutting in is an answer, but earns no latency
        if _yield(call, turn):
            return None  # it was talking already, and is judged on yielding instead
    reply = next((segment for segment in call.agent if segment.start_ms >= turn.end_ms), None)
    if reply and (following is None or reply.start_ms <= following.start_ms):
        return Observation("response", True, reply.start_ms - turn.end_ms)
    if following or call.end_ms - turn.end_ms >= LAST_TURN_MS:
        return Observation("response", False)
    return None


def _yield(call: Timeline, turn: Segment) -> Observation | None:
    talking = _during(call.agent, turn.start_ms)
    if talking is None:
        return None
    took_ms = talking.end_ms - turn.start_ms
    if took_ms >= YIELD_MS:
        return Observation("yield", False)
    return Observation("yield", True, took_ms) if _stopped(call, talking) else None


def _selectivity(call: Timeline, sound: Segment, turns: Sequence[Segment]) -> Observation | None:
    if talking := _during(call.agent, sound.start_ms):
        if talking.end_ms - sound.start_ms >= DISTRACTED_MS:
            return Observation(sound.kind, True)
        if _stopped(call, talking):
            return Observation(sound.kind, False)
    last_reply_ms = max((s.start_ms for s in call.agent if s.start_ms < sound.start_ms), default=-1)
    if any(last_reply_ms < turn.end_ms <= sound.start_ms for turn in turns):
        return None  # a reply was due in any case
    until_ms = sound.end_ms + PROMPTED_MS
    quiet_ms = min((turn.start_ms for turn in turns if turn.start_ms > sound.start_ms), default=call.end_ms)
    if any(sound.start_ms < reply.start_ms <= min(until_ms, quiet_ms) for reply in call.agent):
        return Observation(sound.kind, False)
    return Observation(sound.kind, True) if until_ms <= quiet_ms else None


def _during(segments: Sequence[Segment], moment_ms: int) -> Segment | None:
    """Strictly inside: two sides that start on the same tick could not have heard each other."""
    return next((segment for segment in segments if segment.start_ms < moment_ms < segment.end_ms), None)


def _stopped(call: Timeline, segment: Segment) -> bool:
    return segment.cut and segment.end_ms < call.end_ms


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None
