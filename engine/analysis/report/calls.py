"""The few fields that a report keeps of each call, so that thousands fit in memory."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.analysis.report.events import events_of
from engine.analysis.report.setups import Setup, read_setup
from engine.store.manifest import CallEntry
from engine.store.results import Status, StoredCall, stored_calls
from packs.inputs.errors import BadInput
from verifier.metrics.interaction import EventSums
from verifier.metrics.retrieval import DocumentsFound

_HANDOFF = "transfer_to_"


@dataclass(frozen=True, slots=True)
class CallSummary:
    """What both a report and a comparison need."""

    folder: Path
    entry: CallEntry
    status: Status
    failed_checks: tuple[str, ...] = ()
    events: EventSums = field(default_factory=dict)

    @property
    def is_scored(self) -> bool:
        return self.status in ("passed", "failed")


@dataclass(frozen=True, slots=True)
class ReportedCall(CallSummary):
    setup: Setup | None = None
    damage: str | None = None
    seed: int | None = None
    duration_s: float | None = None  # None if there is no result
    cost_usd: float | None = None  # of the agent's model
    estimated_usd: float = 0  # the part of that for requests that were dropped unsent
    first_tokens_ms: Sequence[float] = ()
    route: tuple[str, ...] = ()  # the pack's agents that the call was handed to, in order
    digest: int | None = None  # equal for copies of one call
    documents: DocumentsFound | None = None
    live: bool = False
    late_ticks: int = 0
    unsure: bool = False  # it passed, with a check that was unsure

    @property
    def run(self) -> str:
        return self.folder.as_posix().removesuffix(self.entry.path)


def read_calls(runs: Sequence[Path]) -> list[ReportedCall]:
    """Reads each call once, even if the folders overlap."""
    calls = [_call(stored) for stored in _each_once(runs)]
    if all(call.damage for call in calls):
        raise BadInput(str(calls[0].damage))
    return calls


def _each_once(runs: Sequence[Path]) -> Iterator[StoredCall]:
    places = {Path(os.path.realpath(run)): run for run in reversed(runs)}
    for place, run in reversed(places.items()):
        if not (run.is_dir() and any(parent in places for parent in place.parents)):
            yield from stored_calls(run, keep_damaged=True)


def _call(stored: StoredCall) -> ReportedCall:
    result = stored.result
    if result is None:
        return ReportedCall(stored.folder, stored.entry, stored.status, damage=stored.damage)
    done = (use.name for use in result.tool_calls if use.ok and use.side == "agent")
    said = tuple((line.start_s, line.text, line.heard) for line in result.transcript)
    bill = result.usage.agent
    identity = (result.seed, result.task, result.trial, result.passed, result.duration_s)
    return ReportedCall(
        folder=stored.folder,
        entry=stored.entry,
        status=stored.status,
        setup=read_setup(stored.folder, stored.entry),
        seed=result.seed,
        failed_checks=stored.failed_checks,
        duration_s=result.duration_s,
        cost_usd=bill.cost_usd if bill else None,
        estimated_usd=(bill.unsent_cost_usd or 0) if bill else 0,
        first_tokens_ms=result.first_tokens_ms,
        events=events_of(result),
        route=tuple(name.removeprefix(_HANDOFF) for name in done if name.startswith(_HANDOFF)),
        digest=hash((identity, said, *result.first_tokens_ms)),
        documents=result.documents,
        live=bool(result.live),
        late_ticks=result.late_ticks or 0,
        unsure=bool(result.passed and result.unsure_checks),
    )
