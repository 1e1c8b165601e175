"""Finds the user's τ²-bench, and loads one of its domains as a pack with one agent."""

import os
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from packs.external.assembly import ExternalAgent, assemble, caller_brief, own_ids
from packs.external.child import RestartingChild, announce_code
from packs.external.tau2.world import AGENT, Tau2World, judged_assertions, reference
from packs.format.checks import Checks
from packs.format.errors import BrokenTask
from packs.format.pack import Benchmark, Pack
from packs.format.schema import Task
from packs.inputs.errors import BadInput

# The retrievals that need no network and no shell. The first is the default.
RETRIEVALS = ("bm25", "grep_only", "bm25_grep", "golden_retrieval", "full_kb", "no_knowledge")
_KNOWLEDGE = "banking_knowledge"
_FORM = "tau2:DOMAIN[:SPLIT], such as tau2:airline or tau2:telecom:small"
_PREAMBLE = """\
You work in customer service, and are answering a phone call. Greet the caller, and help them as far as \
the policy below allows. All that you write is spoken aloud, so keep it short and use no formatting. \
What you read of the caller comes from speech recognition: have names and codes spelled when in doubt."""
_OWN_TOOLS = """\
You have tools of your own. Use one only when the agent asks you to do or look at something, and report \
what it shows. Never guess what it would show."""
PYTHON_VARIABLE, DATA_VARIABLE = "TICKLINE_TAU2_PYTHON", "TAU2_DATA_DIR"
# τ²-bench's libraries would fetch a price list as they load, and take the keys from a .env file.
_OFFLINE = {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "PYTHON_DOTENV_DISABLED": "1", "LOGURU_LEVEL": "ERROR"}


@dataclass(frozen=True)
class Domain:
    program: RestartingChild
    tasks: Mapping[str, dict[str, Any]]  # by their ids here
    policy: str

    def world(self, pack: Pack, task: Task) -> Tau2World:
        return Tau2World(self.program, pack, self._playable(task), self.policy)

    def warnings(self, pack: Pack, task: Task) -> Sequence[str]:
        """There are none, but a task that cannot be played is refused here, before any call."""
        self._playable(task)
        return []

    def _playable(self, task: Task) -> dict[str, Any]:
        entry = self.tasks[task.id]
        if (entry.get("initial_state") or {}).get("message_history"):
            raise BrokenTask(entry["id"], "it starts in mid-conversation, and a phone call cannot")
        return entry


def load_named_domain(name: str) -> Pack:
    _, *parts = (part.strip() for part in name.split(":"))
    if not (parts and all(parts)):
        raise BadInput(f"pack '{name}' should look like {_FORM}")
    return _load(parts[0].lower(), parts[1:], _data_folder())


def load_domain_folder(folder: Path) -> Pack:
    if folder.parts[-3:-1] != ("tau2", "domains"):
        raise BadInput(
            f"{folder} has no pack.yaml. If it is a τ²-bench domain, it has to lie in a tau2/domains "
            "folder, as in the data of a checkout."
        )
    return _load(folder.name, [], folder.parents[2])


def _load(domain: str, options: Sequence[str], data: Path | None) -> Pack:
    domain = _KNOWLEDGE if domain == "banking" else domain
    split, retrieval = _options(domain, options)
    python = _interpreter(data)
    announce_code(f"that of τ²-bench, under {python}")
    variables = _OFFLINE | ({DATA_VARIABLE: str(data)} if data else {})
    program = RestartingChild(
        "τ²-bench", python, "tau2_bridge.py", variables, domain=domain, split=split, retrieval=retrieval
    )
    found = program.child().ask("describe")
    ids = own_ids(task["id"] for task in found["tasks"])
    loaded = Domain(program, dict(zip(ids, found["tasks"], strict=True)), found["policy"])
    return assemble(
        name="-".join(["tau2", domain, *options]),
        description=f"The {domain} domain of τ²-bench, scored by its own evaluator.",
        folder=Path(found["data"], "tau2/domains", domain),
        benchmark=Benchmark("tau2-bench", ids, loaded.world, loaded.warnings),
        agents={AGENT: ExternalAgent(f"{_PREAMBLE}\n\n{found['policy']}", found["tools"]["agent"])},
        tasks=[_task(name, task, bool(found["tools"]["caller"])) for name, task in loaded.tasks.items()],
        sources=[found["digest"], found["tasks"], retrieval],
        caller_tools=found["tools"]["caller"],
    )


def _options(domain: str, options: Sequence[str]) -> tuple[str | None, str]:
    """The knowledge domain has no splits, and its option is how documents are found."""
    if len(options) > 1:
        raise BadInput(f"a τ²-bench pack takes one option: {_FORM}")
    if domain != _KNOWLEDGE or not options:
        return next(iter(options), None), RETRIEVALS[0]
    if options[0] not in RETRIEVALS:
        raise BadInput(
            f"'{options[0]}' is no retrieval that runs offline. Choose from: {', '.join(RETRIEVALS)}"
        )
    return None, options[0]


def _task(name: str, task: dict[str, Any], caller_has_tools: bool) -> Task:
    brief = task["brief"]
    if caller_has_tools and task.get("user_tools") != []:
        brief += f"\n\n{_OWN_TOOLS}"
    purpose = " ".join(((task.get("description") or {}).get("purpose") or "").split())
    assertions, counted = judged_assertions(task)
    checks = Checks(criteria=tuple(assertions) if counted else ())
    return Task(
        id=name, description=purpose, caller=caller_brief(brief), solution=reference(task), checks=checks
    )


def _data_folder() -> Path | None:
    """None leaves the choice to τ²-bench, which finds its data if installed from a checkout."""
    if not (given := os.environ.get(DATA_VARIABLE)):
        return None
    named = Path(given).expanduser().resolve()
    for folder in (named, named / "data"):
        if (folder / "tau2/domains").is_dir():
            return folder
    raise BadInput(
        f"{DATA_VARIABLE} should be a τ²-bench checkout's data folder, and {given} has no tau2/domains"
    )


def _interpreter(data: Path | None) -> str:
    """The interpreter that is named, or the checkout's own, or the one beside the `tau2` command."""
    if given := os.environ.get(PYTHON_VARIABLE):
        if found := _python_at(Path(given).expanduser()) or shutil.which(os.path.expanduser(given)):  # noqa: PTH111
            return str(Path(found).absolute())  # not resolved: a link is what makes a virtual environment
        raise BadInput(f"{PYTHON_VARIABLE} is {given}, which is no Python interpreter or virtual environment")
    command = shutil.which("tau2")
    places = [data and data.parent / ".venv", command and Path(command).resolve().parent.parent]
    for place in places:
        if place and (found := _python_at(place)):
            return found
    raise BadInput(
        "τ²-bench runs in an installation of your own, with Python 3.12 or 3.13. Set "
        f"{PYTHON_VARIABLE} to that interpreter, and {DATA_VARIABLE} to the data folder of its checkout."
    )


def _python_at(environment: Path) -> str | None:
    return shutil.which(environment / "bin/python") or shutil.which(environment / "Scripts/python.exe")
