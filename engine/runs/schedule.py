"""Hands a batch's calls to its workers, wherever they are, and replaces those that die."""

import math
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path
from typing import Any

from engine.runs.batch import Planned
from engine.runs.budget import Budget
from engine.runs.crew import Crew, Outcome, Worker, WorkerLost
from engine.runs.folder import store
from engine.runs.scores import Score, remember
from verifier.usage import usage

MAX_LOSSES = 3  # of a worker, with one and the same call in hand
_PATIENCE_S = 30


class Schedule:
    def __init__(
        self, run: Path, calls: Sequence[Planned], crew: Crew, budget: Budget, note: Callable[[str], None]
    ) -> None:
        self._run, self._crew, self._budget, self._note = run, crew, budget, note
        self.waiting = deque(calls)  # in the end, those that the budget held back
        self._starting: list[Worker] = []
        self._hands: dict[Worker, list[Planned]] = {}  # the calls of each that is ready
        self._flying: dict[Future[Outcome], tuple[Worker, Planned]] = {}
        self._losses = Counter[str]()
        self._false_starts = 0  # in a row
        self._answered: set[str | None] = set()  # the agents that have got through a call

    def run(self) -> Generator[tuple[Planned, Score | None], None, None]:
        """Each call as it ends. It has no score if it was given up."""
        try:
            while self._flying or (self.waiting and self._budget.allows(self.waiting[0])):
                self._hire()
                self._hand_out()
                self._wait()
                for worker in [worker for worker in self._starting if worker.ready.done()]:
                    self._welcome(worker)
                # Those that went well come first, so that another's error cannot throw them away.
                ended = [placed for placed in self._flying if placed.done()]
                for placed in sorted(ended, key=lambda placed: placed.exception() is not None):
                    yield from self._settle(placed)
        finally:
            for worker in (*self._starting, *self._hands):
                worker.stop()

    def _hire(self) -> None:
        wanted = min(self._crew.workers, len(self.waiting) + len(self._flying))
        for _ in range(wanted - len(self._starting) - len(self._hands)):
            self._starting.append(self._crew.hire())

    def _hand_out(self) -> None:
        # No more than a fair share, or the first worker to start would take the whole of a small batch.
        share = math.ceil((len(self.waiting) + len(self._flying)) / (len(self._starting) + len(self._hands)))
        while self.waiting and (worker := self._free_worker(self.waiting[0], share)):
            call = self.waiting.popleft()
            self._budget.begin(call)
            self._hands[worker].append(call)
            self._flying[worker.place(call.plan, self._run / call.slot.path)] = worker, call

    def _free_worker(self, call: Planned, share: int) -> Worker | None:
        if self._awaits_first_answer(call) or not self._budget.allows(call):
            return None
        # A call that was in a worker when it died goes alone, so that the culprit takes no other with it.
        room = 1 if self._losses[call.slot.path] else min(share, self._crew.in_flight)
        free = [
            worker
            for worker, hand in self._hands.items()
            if len(hand) < room and not (hand and self._losses[hand[0].slot.path])
        ]
        return min(free, key=lambda worker: len(self._hands[worker]), default=None)

    def _awaits_first_answer(self, call: Planned) -> bool:
        """So that a wrong key or model name costs one request, and not hundreds."""
        if not call.remote_models or call.slot.agent in self._answered:
            return False
        return any(other.slot.agent == call.slot.agent for _, other in self._flying.values())

    def _wait(self) -> None:
        events: list[Future[Any]] = [*self._flying, *(worker.ready for worker in self._starting)]
        if not wait(events, _PATIENCE_S, FIRST_COMPLETED).done and not self._hands:
            self._note("Still waiting for a worker to start")

    def _welcome(self, worker: Worker) -> None:
        try:
            worker.ready.result()
        except WorkerLost as lost:
            self._false_starts += 1
            if self._false_starts >= MAX_LOSSES * self._crew.workers and not self._hands:
                raise WorkerLost(f"no worker will start: {lost}") from lost
            worker.stop()
        else:
            self._hands[worker], self._false_starts = [], 0
        self._starting.remove(worker)

    def _settle(self, placed: Future[Outcome]) -> Iterator[tuple[Planned, Score | None]]:
        worker, call = self._flying.pop(placed)
        folder = self._run / call.slot.path
        if isinstance(lost := placed.exception(), WorkerLost):
            yield from self._lose(worker, call, lost)
            return
        outcome = placed.result()
        if worker in self._hands:
            self._hands[worker] = [other for other in self._hands[worker] if other is not call]
        self._budget.end(call, outcome.score.verdict | {"usage": usage(outcome.score.measured.bills)})
        if outcome.files:
            store(folder, outcome.files)
        remember(folder, outcome.score)
        self._answered.add(call.slot.agent)
        yield call, outcome.score

    def _lose(self, worker: Worker, call: Planned, lost: WorkerLost) -> Iterator[tuple[Planned, None]]:
        if self._hands.pop(worker, None) is not None:
            worker.stop()
            self._note(f"A worker was lost: {lost}")
        self._budget.end(call, None)
        self._losses[call.slot.path] += 1
        if self._losses[call.slot.path] < MAX_LOSSES:
            self.waiting.appendleft(call)
        else:
            yield call, None
