"""Reads stored calls by their results, which is far quicker than by their logs."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from engine.runs.folder import RESULT_NAME
from engine.runs.manifest import RUN_NAME, Slot, read_manifest
from packs.errors import BadInput
from verifier.reader import LOG_NAME, read_log
from verifier.result import Result, result

_NEWEST_KEY = "first_tokens_ms"  # a result without it is from an earlier release


@dataclass(frozen=True)
class StoredCall:
    folder: Path
    slot: Slot
    result: Result | None  # None if it was planned and has not been placed


def stored_calls(path: Path) -> Iterator[StoredCall]:
    """Every call that lies in a folder at any depth, or was planned there, in the order of their paths."""
    if not path.is_dir():
        raise BadInput(f"{path} is not a folder" if path.exists() else f"{path} does not exist")
    found = {Path(folder): names for folder, _, names in os.walk(path)}
    placed = {folder for folder, names in found.items() if LOG_NAME in names}
    planned = _planned(path, [folder for folder, names in found.items() if RUN_NAME in names])
    if not (placed or planned):
        raise BadInput(f"{path} holds no calls: there is no {LOG_NAME} in it")
    for folder in sorted(placed | planned.keys()):
        outcome = _result(folder) if folder in placed else None
        yield StoredCall(
            folder, planned.get(folder) or _slot(folder.relative_to(path), outcome or {}), outcome
        )


def _planned(path: Path, runs: list[Path]) -> dict[Path, Slot]:
    """By the runs in a folder, or by the one that it is a part of."""
    whole = path.resolve()
    around = [] if runs else [folder for folder in whole.parents if (folder / RUN_NAME).is_file()][:1]
    places = (
        (run / slot.path, slot) for run in [*map(Path.resolve, runs), *around] for slot in read_manifest(run)
    )
    return {path / at.relative_to(whole): slot for at, slot in places if at.is_relative_to(whole)}


def _result(folder: Path) -> Result:
    with suppress(OSError, ValueError, RecursionError):
        stored = json.loads((folder / RESULT_NAME).read_bytes())
        if isinstance(stored, dict) and _NEWEST_KEY in stored:
            return stored
    return result(read_log(folder / LOG_NAME))


def _slot(place: Path, outcome: Result) -> Slot:
    identity = {name: outcome[name] for name in ("pack", "agent", "condition", "task", "trial")}
    return Slot(path=place.as_posix(), **identity)
