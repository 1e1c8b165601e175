"""The score command."""

from collections.abc import Sequence
from pathlib import Path

from engine.cli import terminal
from engine.cli.stdout import print_json
from verifier.result import Result
from verifier.rules import TICKLINE, rules_named
from verifier.score import score_logs, score_path


def score(path: Path, rules: str, as_json: bool) -> None:
    _show(score_path(path, rules_named(rules)), as_json)


def show_score(logs: Sequence[Path], as_json: bool) -> Result:
    pooled = score_logs(logs, TICKLINE)
    _show(pooled, as_json)
    return pooled


def _show(pooled: Result, as_json: bool) -> None:
    if as_json:
        print_json(pooled)
    elif len(pooled["calls"]) == 1:
        terminal.show_result(pooled["calls"][0] | pooled)
    else:
        terminal.show_pooled(pooled)
