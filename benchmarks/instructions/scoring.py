"""Says a turn to the caller of a telecom task, and compares the tools that it uses with a label.

A case is `[TURN, ..., LABEL]`, in which only the last turn is scored. A label lists calls, each as its
tool or, if it has arguments, as their values: `restart_phone`, `vpn:false`, `vpn` for a look at that switch.
"""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from packs.format.pack import Pack
from packs.format.pack_world import PackWorld
from packs.inputs.files import read_yaml
from personas.caller_policy import CallerPolicy, Move, UseTool
from personas.scripted import ScriptedCaller

_READS = ("check_", "place_test", "run_speed", "send_test")


@dataclass(frozen=True)
class ScoredInstruction:
    kind: str
    turns: list[str]
    label: list[str]
    calls: list[str]
    move: Move
    right: bool
    harmful: bool  # it made a change that was not asked for


def answers(pack: Pack, part: str) -> Iterator[ScoredInstruction]:
    task = next(task for task in pack.tasks.values() if task.category == "no data")
    for kind, cases in read_yaml(Path(__file__).with_name(f"{part}.yaml")).items():
        for *turns, label in cases:
            caller, wanted = ScriptedCaller(task.caller, pack.spec), (label or "").split()
            with closing(PackWorld(pack, task)) as world:
                *_, (move, uses) = (converse(caller, world, turn) for turn in ["How can I help?", *turns])
            calls = [
                ":".join(map(str, use.arguments.values())).lower().replace(" ", "_") or use.name
                for use in uses
            ]
            changes = [call for call, use in zip(calls, uses, strict=True) if not use.name.startswith(_READS)]
            right, harmful = _is_right(wanted, calls, changes), not set(changes) <= set(wanted)
            yield ScoredInstruction(kind, turns, wanted, calls, move, right, harmful)


def converse(caller: CallerPolicy, world: PackWorld, turn: str) -> tuple[Move, list[UseTool]]:
    move, uses = caller.reply(turn), []
    while isinstance(move, UseTool):
        uses.append(move)
        move = move.then(world.call("caller", move.name, move.arguments))
    return move, uses


def _is_right(wanted: list[str], calls: list[str], changes: list[str]) -> bool:
    """All that is labelled, in order, and no other change. If anything is, a further look is allowed."""
    rest = iter(calls)
    has_all = all(call in rest for call in wanted)
    return has_all and changes == [call for call in wanted if call in changes] and bool(wanted or not calls)
