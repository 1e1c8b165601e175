"""Whole commands, start-up and model loading included."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.speed.calls import LONGEST_S, SEED, seconds_for
from benchmarks.speed.figure import Figure

_REPEATS = 3
_TEXT_TARGET_S = 3.0
_CALLS: tuple[list[str], ...] = (["--no-cache"], [], ["--condition", "text"])


def commands(device: str, folder: Path) -> Iterator[Figure]:
    yield Figure("--help", _median_s("--help"), "s", at_most=0.5)
    simulate = ["simulate", "--seed", "7", "--device", device, "--out", str(folder), "--overwrite"]
    _run(*simulate)  # fetches the models, and fills the cache for the case that uses it
    for options in _CALLS:
        wall_s = _median_s(*simulate, *options)
        call_s = json.loads((folder / "result.json").read_bytes())["duration_s"]
        name = f"{' '.join([*simulate[:3], *options])}, a call of {call_s:.1f} s"
        yield Figure(name, wall_s, "s", at_most=_TEXT_TARGET_S if "text" in options else call_s)


def workers(device: str, folder: Path) -> Iterator[Figure]:
    batch = ["batch", "--seed", str(SEED), "--no-cache", "--device", device]
    batch += ["--set", f"limits.call_s={LONGEST_S}"]
    one, two = (_seconds(*batch, "--workers", count, "--out", str(folder / count)) for count in "12")
    yield Figure("The dental tasks on one worker", one, "s")
    yield Figure("Two workers against one", one / two, "×", at_least=1.7)


def _median_s(*arguments: str) -> float:
    return median(_seconds(*arguments) for _ in range(_REPEATS))


def _seconds(*arguments: str) -> float:
    return seconds_for(lambda: _run(*arguments))


def _run(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "engine", *arguments], check=True, stdout=subprocess.DEVNULL)
