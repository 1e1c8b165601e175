"""Scores the scripted caller's replies to single turns. README.md gives the methods."""

import argparse
import random
from pathlib import Path

from benchmarks.caller.cases import Case, read_cases
from benchmarks.caller.labels import check_label
from benchmarks.caller.scoring import describe, score, summary
from benchmarks.caller.sgd import sgd_cases
from packs.inputs.errors import BadInput
from personas.scripted.understand.reader import RulesReader


def _parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("folder", type=Path)
    shared.add_argument("--misses", action="store_true", help="print each miss, with the acts read")
    shared.add_argument("--kind", default="", help="only the kinds of turn whose names have this")
    shared.add_argument("--limit", type=int, metavar="N", help="a sample of so many cases")
    shared.add_argument("--seed", type=int, default=0)
    shared.add_argument("--check", action="store_true", help="only check and count the cases")
    parser = argparse.ArgumentParser(prog="python -m benchmarks.caller", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("turns", parents=[shared], help="written cases, in a folder or a file")
    sgd = commands.add_parser("sgd", parents=[shared], help="the Schema-Guided Dialogue corpus")
    sgd.add_argument("--split", choices=("train", "dev"), default="train")
    sgd.add_argument("--services", nargs="+", default=(), metavar="NAME", help="in place of the usual ones")
    return parser


def _cases(given: argparse.Namespace) -> list[Case]:
    is_sgd = given.command == "sgd"
    found = (
        sgd_cases(given.folder, given.split, given.services, given.seed)
        if is_sgd
        else read_cases(given.folder)
    )
    if not (cases := [case for case in found if given.kind in case.kind]):
        raise BadInput("there are no such cases")
    if given.limit and 0 < given.limit < len(cases):
        cases = random.Random(given.seed).sample(cases, given.limit)
    for case in cases:
        check_label(case)
    return cases


def main() -> None:
    parser = _parser()
    given = parser.parse_args()
    try:
        cases = _cases(given)
    except BadInput as error:
        parser.exit(2, f"{error}\n")
    if given.check:
        print(f"{len(cases)} cases")
        return
    reader = RulesReader()
    scored = [score(case, reader) for case in cases]
    misses = [each for each in scored if given.misses and not each.is_right]
    print(*map(describe, sorted(misses, key=lambda miss: miss.case.kind)), *summary(scored), sep="\n")


if __name__ == "__main__":
    main()
