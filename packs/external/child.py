"""Runs another benchmark's code in a child process, which answers over pipes and ends with its parent."""

import json
import logging
import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from packs.format.errors import ToolFailed
from packs.inputs.errors import BadInput
from packs.inputs.guard import LOAD_TIMEOUT_S

logger = logging.getLogger(__name__)

_EXIT_WAIT_S = 5
_SCRIPTS = Path(__file__).parent / "children"
# The child needs no key, and MIVAS's own variables would share one database or upload it.
_WITHHELD = re.compile(
    r".*(KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL).*|(OPENAI|MIVAS)_.*|PYTHONHOME", re.IGNORECASE
)
_ALWAYS = {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONSAFEPATH": "1", "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}


class ChildFailed(ToolFailed):
    """The child died, hung, or raised an error of its own."""


class _Stopped(ChildFailed):
    """The child was stopped over an earlier request, and never got this one."""


class ChildProcess:
    """Thread-safe: requests are answered one at a time."""

    def __init__(self, title: str, python: str, bridge: str, variables: Mapping[str, str]) -> None:
        self._title = title
        self._lock, self._answers = threading.Lock(), SimpleQueue[bytes]()
        self._printed = tempfile.TemporaryFile()  # noqa: SIM115 - it lasts as long as the process
        self._failure: str | None = None
        supervisor = [sys.executable, "-IS", str(_SCRIPTS / "supervisor.py")]
        self._process = subprocess.Popen(
            [*supervisor, python, _SCRIPTS / "host.py", _SCRIPTS / bridge],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._printed,
            env=_environment() | dict(variables),
            start_new_session=True,  # the supervisor must outlive Ctrl-C, to clean up
        )
        self.stop = weakref.finalize(self, _stop, self._process, self._printed)
        threading.Thread(target=_listen, args=(self._process.stdout, self._answers), daemon=True).start()

    @property
    def alive(self) -> bool:
        return self.stop.alive and self._process.poll() is None

    def ask(self, method: str, tool_timeout_s: float | None = None, /, **arguments: object) -> Any:
        request = json.dumps({"method": method, "arguments": arguments}).encode() + b"\n"
        with self._lock:
            if not self.stop.alive:
                raise _Stopped(self._failure or f"{self._title} was stopped")
            try:
                answer = json.loads(self._exchange(request, tool_timeout_s))
            except BaseException as error:  # after Ctrl-C too, since the next answer would be this one's
                self._failure = str(error)
                self.stop()
                raise
        if "refusal" in answer:
            raise BadInput(answer["refusal"])
        if "error" in answer:
            raise ChildFailed(f"{self._title} failed: {answer['error']}")
        return answer["result"]

    def _exchange(self, request: bytes, tool_timeout_s: float | None) -> bytes:
        assert self._process.stdin
        with suppress(OSError):  # the listener reports a death
            self._process.stdin.write(request)
            self._process.stdin.flush()
        try:
            answer = self._answers.get(timeout=tool_timeout_s or LOAD_TIMEOUT_S)
        except Empty:
            limit = f"{tool_timeout_s:g} s (tools.timeout_s)" if tool_timeout_s else f"{LOAD_TIMEOUT_S:g} s"
            raise ChildFailed(f"{self._title} gave no answer in {limit}, and was stopped") from None
        if not answer.endswith(b"\n"):
            raise ChildFailed(f"{self._title} died with status {self._process.wait()}{self._last_output()}")
        return answer

    def _last_output(self) -> str:
        self._printed.seek(max(0, self._printed.seek(0, os.SEEK_END) - 1000))
        lines = self._printed.read().decode(errors="replace").strip().splitlines()
        return f". The last that it printed: {lines[-1]}" if lines else ""


class RestartingChild:
    """Starts a new child process when the last has died."""

    def __init__(
        self, title: str, python: str, bridge: str, variables: Mapping[str, str], **setup: object
    ) -> None:
        self._command, self._setup = (title, python, bridge, variables), setup
        self._lock = threading.Lock()
        self._child = self._start()

    def child(self) -> ChildProcess:
        with self._lock:
            if not self._child.alive:
                self._child = self._start()
            return self._child

    def _start(self) -> ChildProcess:
        child = ChildProcess(*self._command)
        try:
            child.ask("start", **self._setup)
        except BaseException:
            child.stop()
            raise
        return child


class ChildSession:
    """One call's state in a child. If another call kills that child, the state is replayed in the next."""

    _numbers = count(1)

    def __init__(self, program: RestartingChild, timeout_s: float) -> None:
        self._timeout_s = timeout_s
        self._program, self._child, self._id = program, program.child(), f"call-{next(self._numbers)}"
        self._history: list[tuple[str, dict[str, object], str]] = []  # each request, and its answer

    def ask(self, method: str, **arguments: object) -> Any:
        while True:
            try:
                answer = self._send(method, arguments)
            except _Stopped as stopped:
                self._rebuild(stopped)
            else:
                self._history.append((method, arguments, json.dumps(answer)))
                return answer

    def close(self) -> None:
        with suppress(ChildFailed):
            self._child.ask("close", world=self._id)

    def _send(self, method: str, arguments: dict[str, object]) -> Any:
        timeout_s = self._timeout_s if method == "call" else None
        return self._child.ask(method, timeout_s, world=self._id, **arguments)

    def _rebuild(self, cause: _Stopped) -> None:
        self._child = self._program.child()
        with suppress(_Stopped):  # yet again, which the next request finds too
            for method, arguments, answer in self._history:
                again = json.dumps(self._send(method, arguments))
                if method == "call" and again != answer:  # the agent has acted on the first
                    raise ChildFailed(f"its state was lost, and does not repeat. In another call: {cause}")


def announce_code(which: str) -> None:
    """Only in the command's own process, since each worker of a batch loads the pack again."""
    if multiprocessing.parent_process() is None:
        logger.info(f"Loading a pack runs its code: here {which}")


def _environment() -> dict[str, str]:
    variables = {name: value for name, value in os.environ.items() if not _WITHHELD.fullmatch(name)}
    if paths := variables.get("PYTHONPATH"):  # the child has another working folder
        variables["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, paths.split(os.pathsep)))
    return variables | _ALWAYS


def _listen(pipe: IO[bytes], answers: SimpleQueue[bytes]) -> None:
    with pipe:
        for line in pipe:
            answers.put(line)
    answers.put(b"")


def _stop(process: "subprocess.Popen[bytes]", printed: IO[bytes]) -> None:
    """The supervisor stops when its input ends, which also happens if this process is killed."""
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()
    with suppress(subprocess.TimeoutExpired):
        process.wait(_EXIT_WAIT_S)
    printed.close()
