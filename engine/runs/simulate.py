"""Places one call and records it."""

import platform
import time
import traceback
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from engine.call.jobs import Lockstep
from engine.runs.folder import HOST_NAME, RESULT_NAME, drafting
from engine.runs.models import Models
from engine.runs.plan import Plan
from engine.runs.wiring import wire
from packs.world import PackWorld
from verifier.log import Closing, Tick
from verifier.result import Result, result

HOST_VERSION = 1
_ERROR_CHARS = 1000


@dataclass(frozen=True)
class Placed:
    result: Result
    wall_s: float
    traceback: str | None  # if a part of the call broke


def simulate(
    plan: Plan, models: Models, folder: Path, watch: Callable[[Tick], None] = lambda _: None
) -> Placed:
    started = time.perf_counter()
    with closing(PackWorld(plan.pack, plan.task)) as world:
        call = wire(plan, models, world, Lockstep())
        with drafting(folder, plan.condition.has_audio) as draft:
            draft.add_line(plan.header(models.fingerprints()))
            for moment in call.run():
                draft.add_line(moment.tick)
                draft.add_audio(moment.caller_audio, moment.agent_audio)
                watch(moment.tick)
            ending, error, ticks = moment.ending or "error", moment.error, moment.tick.t + 1
            draft.add_line(
                Closing(end_reason=ending, ticks=ticks, change=world.change(), error=_brief(error))
            )

            trace = "".join(traceback.format_exception(error)) if error else None
            placed = Placed(result(draft.read_back()), time.perf_counter() - started, trace)
            draft.add_document(HOST_NAME, _host_notes(plan, placed))
            draft.add_document(RESULT_NAME, placed.result)
    return placed


def _brief(error: BaseException | None) -> str | None:
    if error is None:
        return None
    return f"{type(error).__name__}: {error}"[:_ERROR_CHARS].encode(errors="replace").decode()


def _host_notes(plan: Plan, placed: Placed) -> dict[str, object]:
    """All that may differ between two placings of the same call."""
    return {
        "version": HOST_VERSION,
        "wall_s": round(placed.wall_s, 3),
        "python": platform.python_version(),
        "platform": platform.platform(),
        "settings": plan.settings.model_dump(),
        "traceback": placed.traceback,
    }
