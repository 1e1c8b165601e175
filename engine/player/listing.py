"""The calls in a folder, with what the list shows of each."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import JsonValue

from engine.player.sound import AUDIO_TYPES
from engine.player.summary import outcome
from engine.runs.folder import RESULT_NAME
from engine.runs.manifest import Slot
from engine.runs.stored import StoredCall, stored_calls
from packs.errors import BadInput
from verifier.reader import LOG_NAME

CALL_FILES = (LOG_NAME, RESULT_NAME, *AUDIO_TYPES)


@dataclass(frozen=True)
class Listing:
    name: str
    entries: list[dict[str, JsonValue]]
    folders: dict[str, Path]  # of the calls that can be opened, by their entries' paths


def read_listing(root: Path) -> Listing:
    entries, folders = [], {}
    for call in stored_calls(root, keep_damaged=True):
        path = call.folder.relative_to(root).as_posix().encode(errors="replace").decode()
        if strays := _strays(call.folder, root):  # its slot too may have been read from outside
            blank = Slot(path=path, pack=None, agent=None, condition=None, task=None, trial=None)
            call = StoredCall(
                call.folder, blank, None, f"{strays[0].name} is a link that leads out of the run"
            )
        entries.append(_entry(path, call))
        if call.result and (call.folder / LOG_NAME).is_file():
            folders[path] = call.folder
    return Listing(root.resolve().name, entries, folders)


def confined(folder: Path, root: Path) -> Path:
    """A run may come from someone else, and must not be able to show files from outside itself."""
    if strays := _strays(folder, root):
        raise BadInput(f"{strays[0]} is a link that leads out of {root}")
    if not folder.resolve().is_relative_to(root.resolve()):
        raise BadInput(f"{folder} is a link that leads out of {root}")
    return folder


def _strays(folder: Path, root: Path) -> list[Path]:
    links = (folder / name for name in CALL_FILES if (folder / name).is_symlink())
    return [link for link in links if not link.resolve().is_relative_to(root.resolve())]


def _entry(path: str, call: StoredCall) -> dict[str, JsonValue]:
    result = call.result or {}
    return {
        "path": path,
        "result": outcome(result) if result else "damaged" if call.damage else "not placed",
        **call.slot.model_dump(include={"pack", "task", "trial", "agent", "condition"}),
        "sweep": ", ".join(f"{name}={value}" for name, value in call.slot.sweep.items()) or None,
        "persona": result.get("persona"),
        "length": result.get("duration_s"),
        "reply": result.get("metrics", {}).get("response_latency_mean"),
        "failed": ", ".join(call.failed_checks) or result.get("error") or call.damage,
    }
