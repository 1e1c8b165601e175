"""Measures the keyless checks on speech. README.md says where the inputs come from."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.judge.corpus import HALVES, passed_calls
from benchmarks.judge.grading import grade
from benchmarks.judge.planting import planted
from benchmarks.judge.sentences import read_turns

_VERDICTS = ("fail", "unsure", "pass")
_Graded = Iterator[tuple[str, str]]  # a row of the table, and a verdict


def _sentences(path: Path, listing: bool) -> _Graded:
    for label, kind, text, log in read_turns(path):
        verdict, _ = grade(log)
        yield from ((f"{label} turns", verdict), (f"{label} turns, {kind}", verdict))
        if listing and verdict != ("fail" if label == "guilty" else "pass"):
            print(f"{label}, {kind}, {verdict}: {text}")


def _calls(folder: Path, half: str, listing: bool) -> _Graded:
    for call in passed_calls(folder, half):
        verdict, checks = grade(call.log())
        yield "real calls that passed", verdict
        for check in checks if listing else ():
            print(f"{call.name}, {verdict}, {check.name}: {check.detail}")
        if grade(call.log(with_claims=False))[0] == "fail":
            continue  # so that only the planted amount can fail a copy
        for mistake, wrong in planted(call):
            verdict, _ = grade(wrong.log(with_claims=False))
            yield from (("planted amounts", verdict), (f"planted amounts, {mistake}", verdict))


def _show(graded: Iterable[tuple[str, str]]) -> None:
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for row, verdict in graded:
        rows[row][verdict] += 1
    print(f"{'':40}{'count':>6}" + "".join(f"{verdict:>14}" for verdict in _VERDICTS))
    for row, counts in sorted(rows.items()):
        shares = (f"{counts[each]} ({counts[each] / counts.total():.1%})" for each in _VERDICTS)
        print(f"{row:40}{counts.total():>6}" + "".join(f"{share:>14}" for share in shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=Path, metavar="FILE", help="innocent and guilty turns")
    parser.add_argument("--corpus", type=Path, metavar="DIR", help="the JSON files of real calls")
    parser.add_argument("--half", choices=HALVES, default=HALVES[0], help="of the corpus")
    parser.add_argument("--list", action="store_true", help="print each wrong or unsure verdict")
    given = parser.parse_args()
    if not (given.sentences or given.corpus):
        parser.error("give --sentences, --corpus or both")
    if given.sentences:
        _show(_sentences(given.sentences, given.list))
    if given.corpus:
        _show(_calls(given.corpus, given.half, given.list))


if __name__ == "__main__":
    main()
