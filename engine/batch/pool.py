"""The interface between the scheduler and its workers, and the default size of a pool."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from audio.models.device import Device
from engine.batch.grid import PlannedCall
from engine.simulation.plan import Plan
from verifier.score import CallScore

IN_FLIGHT = 8
_WORKER_BYTES = 10**9
_LOCAL_MODEL_BYTES = {"full": 10**10, "int8": 3 * 10**9}  # for one of 2 billion parameters


class WorkerLost(OSError):
    """A worker's process or machine died. Its calls may be given to another worker."""


@dataclass(frozen=True)
class WorkResult:
    score: CallScore
    files: Mapping[str, bytes] = field(default_factory=dict)  # from a worker that cannot reach the run
    waits_ms: Sequence[float] = ()  # for the first sentence of each of the agent's replies, as measured
    overloaded: bool = False  # ended in an outage or a timeout, which too many calls at once can cause


class Worker(Protocol):
    """A call that fails with `WorkerLost` or `CapReached` is requeued. Other errors stop the batch."""

    ready: Future[None]

    def run_call(self, plan: Plan, folder: Path) -> Future[WorkResult]: ...

    def stop(self) -> None:
        """Stops at once, abandoning any calls in flight."""


@dataclass(frozen=True)
class WorkerPool:
    start_worker: Callable[[], Worker]
    workers: int
    in_flight: int  # calls in each worker
    device: Device = "cpu"


@dataclass(frozen=True)
class WorkerResources:
    """What each worker needs for a batch's calls."""

    cores: int
    memory: int
    waits_on_endpoint: bool
    serial: bool  # users' code may not be thread-safe, and a live call needs a spare core

    @classmethod
    def of(cls, calls: Sequence[PlannedCall]) -> "WorkerResources":
        plans = [call.plan for call in calls]
        agents = [plan.agent for plan in plans if not plan.replies]
        local_bytes = max(_LOCAL_MODEL_BYTES[plan.settings.llm.precision] for plan in plans)
        return cls(
            cores=max(max(s.asr.threads, s.tts.threads, s.llm.threads) for s in (p.settings for p in plans)),
            memory=_WORKER_BYTES + any(agent.local_model for agent in agents) * local_bytes,
            waits_on_endpoint=any(call.has_chat_endpoint for call in calls),
            serial=any(agent.needs_own_worker for agent in agents)
            or any(plan.live or plan.judge_code or plan.settings.knowledge.is_users_code for plan in plans),
        )

    def workers_in(self, cores: float, memory: float) -> int:
        return int(min(cores / self.cores, memory / self.memory))

    def in_flight(self, on_gpu: bool) -> int:
        return IN_FLIGHT if (self.waits_on_endpoint or on_gpu) and not self.serial else 1
