"""The functions in a pack's checks.py, which a task may name under `python`."""

from collections.abc import Callable
from functools import partial

from packs.format.errors import ToolFailed
from packs.format.pack import Pack
from packs.inputs.errors import fault_in
from packs.inputs.guard import guarded
from packs.judging import Call, Finding


def run_check(pack: Pack, name: str, call: Call) -> Finding:
    """A check that breaks says nothing of the agent, so the call gets no verdict."""
    try:
        return guarded(partial(_finding, pack.python_checks[name], call), pack.timeout_s, "tools.timeout_s")
    except Exception as error:
        where = fault_in(pack.folder, error).replace(f"{pack.folder}/", "").removeprefix(f"{pack.folder}: ")
        raise ToolFailed(f"check {name}: {where}") from error


def _finding(check: Callable[[Call], object], call: Call) -> Finding:
    match check(call):
        case None:
            return Finding("pass")
        case str(fault) if fault:
            return Finding("fail", reason=fault)
        case Finding() as found:
            return found
        case other:  # True might mean either a pass or a fault
            raise TypeError(f"a check must return None, its fault as text, or a Finding, not {other!r:.80}")
