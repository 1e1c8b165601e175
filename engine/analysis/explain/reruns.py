"""Counterfactual reruns of a failed call, each with one part made perfect, to find the part to change."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.analysis.explain.diagnosis import Diagnosis, diagnose
from engine.analysis.explain.finding import RERUN
from engine.llm.faults import QuotaSpent
from engine.settings.loading import flattened
from engine.simulation.models import load_models
from engine.simulation.plan import Plan
from engine.simulation.simulate import simulate
from verifier.log.schema import Log

Changes = Mapping[str, object]  # settings, by dotted name

CONTROL, ALL = "control", "all"
PARTS = {"perfect-transcript": "recogniser", "perfect-turn-ends": "endpointer", "no-delay": "latency"}
_HEARING: dict[str, Changes] = {
    "perfect-transcript": {"asr.perfect": True},
    "perfect-turn-ends": {"endpoint.policy": "perfect"},
}
_NO_DELAY: Changes = {
    "asr.delay_ms": 0,
    "llm.timing": "declared",
    "llm.first_token_ms": 0,
    "llm.tokens_per_s": 1e9,
    "llm.shift_ms": 0,
    "tools.delay_ms": 0,
    "tts.delay_ms": 0,
}


@dataclass(frozen=True)
class Rerun:
    name: str
    settings: Changes  # those that differ from the control's
    diagnosis: Diagnosis
    same_ticks: bool = False  # as the stored call's
    cost_usd: float | None = None
    path: Path | None = None  # where it is kept


@dataclass(frozen=True)
class Conclusion:
    change: Sequence[str]  # of recogniser, endpointer, latency, model and caller. Empty if it is not known.
    summary: str


def counterfactuals(control: Plan) -> dict[str, Changes]:
    """The reruns to make, leaving out any that would change nothing."""
    now = dict(flattened(control.settings.model_dump()))
    wanted = (_HEARING if control.condition.has_audio else {}) | {"no-delay": _NO_DELAY}
    single = {name: each for name, each in wanted.items() if any(now[key] != v for key, v in each.items())}
    together = {key: value for each in single.values() for key, value in each.items()}
    return {CONTROL: {}, **single, **({ALL: together} if len(single) > 1 else {})}


def run_reruns(original: Log, plan_with: Callable[[Changes], Plan], out: Path | None) -> Iterator[Rerun]:
    """Once the cap or the quota is spent, the rest are listed with no verdict."""
    wanted = counterfactuals(plan_with({}))
    try:
        for name, changes in list(wanted.items()):
            yield _run_one(original, name, changes, plan_with(changes), out and out / name)
            del wanted[name]
    except QuotaSpent as error:
        yield from (Rerun(*each, Diagnosis("errored", f"Stopped: {error}")) for each in wanted.items())


def _run_one(original: Log, name: str, changes: Changes, plan: Plan, path: Path | None) -> Rerun:
    with nullcontext(path) if path else TemporaryDirectory() as folder:
        call = simulate(plan, load_models(plan), Path(folder))
    sides = filter(None, dict(call.result.usage).values())
    costs = [side.cost_usd for side in sides if side.cost_usd is not None]
    same = call.log.ticks == original.ticks
    return Rerun(name, changes, diagnose(call.log, path), same, sum(costs) if costs else None, path)


def conclude(reruns: Sequence[Rerun]) -> Conclusion:
    found = {rerun.name: rerun.diagnosis for rerun in reruns}
    if found[CONTROL].outcome == "passed":
        return Conclusion([], "The call passed with nothing changed, so the reruns cannot show a cause.")
    parts = [part for name, part in PARTS.items() if name in found and found[name].outcome == "passed"]
    broken = [name for name, diagnosis in found.items() if diagnosis.outcome == "errored"]
    if CONTROL in broken or (broken and not parts):
        return Conclusion([], f"No conclusion, since these reruns have no verdict: {', '.join(broken)}.")
    if parts:
        others = f" So did changing only the {' or the '.join(parts[1:])}." if parts[1:] else ""
        return Conclusion(parts, f"Change the {parts[0]}: that alone made the call pass.{others}")
    best = reruns[-1].diagnosis
    if best.outcome == "passed":
        tried = [part for name, part in PARTS.items() if name in found]
        return Conclusion(tried, f"No one change was enough, but these together were: {', '.join(tried)}.")
    if best.cause is None and best.advice not in (None, RERUN):  # a doubt about a part that no rerun changes
        return Conclusion([], f"It fails with perfect hearing and no delay too. {best.advice}")
    if best.type == "caller":
        return Conclusion(
            ["caller"], "Change the caller: with all else perfect, its own error fails the call."
        )
    return Conclusion(
        ["model"], "Change the model or its prompt: it fails with perfect hearing and no delay."
    )
