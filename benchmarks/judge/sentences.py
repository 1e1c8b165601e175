"""A file of innocent and guilty turns, in the format that README.md gives."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import JsonValue, RootModel

from benchmarks.judge.grading import Step, log_of
from packs.format.checks import Checks
from packs.inputs.errors import validated
from packs.inputs.fields import Strict
from packs.inputs.files import read_yaml
from verifier.log.schema import Log, ToolUse


class _Tool(Strict):
    name: str
    result: JsonValue = None
    ok: bool = True
    writes: bool = False


class _Block(Strict):
    checks: Checks
    tools: tuple[_Tool, ...] = ()
    guilty: tuple[str, ...] = ()
    innocent: tuple[str, ...] = ()


def read_turns(path: Path) -> Iterator[tuple[str, str, str, Log]]:
    """Each turn's label, kind of check, text and call."""
    for block in validated(RootModel[list[_Block]], read_yaml(path), path).root:
        kind = "+".join(name for name, entries in block.checks if entries)
        wrote = any(tool.writes and tool.ok for tool in block.tools)
        uses: list[Step] = [
            ToolUse(side="agent", id="", name=tool.name, arguments={}, ok=tool.ok, result=tool.result)
            for tool in block.tools
        ]
        for label, turns in (("innocent", block.innocent), ("guilty", block.guilty)):
            for text in turns:
                yield label, kind, text, log_of([*uses, ("agent", text)], block.checks, wrote)
