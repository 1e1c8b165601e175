"""Many calls in one run folder, which the same command resumes."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from filelock import FileLock, Timeout

from engine.config import flattened
from engine.runs.folder import is_finished, is_occupied
from engine.runs.models import load_noises
from engine.runs.plan import Plan, Planner
from engine.settings import Settings
from packs.errors import BadInput
from packs.files import read_text
from packs.loader import built_in_packs
from verifier.log import VERSION, Header
from verifier.reader import LOG_NAME, read_log

RUN_NAME = "run.json"
RUN_VERSION = 1
MAX_CALLS = 100_000
# What may differ from one call of a run to the next.
_PER_CALL = {
    "task",
    "trial",
    "agent",
    "condition",
    "persona",
    "tts.voice",
    "llm.timing",
    "agent's code",
    "persona's file",
}
_SOURCES = {
    "pack": "pack's files",
    "agent": "agent's code",
    "persona": "persona's file",
    "noise": "noise recordings",
    "caller": "scripted caller's embeddings",
}
# The version 1 log's release drew other personas, and had another default for a setting.
_DRAWN = {"persona", "tts.voice", "persona's file"}
_FORMER_DEFAULTS = {"endpoint.silence_ms": 600}


def plan_batch(
    settings: Settings, agents: Sequence[str], conditions: Sequence[str], tasks: Sequence[str], trials: int
) -> dict[Path, Plan]:
    """Each call's plan, by its place in the run. Trial by trial, so that a stopped run covers every task."""
    planner = Planner()
    _recordings(settings)  # bad ones are refused before the run folder is made
    axes: dict[str, Sequence[object]] = {
        "trial": range(settings.trial, settings.trial + min(trials, MAX_CALLS + 1)),
        "task": tasks or ([settings.task] if settings.task else list(planner.pack(settings.pack).tasks)),
        "condition": conditions or [settings.condition],
        "agent": agents or [settings.agent],
    }
    if trials * len(axes["task"]) * len(axes["condition"]) * len(axes["agent"]) > MAX_CALLS:
        raise BadInput(f"a batch may hold at most {MAX_CALLS:,} calls: use fewer --trials")
    choices = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
    plans = (planner.plan(settings.model_copy(update=choice | {"replay": None})) for choice in choices)
    places = {_place(plan): plan for plan in plans}
    if not settings.replay:
        return places
    return {
        place: planner.plan(plan.settings.model_copy(update={"replay": str(Path(settings.replay, place))}))
        for place, plan in places.items()
    }


@dataclass(frozen=True)
class Claim:
    missing: dict[Path, Plan]  # the calls still to place, by folder
    older: int  # how many of those in the run were placed by an earlier release


@contextmanager
def claimed(run: Path, plans: Mapping[Path, Plan]) -> Iterator[Claim]:
    """Holds the run folder for a batch that fits with it."""
    if not is_occupied(run):
        run.mkdir(parents=True, exist_ok=True)
        (run / RUN_NAME).write_text(json.dumps({"version": RUN_VERSION}) + "\n")
    _require_run(run)
    try:
        lock = FileLock(run / ".lock").acquire(blocking=False)
    except Timeout:
        raise BadInput(
            f"another batch is writing to {run}. Let it finish, or choose another --out."
        ) from None
    with lock:
        missing = {run / place: plan for place, plan in plans.items() if not is_finished(run / place)}
        older = 0
        for log in run.rglob(LOG_NAME):
            if log.parent in missing:
                continue
            header = _header_if_whole(log)
            older += header.version < VERSION
            if why := _misfit(header, log.parent.relative_to(run), plans):
                raise BadInput(f"{run} holds calls that were placed {why}. Choose another --out.")
        yield Claim(missing, older)


def _place(plan: Plan) -> Path:
    agent = re.sub(r"[^\w.]+", "-", plan.agent.name)
    return Path(agent, plan.condition.name, plan.task.id, f"trial-{plan.settings.trial}")


def _require_run(run: Path) -> None:
    try:
        version = json.loads(read_text(run / RUN_NAME))["version"]
    except (BadInput, ValueError, LookupError, TypeError, RecursionError):
        raise BadInput(f"{run} is not empty, and has no readable {RUN_NAME}. Choose another --out.") from None
    if version != RUN_VERSION:
        raise BadInput(f"{run} has version {version}, and this release reads version {RUN_VERSION}")


def _header_if_whole(log: Path) -> Header:
    try:
        return read_log(log).header
    except BadInput as error:
        raise BadInput(f"{error}. To place that call again, delete {log.parent}") from error


def _misfit(header: Header, place: Path, plans: Mapping[Path, Plan]) -> str | None:
    """A call of this batch must match its plan. Any other need only share the run's settings."""
    then = _terms(header)
    plan = plans.get(place, next(iter(plans.values())))
    now = _terms(plan.header(_recordings(plan.settings)))
    if header.version == 1:
        then = _still_comparable(then, plan.settings)
    if header.version < VERSION and plan.settings.pack.lower() in built_in_packs():
        del now[_SOURCES["pack"]]  # it was the upgrade that changed them
    differing = [name for name, value in now.items() if then.get(name, value) != value]
    shared = [name for name in differing if name not in _PER_CALL]
    if not (shared or (differing and place in plans)):
        return None
    name = (shared or differing)[0]
    if name in _SOURCES.values():
        return f"before a change to the {name}"
    return f"with {name}={then[name]}, not {now[name]}"


def _still_comparable(terms: dict[str, object], settings: Settings) -> dict[str, object]:
    """Without what an upgrade changes for one and the same command, so that the command still resumes."""
    given = dict(flattened(settings.model_dump(exclude_unset=True)))
    moved = {name for name, old in _FORMER_DEFAULTS.items() if terms.get(name) == old and name not in given}
    drawn = set() if settings.persona else _DRAWN
    return {name: value for name, value in terms.items() if name not in moved | drawn}


def _terms(header: Header) -> dict[str, object]:
    sources = {_SOURCES[name]: digest for name, digest in header.fingerprints.items() if name in _SOURCES}
    return dict(flattened(header.settings)) | sources


def _recordings(settings: Settings) -> dict[str, str]:
    """The fingerprint of the user's own noises, if there are any."""
    return {} if settings.line.noise_dir is None else {"noise": load_noises(settings.line).fingerprint}
