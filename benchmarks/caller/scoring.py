"""Puts cases to the caller, and sums up its replies."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass
from statistics import fmean

from scipy.stats import binomtest

from benchmarks.caller.cases import Case
from benchmarks.caller.labels import agrees, is_right, is_wrong_read_back
from benchmarks.caller.reply import Reply, read_reply
from personas.acts import Act, Reader, Situation
from personas.caller_policy import Move
from personas.scripted import ScriptedCaller
from verifier.statistics import grouped, spread

_ANYTHING_ELSE = "Is there anything else I can help you with?"


@dataclass(frozen=True)
class Scored:
    case: Case
    reply: Reply
    is_right: bool
    is_logged: bool
    cpu_ms: float
    acts: Sequence[Act]  # shown beside a miss, and never scored


class _Watched:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.acts: Sequence[Act] = ()

    def read(self, turn: str, situation: Situation) -> Sequence[Act]:
        self.acts = self._reader.read(turn, situation)
        return self.acts


def score(case: Case, reader: Reader) -> Scored:
    watched = _Watched(reader)
    caller = ScriptedCaller(case.brief, case.pack, reader=watched)
    for turn in case.lead:
        caller.reply(turn)
    watched.acts, started = (), time.process_time()
    move = caller.reply(case.turn)
    cpu_ms, acts = 1000 * (time.process_time() - started), watched.acts
    reply, label = read_reply(move, case.brief, case.pack), case.label
    if case.then and is_right(reply, "waits", case):
        move = caller.reply(_ANYTHING_ELSE)
        reply, label = read_reply(move, case.brief, case.pack), case.then
    is_logged = isinstance(move, Move) and move.puzzled
    return Scored(case, reply, is_right(reply, label, case), is_logged, cpu_ms, acts)


def summary(scored: Sequence[Scored]) -> Iterator[str]:
    kinds = grouped(scored, lambda each: each.case.kind)
    yield f"{'':40}{'cases':>6}{'right':>24}{'wrong, logged':>24}{'wrong, not logged':>24}"
    for kind, group in (*sorted(kinds.items()), ("all", scored)):
        wrong = [each.is_logged for each in group if not each.is_right]
        counts = (len(group) - len(wrong), sum(wrong), len(wrong) - sum(wrong))
        yield f"{kind:40}{len(group):6}" + "".join(f"{_share(count, len(group)):>24}" for count in counts)
    by_kind = fmean(fmean(each.is_right for each in group) for group in kinds.values())
    yield f"Right, with each kind weighted equally: {by_kind:.1%}"
    yield f"Right, but logged: {sum(each.is_right and each.is_logged for each in scored)}"
    if wrong_read_backs := [agrees(each.reply) for each in scored if is_wrong_read_back(each.case.label)]:
        count, total = sum(wrong_read_backs), len(wrong_read_backs)
        yield f"Yes to a wrong read-back: {count} of {total}, {_share(count, total)}"
    # Only at a turn's first sight, since its encoding may be kept. The first case loads the model.
    first_sights = grouped(scored, lambda each: each.case.turn).values()
    if (cpu := spread([same[0].cpu_ms for same in first_sights][1:])).count:
        yield f"CPU time to read and answer a new turn: mean {cpu.mean:.1f} ms, p95 {cpu.p95:.1f} ms"


def describe(miss: Scored) -> str:
    case = miss.case
    named = {word.strip("()") for word in case.label.split()}
    wanted = "".join(f" {name}={text}" for name, text in case.brief.all_facts if name in named)
    said = miss.reply.text or " ".join(miss.reply.answers) or "(nothing)"
    logged = " (logged)" if miss.is_logged else ""
    acts = " ".join(map(_brief_repr, miss.acts))
    return f"{case.source} [{case.label}{wanted and ':'}{wanted}] {case.turn} => {said}{logged} | {acts}"


def _brief_repr(value: object) -> str:
    """Without the fields that have their defaults."""
    if isinstance(value, tuple):
        return f"[{' '.join(map(_brief_repr, value))}]"
    if not is_dataclass(value):
        return str(value)
    given = [each.name for each in fields(value) if getattr(value, each.name) != each.default]
    return f"{type(value).__name__}({' '.join(f'{n}={_brief_repr(getattr(value, n))}' for n in given)})"


def _share(count: int, total: int) -> str:
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count / total:.1%} ({100 * low:.1f}-{100 * high:.1f})"
