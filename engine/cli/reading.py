"""The commands that only read: score, and packs."""

from collections.abc import Sequence
from pathlib import Path

from engine.cli import terminal
from engine.cli.stdout import print_json
from packs.loader import Pack, built_in_packs, load_pack
from verifier.result import Result
from verifier.rules import TICKLINE, rules_named
from verifier.score import score_logs, score_path


def score(path: Path, rules: str, as_json: bool) -> None:
    _show(score_path(path, rules_named(rules)), as_json)


def show_score(logs: Sequence[Path], as_json: bool) -> Result:
    pooled = score_logs(logs, TICKLINE)
    _show(pooled, as_json)
    return pooled


def list_packs(as_json: bool) -> None:
    summaries = [_summary(load_pack(name)) for name in built_in_packs()]
    if as_json:
        print_json(summaries)
    else:
        terminal.table([list(summary.values()) for summary in summaries], heading=list(summaries[0]))


def show_pack(name: str, as_json: bool) -> None:
    pack = load_pack(name)
    agents = {name: [tool.name for tool in agent.tools] for name, agent in pack.agents.items()}
    tasks = {task.id: task.description for task in pack.tasks.values()}
    if as_json:
        print_json(_summary(pack) | {"agent_tools": agents, "task_descriptions": tasks})
        return
    terminal.say(f"{pack.spec.name}: {pack.spec.description}\nIts files are in {pack.folder}\n")
    terminal.table([(name, ", ".join(tools)) for name, tools in agents.items()], heading=("agent", "tools"))
    terminal.say("")
    terminal.table(tasks.items(), heading=("task", "description"))


def _show(pooled: Result, as_json: bool) -> None:
    if as_json:
        print_json(pooled)
    elif len(pooled["calls"]) == 1:
        terminal.show_result(pooled["calls"][0] | pooled)
    else:
        terminal.show_pooled(pooled)


def _summary(pack: Pack) -> dict[str, object]:
    counts = {"agents": len(pack.agents), "tools": len(pack.tools), "tasks": len(pack.tasks)}
    return {"name": pack.spec.name, **counts, "description": pack.spec.description}
