"""python -m benchmarks.explain development|fresh FOLDER

The calls are kept in FOLDER, so the same command resumes. Empty it after a change to how calls go.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from audio.models.machine import limit_blas_threads
from benchmarks.explain.calls import SeededCall, draw
from engine.analysis.explain.diagnosis import Diagnosis, diagnose
from engine.analysis.explain.finding import Cause
from engine.analysis.explain.run import CONTROL, PARTS, Rerun, conclude, counterfactuals

FIRST_SEEDS = {"development": 0, "fresh": 1000}
FAILURES = 50


def failures(first_seed: int, folder: Path) -> Iterator[tuple[SeededCall, Diagnosis]]:
    for seed in count(first_seed):
        call = draw(seed, folder / str(seed))
        found = diagnose(call.log(CONTROL, {}))
        if found.outcome == "failed":
            yield call, found


def is_confirmed(call: SeededCall, cause: Cause) -> bool:
    """Whether `explain --rerun` says to change it. One rerun is enough to know that, if it passes."""
    wanted = counterfactuals(call.plan({}))

    def rerun(name: str) -> Rerun:
        return Rerun(name, wanted[name], diagnose(call.log(name, wanted[name])))

    if any(PARTS.get(name) == cause and rerun(name).diagnosis.outcome == "passed" for name in wanted):
        return True
    return cause in conclude([rerun(name) for name in wanted]).change


def main() -> None:
    limit_blas_threads()
    named, agreed = Counter[str](), Counter[str]()
    for call, found in islice(failures(FIRST_SEEDS[sys.argv[1]], Path(sys.argv[2])), FAILURES):
        verdict = "unclear"
        if found.cause:
            confirmed = is_confirmed(call, found.cause)
            named[found.cause] += 1
            agreed[found.cause] += confirmed
            verdict = f"{found.cause}, {'confirmed' if confirmed else 'NOT CONFIRMED'}"
        print(f"{call}: {verdict}", flush=True)
    for cause, times in named.most_common():
        print(f"{cause:12}{agreed[cause]} of {times}")
    print(f"Named a cause for {named.total()} of {FAILURES} failures. Reruns agree with {agreed.total()}.")


if __name__ == "__main__":
    main()
