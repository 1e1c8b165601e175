"""Places a batch's calls, in this process or in several."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from engine.runs.models import load_models
from engine.runs.plan import Plan, Planner
from engine.runs.simulate import simulate
from engine.settings import Settings
from verifier.result import Result

_planner = cache(Planner)


def place_calls(plans: Mapping[Path, Plan], workers: int) -> Iterator[Result]:
    """Each call's result, as it finishes."""
    if workers == 1 or len(plans) <= 1:
        yield from (_place(plan, folder) for folder, plan in plans.items())
        return
    # Spawned, because the threads of the speech libraries do not survive a fork.
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent) as pool:
        try:
            with _deaf_to_ctrl_c():
                futures = [pool.submit(_plan_and_place, plan.settings, at) for at, plan in plans.items()]
            yield from (future.result() for future in as_completed(futures))
        except BaseException:
            for worker in multiprocessing.active_children():  # rather than wait for the queued calls
                worker.terminate()
            raise


def _place(plan: Plan, folder: Path) -> Result:
    return simulate(plan, load_models(plan), folder).result


def _plan_and_place(settings: Settings, folder: Path) -> Result:
    """A plan holds a pack's code, which cannot be sent to another process."""
    return _place(_planner().plan(settings), folder)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers started meanwhile stay so from their first moment, and leave Ctrl-C to the parent."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _follow_parent() -> None:
    """If the parent is killed, no worker may go on writing to the run."""
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
