"""Reads a pack folder. Loading a pack runs its tools.py."""

import hashlib
import json
import sqlite3
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from packs import database
from packs.errors import BadInput, choose, fault_in, unknown, validated
from packs.files import read_text, read_yaml, yaml_files
from packs.schema import DataFile, PackSpec, Task, TaskFile, typed
from packs.tools import Context, Tool, handoff

_BUILT_IN = Path(__file__).parent


@dataclass(frozen=True)
class Agent:
    prompt: str
    tools: tuple[Tool, ...]


@dataclass(frozen=True)
class Pack:
    folder: Path
    spec: PackSpec
    agents: dict[str, Agent]
    caller_tools: tuple[Tool, ...]
    tools: dict[str, Tool]  # every tool, offered or not
    notes: Callable[[Context], str]
    tasks: dict[str, Task]
    database: bytes
    fingerprint: str

    def task(self, name: str | None) -> Task:
        """The named task, or the first."""
        return self.tasks[next(iter(self.tasks)) if name is None else choose("task", name, self.tasks)]


def built_in_packs() -> list[str]:
    return sorted(path.parent.name for path in _BUILT_IN.glob("*/pack.yaml"))


def load_pack(name: str) -> Pack:
    """`name` is a built-in pack or a folder."""
    folder = _find(name)
    spec_file = _file(folder, "pack.yaml")
    spec = validated(PackSpec, read_yaml(spec_file), spec_file)
    code, schema = read_text(_file(folder, "tools.py")), read_text(_file(folder, "schema.sql"))
    data = validated(DataFile, read_yaml(_file(folder, "data.yaml")), folder / "data.yaml")
    module = _run(code, _file(folder, "tools.py"))
    tools = {item.name: item for item in vars(module).values() if isinstance(item, Tool)}
    agents = {agent: _agent(agent, spec, tools, folder) for agent in spec.agents}
    tools |= {item.name: item for agent in agents.values() for item in agent.tools}
    _require("tool", spec.caller_tools, tools, f"{spec_file}: caller_tools")
    tasks = _tasks(_file(folder, "tasks"), spec, tools)
    # Of what the files mean, so that their line ends and the comments in their YAML do not count.
    parts = [code, schema, *(agent.prompt for agent in agents.values())]
    parts += [model.model_dump_json(exclude_defaults=True) for model in (spec, data, *tasks.values())]
    return Pack(
        folder=folder,
        spec=spec,
        agents=agents,
        caller_tools=tuple(tools[name] for name in spec.caller_tools),
        tools=tools,
        notes=getattr(module, "notes", lambda _: ""),
        tasks=tasks,
        database=_database(schema, data, spec, folder),
        fingerprint=hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16],
    )


def _find(name: str) -> Path:
    folder = Path(name).expanduser()
    if name.lower() not in built_in_packs() and (folder.is_dir() or len(folder.parts) > 1):
        return folder
    built_in = _BUILT_IN / choose("pack", name, built_in_packs())
    if (folder / "pack.yaml").exists() and not folder.samefile(built_in):
        print(f"Using the built-in {name}. For the folder here, give --pack ./{name}", file=sys.stderr)
    return built_in


def _file(folder: Path, name: str) -> Path:
    """A pack's own file, whatever the case of its name."""
    if (folder / name).exists():
        return folder / name
    spellings = (name.lower(), name.lower().replace(".yaml", ".yml"))
    for path in sorted(folder.glob("/".join("*" * len(Path(name).parts)))):
        if path.relative_to(folder).as_posix().lower() in spellings:
            return path
    raise BadInput(f"the pack in {folder} has no {name}")


def _run(code: str, path: Path) -> ModuleType:
    module = ModuleType(f"tickline_pack_{hashlib.sha256(code.encode()).hexdigest()[:16]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and pydantic look a class's module up there
    try:
        exec(compile(code, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise BadInput(fault_in(path, error)) from error
    return module


def _agent(name: str, spec: PackSpec, tools: dict[str, Tool], folder: Path) -> Agent:
    agent, where = spec.agents[name], f"{folder / 'pack.yaml'}: agents.{name}"
    _require("tool", agent.tools, tools, where)
    _require("agent", agent.handoffs, spec.agents, where)
    return Agent(
        prompt="\n\n".join(read_text(_file(folder, part)).strip() for part in agent.prompt),
        tools=(*(tools[name] for name in agent.tools), *(handoff(*edge) for edge in agent.handoffs.items())),
    )


def _database(schema: str, data: DataFile, spec: PackSpec, folder: Path) -> bytes:
    try:
        image = database.build(schema, data)
    except sqlite3.Error as error:
        source = (
            "data.yaml" if isinstance(error, sqlite3.DataError | sqlite3.IntegrityError) else "schema.sql"
        )
        raise BadInput(f"{folder / source}: {error}") from error
    columns = database.columns(image)
    _require("table", spec.ignore, columns, f"{folder / 'pack.yaml'}: ignore")
    for table, ignored in spec.ignore.items():
        _require("column", ignored, columns[table], f"{folder / 'pack.yaml'}: ignore.{table}")
    return image


def _tasks(folder: Path, spec: PackSpec, tools: dict[str, Tool]) -> dict[str, Task]:
    tasks: dict[str, Task] = {}
    for path in yaml_files(folder):
        for task in validated(TaskFile, read_yaml(path), path).tasks:
            if task.id.lower() in map(str.lower, tasks):
                raise BadInput(f"{path}: there are two tasks called '{task.id}'")
            _check_task(task, spec, tools, f"{path}: task {task.id}")
            tasks[task.id] = task
    if not tasks:
        raise BadInput(f"{folder} holds no tasks")
    return tasks


def _check_task(task: Task, spec: PackSpec, tools: dict[str, Tool], where: str) -> None:
    for step in (*task.setup, *task.solution, *task.checks.required, *task.checks.forbidden):
        _require("tool", [step.tool], tools, where)
        _require("argument", step.arguments, tools[step.tool].arguments.model_fields, f"{where}: {step.tool}")
    for request in task.caller.requests:
        _require("offer", request.accept, spec.offers, where)
        for name, text in (*task.caller.facts.items(), *request.facts.items()):
            _require("fact", [name], spec.facts, where)
            try:
                typed(spec.facts[name].kind, text)
            except ValueError as error:
                raise BadInput(f"{where}: {name}: {error}") from error


def _require(what: str, names: Iterable[str], valid: Iterable[str], where: str) -> None:
    for name in names:
        if name not in valid:
            raise BadInput(f"{where}: {unknown(what, name, valid)}")
