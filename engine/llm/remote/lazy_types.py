"""Spares `import openai` its hundreds of typed models, which are most of its time and of no use here."""

import sys
import threading
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType


def defer_types() -> None:
    """Each package still loads in full for whoever asks it for a name, such as a user's own agent."""
    client = None if "openai" in sys.modules else find_spec("openai")
    if client and (types := _defer("openai.types", client)):
        responses = _defer("openai.types.responses", types)
        if responses:
            vars(sys.modules[types.name])["responses"] = sys.modules[responses.name]


def _defer(name: str, parent: ModuleSpec) -> ModuleSpec | None:
    """importlib's LazyLoader will not do: importing any submodule wakes it."""
    spec = PathFinder.find_spec(name, parent.submodule_search_locations)
    if spec:
        sys.modules[name] = _asleep(spec)
    return spec


def _asleep(spec: ModuleSpec) -> ModuleType:
    module, lock, loaders = module_from_spec(spec), threading.RLock(), [spec.loader]

    def wake(name: str) -> object:
        with lock:
            if loaders and (loader := loaders.pop()):
                loader.exec_module(module)
        if name not in vars(module):
            raise AttributeError(f"module '{spec.name}' has no attribute '{name}'")
        return vars(module)[name]

    vars(module)["__getattr__"] = wake
    return module
