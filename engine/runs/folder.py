"""A call's folder. Files take their real names only when the call is whole."""

import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

import numpy as np
import soundfile

from audio.samples import RATE, Samples, to_pcm16
from engine.llm.recording import RECORDING_NAME
from packs.errors import BadInput
from verifier.log import Log, Record
from verifier.reader import LOG_NAME, read_log

DEFAULT_PARENT = Path("runs")
AUDIO_NAME = "call.wav"
HOST_NAME = "host.json"
RESULT_NAME = "result.json"
# The result comes last, and marks a whole call.
_NAMES = (AUDIO_NAME, LOG_NAME, RECORDING_NAME, HOST_NAME, RESULT_NAME)


def is_occupied(folder: Path) -> bool:
    if any(path.exists() and not path.is_dir() for path in (folder, *folder.parents)):
        raise BadInput(f"--out needs a folder, but a file is in the way of {folder}")
    return folder.exists() and any(folder.iterdir())


def unused_folder(name: str) -> Path:
    """Made here and now, so that two commands can never choose the same one."""
    DEFAULT_PARENT.mkdir(exist_ok=True)
    numbers = count(1)
    while True:
        number = next(numbers)
        folder = DEFAULT_PARENT / (name if number == 1 else f"{name}-{number}")
        with suppress(FileExistsError):
            folder.mkdir()
            return folder


def is_finished(folder: Path) -> bool:
    """A call that broke is not finished, so that a batch places it again."""
    try:
        result = json.loads((folder / RESULT_NAME).read_bytes())
        return result["error"] is None and (folder / LOG_NAME).exists()
    except (OSError, ValueError, LookupError, TypeError):
        return False


class Draft:
    def __init__(self, folder: Path, has_audio: bool, files: ExitStack) -> None:
        self._folder, self._files = folder, files
        self._log = files.enter_context(_part(folder, LOG_NAME).open("wb"))
        self._audio = None
        if has_audio:
            wav = soundfile.SoundFile(_part(folder, AUDIO_NAME), "w", RATE, 2, "PCM_16", format="WAV")
            self._audio = files.enter_context(wav)

    def add_line(self, record: Record) -> None:
        self._log.write(record.line().encode())

    def add_audio(self, left: Samples, right: Samples) -> None:
        if self._audio is not None:
            self._audio.write(to_pcm16(np.column_stack([left, right])))

    def read_back(self) -> Log:
        """Ends the recording. A result is made from the file, so that `score` cannot disagree with it."""
        self._files.close()
        return read_log(_part(self._folder, LOG_NAME))

    def add_recording(self, records: Iterable[Record]) -> None:
        _part(self._folder, RECORDING_NAME).write_bytes("".join(r.line() for r in records).encode())

    def add_document(self, name: str, document: object) -> None:
        text = json.dumps(document, indent=2, ensure_ascii=False)
        _part(self._folder, name).write_bytes(f"{text}\n".encode(errors="replace"))


@contextmanager
def drafting(folder: Path, has_audio: bool) -> Iterator[Draft]:
    """Replaces the folder's call if all goes well, and otherwise leaves it. Other files are never touched."""
    folder.mkdir(parents=True, exist_ok=True)
    _remove_parts(folder)  # of a call that was killed
    try:
        with ExitStack() as files:
            yield Draft(folder, has_audio, files)
        (folder / RESULT_NAME).unlink(missing_ok=True)
        for name in _NAMES:
            if _part(folder, name).exists():
                _part(folder, name).replace(folder / name)
            else:
                (folder / name).unlink(missing_ok=True)
    finally:
        _remove_parts(folder)


def _part(folder: Path, name: str) -> Path:
    return folder / f"{name}.part"


def _remove_parts(folder: Path) -> None:
    for name in _NAMES:
        _part(folder, name).unlink(missing_ok=True)
