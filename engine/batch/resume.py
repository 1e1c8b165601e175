"""Opens a run folder for a batch, and finds which of the batch's calls are still missing."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from audio.models.device import Device
from engine.batch.budget import CallUsage
from engine.batch.compatibility import CompatibilityCheck
from engine.batch.environment import environment
from engine.batch.grid import PlannedCall
from engine.store.folder import LOCK_NAME, interrupted_at, is_complete, is_occupied, locked
from engine.store.manifest import RUN_NAME, CallEntry, read_manifest, write_manifest
from engine.store.results import read_result
from engine.store.score_cache import stored_score
from packs.inputs.errors import BadInput
from verifier.log.reader import LOG_NAME, read_header
from verifier.log.schema import Header
from verifier.score import CallScore

_STARTUP_FILES = {LOCK_NAME, f"{RUN_NAME}.part"}  # all that a batch leaves if it is killed at once


@dataclass(frozen=True)
class ResumeState:
    finished: dict[str, CallScore]  # the batch's calls that are complete, by path
    missing: list[PlannedCall]
    results: list[CallUsage]  # of every call in the run


@contextmanager
def resumed(
    run: Path, calls: Sequence[PlannedCall], device: Device = "cpu", same_endpoint: bool = False
) -> Iterator[ResumeState]:
    """Locks the run, checks the batch's compatibility with it, and adds the batch's calls to run.json."""
    calls = [_with_environment(call, device) for call in calls]
    with _locked(run):
        entries = {entry.path: entry for entry in (read_manifest(run) if (run / RUN_NAME).exists() else ())}
        state = _scan(run, calls, entries, CompatibilityCheck(run, calls, same_endpoint))
        listed = entries | {call.entry.path: call.entry for call in calls}
        write_manifest(run, listed.values())
        try:
            yield state
        except BadInput:  # such as a misspelt model, whose calls would stand as missing for ever
            kept = [path for path in listed if path in entries or (run / path / LOG_NAME).exists()]
            write_manifest(run, (listed[path] for path in kept))
            raise


def _with_environment(call: PlannedCall, device: Device) -> PlannedCall:
    return replace(call, entry=call.entry.model_copy(update={"environment": environment(call.plan, device)}))


def _scan(
    run: Path, calls: Sequence[PlannedCall], entries: dict[str, CallEntry], compatibility: CompatibilityCheck
) -> ResumeState:
    """Also adds to `entries` the calls in the run that run.json does not list, as from `simulate --out`."""
    planned = {call.entry.path for call in calls}
    finished, results = {}, []
    for log in sorted(run.rglob(LOG_NAME)):
        path = log.parent.relative_to(run).as_posix()
        result = read_result(log.parent) if is_complete(log.parent) else None
        if result:
            results.append(CallUsage(result.agent, result.error, result.usage))
        if path in planned and (not result or result.error is not None):
            continue  # an incomplete or errored call runs again
        header, score = _read_stored(log)
        entry = entries.setdefault(path, CallEntry.of(path, header))
        compatibility.require(header, entry, errored=score.verdict.is_errored)
        if path in planned:
            finished[path] = score
    missing = [call for call in calls if call.entry.path not in finished]
    # Interrupted calls go last, in case one of them killed the command's own process.
    missing.sort(key=lambda call: interrupted_at(run / call.entry.path))
    return ResumeState(finished, missing, results)


def _locked(run: Path) -> AbstractContextManager[None]:
    names = {path.name for path in run.iterdir()} if is_occupied(run) else set()
    if RUN_NAME in names:
        read_manifest(run)  # it may be another program's, whose folder is to be left alone
    elif names - _STARTUP_FILES:
        raise BadInput(f"{run} is not empty, and has no readable {RUN_NAME}. Choose another --out.")
    return locked(run, "batch")


def _read_stored(log: Path) -> tuple[Header, CallScore]:
    try:
        return read_header(log), stored_score(log.parent)
    except BadInput as error:
        raise BadInput(f"{error}. To run that call again, delete {log.parent}") from error
