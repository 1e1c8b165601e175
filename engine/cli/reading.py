"""The score command."""

from pathlib import Path

from engine.cli import terminal
from engine.cli.stdout import print_json
from verifier.rules import rules_named
from verifier.score import score_path


def score(path: Path, rules: str, as_json: bool) -> None:
    pooled = score_path(path, rules_named(rules))
    if as_json:
        print_json(pooled)
    elif len(pooled["calls"]) == 1:
        terminal.show_result(pooled["calls"][0] | pooled)
    else:
        terminal.show_pooled(pooled)
