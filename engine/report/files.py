"""The files that a report is written to."""

import os
from pathlib import Path

from engine.llm.recording import RECORDING_NAME
from engine.runs import folder
from engine.runs.folder import AUDIO_NAME, HOST_NAME, RESULT_NAME
from engine.runs.manifest import RUN_NAME
from packs.errors import BadInput
from verifier.reader import LOG_NAME

_KEPT = (AUDIO_NAME, "call.flac", HOST_NAME, LOG_NAME, RECORDING_NAME, RESULT_NAME, RUN_NAME, "spend.json")


def destination(path: Path, option: str) -> Path:
    """The file itself, behind any link. A bad one is refused before the work is done."""
    file = Path(os.path.realpath(path))
    if path.is_dir() or (path.exists() and not path.is_file()):
        raise BadInput(f"{option} needs a file, but {path} is {'a folder' if path.is_dir() else 'not one'}")
    if file.name.lower() in _KEPT:
        raise BadInput(f"{option} cannot be {path}: calls and runs keep their own {file.name}")
    nearest = next(parent for parent in file.parents if parent.exists())
    if not nearest.is_dir():
        raise BadInput(f"{option} cannot be {path}: {nearest} is a file, and not a folder")
    return file


def write_whole(file: Path, content: bytes) -> None:
    """The file is either as it was, or has all of its new content. It keeps its permissions."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        mode = file.stat().st_mode if file.exists() else None
        folder.write_whole(file, content)
        if mode:
            file.chmod(mode)
    except OSError as error:
        raise OSError(f"cannot write {file}: {error.strerror}") from error
