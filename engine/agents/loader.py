"""Finds the model that --agent names."""

import hashlib
import importlib
import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from engine.agents.chat import Chat, ChatModel, Reply
from engine.agents.rules import receptionist
from packs.errors import BadInput, choose, unknown

_OWN = "python:MODULE:NAME"


@dataclass(frozen=True)
class Agent:
    name: str
    create: Callable[[], ChatModel]  # once for each call
    fingerprint: str | None = None  # of the user's code


def idle(chat: Chat) -> Reply:
    """Says and does nothing: the floor that no task may pass."""
    return Reply()


def load_agent(name: str, pack: str) -> Agent:
    kind, colon, target = name.partition(":")
    if colon and kind.lower() == "python":
        return _from_python(target)
    built_in: dict[str, ChatModel] = {"rules": receptionist, "idle": idle}
    name = choose("agent", name, [*built_in, _OWN])
    if name == "rules" and pack != "dental":
        raise BadInput(f"the rules agent knows only the dental pack. For {pack}, use --agent {_OWN} or idle")
    return Agent(name, lambda: built_in[name])


def _from_python(target: str) -> Agent:
    module_name, _, attribute = target.partition(":")
    if not (module_name and attribute):
        raise BadInput(f"agent 'python:{target}' should look like {_OWN}")
    if str(Path.cwd()) not in sys.path:  # `python -m engine` has it there, but `tickline` does not
        sys.path.append(str(Path.cwd()))
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise BadInput(f"cannot import {module_name}: {type(error).__name__}: {error}") from error
    callables = {name: item for name, item in vars(module).items() if callable(item)}
    if attribute not in callables:
        raise BadInput(f"{module_name}: {unknown('function or class', attribute, callables)}")
    model = callables[attribute]
    source = Path(module.__file__).read_bytes() if module.__file__ else b""
    create = partial(_instance, model) if inspect.isclass(model) else lambda: model
    return Agent(f"python:{target}", create, hashlib.sha256(source).hexdigest()[:16])


def _instance(kind: type) -> ChatModel:
    try:
        model: ChatModel = kind()
    except (Exception, SystemExit) as error:
        raise BadInput(f"cannot create {kind.__name__}(): {type(error).__name__}: {error}") from error
    return model
