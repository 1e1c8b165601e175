"""Times whole commands, start-up and model loading included. Exits 1 if a target is missed.

Run on a quiet machine: python -m benchmarks.speed
"""

import json
import subprocess
import sys
import tempfile
import time
from statistics import median

REPEATS = 3
HELP_TARGET_S = 0.5
TEXT_TARGET_S = 3.0
CALLS: tuple[list[str], ...] = (
    ["--no-cache"],
    ["--no-cache", "--tick-ms", "200"],
    [],
    ["--condition", "text"],
)


def timed(*arguments: str) -> tuple[float, bytes]:
    """The median seconds that a command takes, and what it printed."""
    seconds = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        output = subprocess.check_output([sys.executable, "-m", "engine", *arguments])
        seconds.append(time.perf_counter() - started)
    return median(seconds), output


def main() -> None:
    help_s, _ = timed("--help")
    print(f"--help: {help_s:.2f} s")
    met = help_s < HELP_TARGET_S
    with tempfile.TemporaryDirectory() as folder:
        simulate = ["simulate", "--seed", "7", "--json", "--out", folder, "--overwrite"]
        timed(*simulate)  # fetches the models, and fills the cache for the case that uses it
        for options in CALLS:
            wall_s, output = timed(*simulate, *options)
            call_s = json.loads(output)["duration_s"]
            command = " ".join([*simulate[:3], *options])
            print(
                f"{command}: {call_s:.1f} s of call in {wall_s:.1f} s, {call_s / wall_s:.1f} times real time"
            )
            met &= wall_s < (TEXT_TARGET_S if "text" in options else call_s)
    sys.exit(0 if met else "A target was missed.")


if __name__ == "__main__":
    main()
