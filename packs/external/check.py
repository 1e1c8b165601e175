"""What `packs check` asks of each task of another benchmark."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from packs.format.errors import BrokenTask, as_broken_task
from packs.format.pack import Benchmark, Pack
from packs.format.schema import Task
from packs.format.world import ExternalCheck


@dataclass(frozen=True)
class ReferenceReplay:
    task: str
    own_id: str  # the benchmark's
    reference_passes: bool
    idle_passes: bool
    problems: Sequence[str]  # the checks that its reference fails
    warnings: Sequence[str]
    not_checked: Sequence[str]


def replay_tasks(pack: Pack, only: Sequence[str] = ()) -> Iterator[ReferenceReplay]:
    external = pack.external
    assert external
    for task in [pack.task(name) for name in only] or pack.tasks.values():
        try:
            yield _replayed(external, pack, task)
        except BrokenTask as error:
            yield ReferenceReplay(task.id, external.ids[task.id], False, False, [error.problem], (), ())


def _replayed(external: Benchmark, pack: Pack, task: Task) -> ReferenceReplay:
    reference, idle = _checks(external, pack, task, solve=True), _checks(external, pack, task, solve=False)
    problems = [f"its reference fails {name} ({why})" for name, passed, why in reference if passed is False]
    return ReferenceReplay(
        task=task.id,
        own_id=external.ids[task.id],
        reference_passes=not problems,
        idle_passes=all(check.passed is not False for check in idle),
        problems=problems,
        warnings=external.warnings(pack, task),
        not_checked=[*(check.detail for check in reference if check.passed is None), *task.checks.criteria],
    )


def _checks(external: Benchmark, pack: Pack, task: Task, solve: bool) -> list[ExternalCheck]:
    with as_broken_task(task.id), closing(external.world(pack, task)) as world:
        return world.judge("caller_hung_up", world.play_reference() if solve else ())
