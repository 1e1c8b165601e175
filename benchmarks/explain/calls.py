"""The call that each seed stands for. Lines and settings are harsh, so that many calls fail."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.explain.flaws import MISTAKES, Flaw, gives_up
from engine.agents.oracle.agent import oracle
from engine.agents.oracle.caller_values import caller_value
from engine.agents.rules import receptionist
from engine.analysis.explain.run import Changes
from engine.settings.loading import load_settings
from engine.simulation.agents.chat import PythonAgent
from engine.simulation.models import load_models
from engine.simulation.plan import Plan
from engine.simulation.planner import Planner
from engine.simulation.simulate import simulate
from packs.format.schema import Task
from verifier.log.reader import LOG_NAME, read_log
from verifier.log.schema import Log

PACKS = ("dental", "dental", "motel", "support", "healthcare", "legal")
KINDS = ("noise", "mistake", "endpoint", "noise", "mistake", "slow", "endpoint", "noise")  # in turn
_CHEAP = {
    "asr.model": "openai/whisper-tiny",
    "asr.skip_unread": True,
    "asr.partial_every_ms": 60_000,
    "tick_ms": 100,
    "limits.call_s": 150,
    "device": "cpu",
}
_MOST_STEPS = 5
_planner = Planner()


@dataclass(frozen=True)
class SeededCall:
    folder: Path
    kind: str
    settings: Changes
    flaw: Flaw | None

    def __str__(self) -> str:
        which = (self.settings[name] for name in ("seed", "pack", "task", "condition", "agent"))
        return " ".join(map(str, [*which, self.flaw.__name__ if self.flaw else "as it is", f"({self.kind})"]))

    def plan(self, changes: Changes) -> Plan:
        plan = _planner.plan(load_settings(None, [], changes, self.settings))
        if self.flaw is None:
            return plan
        assert plan.rubric
        sound = receptionist if plan.agent.name == "rules" else oracle(plan.pack, plan.task, plan.rubric)
        model = partial(self.flaw, sound, _tools(plan.task)[-1])
        return replace(
            plan, agent=PythonAgent(f"python:{plan.agent.name}:{self.flaw.__name__}", lambda: model)
        )

    def log(self, name: str, changes: Changes) -> Log:
        """Runs the call, unless the folder already holds it."""
        folder = self.folder / name
        if not (folder / LOG_NAME).is_file():
            plan = self.plan(changes)
            simulate(plan, load_models(plan), folder)
        return read_log(folder / LOG_NAME)


def draw(seed: int, folder: Path) -> SeededCall:
    rng, kind = Random(seed), KINDS[seed % len(KINDS)]
    pack = rng.choice(PACKS)
    agent = "rules" if pack == "dental" and rng.random() < 0.7 else "oracle"
    tasks = _short_tasks(pack, (0, 1) if kind in ("mistake", "slow") else (1,))
    which = {"seed": seed, "agent": agent, "pack": pack, "task": rng.choice(tasks)}
    flaw = rng.choice(MISTAKES if kind == "mistake" else [None] if kind == "slow" else [None, gives_up])
    return SeededCall(folder, kind, _CHEAP | which | _adverse_settings(kind, rng), flaw)


def _adverse_settings(kind: str, rng: Random) -> dict[str, object]:
    if kind == "noise":
        condition = rng.choice(["realistic", "realistic", "noise+accents", "noise"])
        return {"condition": condition, "line.snr_db": rng.choice([3, 5, 8])}
    if kind == "endpoint":
        hasty = {"endpoint.policy": "silence", "endpoint.silence_ms": rng.choice([100, 200, 300])}
        pauses = {"caller.number_pause_chance": 1, "caller.hesitate_chance": 0.6, "caller.pause_ms": 1500}
        return hasty | pauses | {"condition": "turn-taking"}
    if kind == "slow":
        slow = rng.choice(["llm.first_token_ms", "llm.first_token_ms", "tools.delay_ms"])
        return {
            "condition": rng.choice(["text", "clean"]),
            slow: rng.choice([6_000, 9_000, 15_000, 30_000]),
        }
    return {"condition": rng.choice(["text", "clean", "accents", "noise", "realistic"])}


def _short_tasks(name: str, values: tuple[int, ...]) -> list[str]:
    """Those with few steps, in which the agent uses a tool and needs so many values by ear."""
    pack = _planner.pack(name)

    def by_ear(task: Task) -> int:
        given = (each for step in task.solution for each in step.arguments.items())
        return len({fact.name for each in given if (fact := caller_value(*each, task.caller, pack.spec))})

    short = (task for task in pack.tasks.values() if len(task.solution) <= _MOST_STEPS and _tools(task))
    found = {task.id: by_ear(task) for task in short}
    return [task for task, count in found.items() if count in values] or [
        task for task, count in found.items() if count == max(values) + 1
    ]


def _tools(task: Task) -> list[str]:
    return [step.tool for step in task.solution if step.tool and step.tool != "end_call"]
