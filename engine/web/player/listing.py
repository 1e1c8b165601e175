"""The calls in a folder, with what the list shows of each, and any damage to their files."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import JsonValue

from engine.store.folder import RESULT_NAME
from engine.store.manifest import CallEntry
from engine.store.results import StoredCall, stored_calls
from engine.web.player.audio import AUDIO_TYPES, find_audio
from engine.web.player.call import outcome
from packs.inputs.errors import BadInput
from verifier.log.reader import LOG_NAME, read_header, read_log
from verifier.log.schema import Closing
from verifier.result import Result

CALL_FILES = (LOG_NAME, RESULT_NAME, *AUDIO_TYPES)

_TAIL_BYTES = 1 << 16


@dataclass(frozen=True)
class Listing:
    name: str
    entries: dict[str, dict[str, JsonValue]] = field(default_factory=dict)  # by path within the run
    folders: dict[str, Path] = field(default_factory=dict)  # of the calls that have a log

    @property
    def intact(self) -> list[str]:
        """The paths of the calls that can be opened, as far as is known."""
        return [path for path in self.folders if self.entries[path]["result"] != "damaged"]

    def mark_damaged(self, path: str, folder: Path, reason: str) -> None:
        """The row says which call it is, so the reason keeps only the file's name."""
        self.entries[path] |= {"result": "damaged", "failed": reason.replace(f"{folder}{os.sep}", "")}


def read_listing(root: Path) -> Listing:
    listing = Listing(root.resolve().name)
    for call in stored_calls(root, keep_damaged=True):
        path = call.folder.relative_to(root).as_posix().encode(errors="replace").decode()
        if links := _escaping_links(call.folder, root):  # the entry too may have been read from outside
            damage = f"{links[0].name} is a link that leads out of the run"
            call = StoredCall(call.folder, CallEntry.of(path, None), None, damage)
        listing.entries[path] = _entry(path, call)
        if call.result and (call.folder / LOG_NAME).is_file():
            listing.folders[path] = call.folder
        if call.damage:
            listing.mark_damaged(path, call.folder, call.damage)
        elif call.result:
            try:
                _check_folder(call.folder, call.result)
            except BadInput as error:
                listing.mark_damaged(path, call.folder, str(error))
    return listing


def confined(folder: Path, root: Path) -> Path:
    """A run may come from someone else, and must not be able to show files from outside itself."""
    for path in (*_escaping_links(folder, root), folder):
        if not path.resolve().is_relative_to(root.resolve()):
            raise BadInput(f"{path} is a link that leads out of {root}")
    return folder


def _escaping_links(folder: Path, root: Path) -> list[Path]:
    links = (folder / name for name in CALL_FILES if (folder / name).is_symlink())
    return [link for link in links if not link.resolve().is_relative_to(root.resolve())]


def _entry(path: str, call: StoredCall) -> dict[str, JsonValue]:
    result = call.result
    no_log = result and not (call.folder / LOG_NAME).exists()
    problems = (", ".join(call.failed_checks), result and result.error, no_log and f"no {LOG_NAME} to open")
    return {
        "path": path,
        "result": outcome(result) if result else "not run",
        **call.entry.model_dump(include={"pack", "task", "trial", "agent", "condition"}),
        "sweep": ", ".join(f"{name}={value}" for name, value in call.entry.sweep.items()) or None,
        "persona": result.persona if result else None,
        "length": result.duration_s if result else None,
        "reply": result.metrics.response_latency_mean
        if result and not result.metrics.never_answered
        else None,
        "failed": "; ".join(str(problem) for problem in problems if problem) or None,
    }


def _check_folder(folder: Path, result: Result) -> None:
    """Raises BadInput. Reads only the ends of files, since a run may hold thousands of calls."""
    log, listed_s = folder / LOG_NAME, result.duration_s
    if not os.path.lexists(log):  # it may have been deleted to save space, as may the recording
        return
    if not log.is_file():
        raise BadInput(f"{log} is not a file")
    duration_s = read_header(log).tick_ms * _closing(log).ticks / 1000
    if round(listed_s - duration_s, 3):
        raise BadInput(
            f"{RESULT_NAME} is of a call of {listed_s:.2f} s, but the log lasts {duration_s:.2f} s"
        )
    find_audio(folder, duration_s)


def _closing(log: Path) -> Closing:
    with suppress(OSError, ValueError), log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - _TAIL_BYTES))
        return Closing.model_validate_json(file.read().rstrip().rpartition(b"\n")[2])
    return read_log(log).closing  # which names the damage, unless the line was only too long
