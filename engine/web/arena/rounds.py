"""The state of each round, from the card to the reveal. `view` is all that a browser learns of a round."""

import logging
import random
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count, permutations
from pathlib import Path
from typing import Any

from engine.call.clock import RandomStreams, stable_seed
from engine.live.link import Link
from engine.live.no_verdict import HostTooSlow
from engine.llm.spending import CapReached, Ledger
from engine.simulation.agents.chat import ChatAgent
from engine.simulation.callers.real import PersonSpec
from engine.simulation.models import Models
from engine.simulation.plan import Plan
from engine.simulation.planner import Planner
from engine.simulation.simulate import simulate
from engine.store.redaction import storable_error
from engine.web.arena.contestants import Contestant
from engine.web.arena.link import ArenaStopped
from engine.web.arena.scenarios import ScenarioCard, all_scenarios
from engine.web.arena.store import CALLS_NAME, ArenaStore, Round, RoundSlot
from packs.inputs.errors import BadInput
from verifier.log.schema import Log

logger = logging.getLogger(__name__)

# A call that was dropped for none of these was dropped by the browser.
_CAUSES = {ArenaStopped.__name__: "stopped", CapReached.__name__: "stopped", HostTooSlow.__name__: "late"}


class Dialer:
    """Runs a person's call to a contestant, as an ordinary live call."""

    def __init__(
        self,
        contestants: Sequence[Contestant],
        scenarios: Iterable[str],
        planner: Planner,
        load_models: Callable[[Plan], Models],
        ledger: Ledger | None,
    ) -> None:
        """Loads everything now, so that a fault shows at once and no slow first call unblinds an agent."""
        self._plans = {each.name: replace(each.plan, ledger=ledger) for each in contestants}
        self._scenarios = {id: all_scenarios()[id].load(planner.pack) for id in scenarios}
        self._models = {name: _ready(name, plan, load_models) for name, plan in self._plans.items()}

    def today(self, scenario: str) -> str | None:
        pack, _, rubric = self._scenarios[scenario]
        today = pack.spec.today
        return f"{today:%A, %B} {today.day}, {today.year}" if rubric else None

    def call(self, name: str, scenario: str, round: int, link: Link, folder: Path) -> Log:
        plan, (pack, task, rubric) = self._plans[name], self._scenarios[scenario]
        plan = replace(
            plan,
            settings=plan.settings.model_copy(
                update={"pack": pack.spec.name, "task": task.id, "trial": round}
            ),
            pack=pack,
            caller=PersonSpec(task=task, rubric=rubric, link=lambda _: link),
            streams=RandomStreams(plan.settings.seed, task.id, round),
        )
        return simulate(plan, self._models[name], folder).log

    def error_text(self, name: str, error: Exception) -> str:
        return storable_error(error, self._plans[name].settings)


def _ready(name: str, plan: Plan, load_models: Callable[[Plan], Models]) -> Models:
    def no_link(_: object) -> Link:
        raise AssertionError("this plan is never run")

    try:
        models = load_models(replace(plan, caller=PersonSpec(task=plan.task, link=no_link)))
        if isinstance(plan.agent, ChatAgent):
            plan.agent.completer(plan, models)  # which refuses a missing key, or a class that cannot be made
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from error
    return models


class Matchmaker:
    """Draws each round's pair of contestants, their order and the scenario."""

    def __init__(self, contestants: Sequence[Contestant], scenarios: set[str], seed: int | None) -> None:
        """Without a seed the order is unpredictable, even from an earlier arena's."""
        self._seed = seed
        shared = {
            (a.name, b.name): a.scenarios & b.scenarios & scenarios for a, b in permutations(contestants, 2)
        }
        self._pairs = {pair: sorted(ids) for pair, ids in shared.items() if ids}
        self.scenarios = {scenario for ids in self._pairs.values() for scenario in ids}
        for contestant in contestants:
            if not any(contestant.name in pair for pair in self._pairs):
                raise BadInput(
                    f"{contestant.name} shares no scenario with any other contestant. "
                    "Choose other scenarios; the rules agent takes only those of dental."
                )

    def allows(self, a: str, b: str, scenario: str) -> bool:
        return scenario in self._pairs.get((a, b), ())

    def next(self, played: Counter[str]) -> tuple[str, str, str]:
        """A, B and the scenario. The pair is independent of earlier rounds, or the board would reveal it."""
        draw = random.Random(None if self._seed is None else stable_seed(self._seed, played.total()))
        pair = draw.choice(sorted(self._pairs))
        least = min(played[scenario] for scenario in self._pairs[pair])
        return *pair, draw.choice([each for each in self._pairs[pair] if played[each] == least])


class RequestRefused(Exception):
    """The message goes to the browser, so it must not identify an agent."""


class Rounds:
    """Each browser has its own round. One call runs at a time, since the models take a core or more."""

    def __init__(self, store: ArenaStore, matchmaker: Matchmaker, dialer: Dialer) -> None:
        self.store, self._matchmaker, self._dialer = store, matchmaker, dialer
        self._changed = threading.Condition()
        self._calling: str | None = None  # the token of the round whose call is running
        self._capped = False  # stops calls to every agent, or it would show which ones cost money
        self.stopping = threading.Event()
        for round in store.open_rounds():  # a round from before a restart may have lost a contestant
            if not matchmaker.allows(round.names["a"], round.names["b"], round.scenario):
                store.end(round)

    def view(self, token: str) -> dict[str, Any]:
        with self._changed:
            round, caller = self.store.round(token), self._calling
        if round is None:
            return {"step": "start"}
        if round.is_over:
            return {"step": "names", "round": token, "vote": round.vote, "names": round.names}
        slot = round.next_call
        return {
            "step": slot or ("questions" if round.vote else "vote"),
            "round": token,
            "card": all_scenarios()[round.scenario].model_dump(include={*ScenarioCard.model_fields}),
            "today": self._dialer.today(round.scenario),
            "last_try": _last_try(round, slot) if slot and caller != token else None,
            "line": "capped" if self._capped else {None: "free", token: "own"}.get(caller, "taken"),
        }

    def begin(self, token: str) -> str:
        """The token of a new round, or `token` itself if its round is still open."""
        with self._changed:
            round = self.store.round(token)
            if round and not round.is_over:
                return token
            return self.store.begin(*self._matchmaker.next(self.store.played()))

    def skip(self, token: str) -> None:
        with self._changed:
            if self._calling == token:
                raise RequestRefused("This round has a call under way. Hang up first.")
            if (round := self.store.round(token)) and not round.vote:
                self.store.end(round)

    def call(self, token: str, slot: RoundSlot, link: Link) -> None:
        with self._line(token, slot) as round:
            id = self._unused_id(round, slot)
            folder = self.store.folder / CALLS_NAME / id
            self.store.begin_call(round, slot, id)
            try:
                log = self._dialer.call(round.names[slot], round.scenario, round.number, link, folder)
            except Exception as error:  # a wrong key, a full disk, or a fault in someone's code
                self._capped = isinstance(error, CapReached)
                cause = self._dialer.error_text(round.names[slot], error)
                self.store.add_failure(round, slot, id, cause, "dropped" if self._capped else "failed")
                with suppress(OSError):
                    folder.rmdir()
            else:
                self.store.add_call(round, slot, id, log)
            if self._capped:
                logger.warning(
                    "--max-cost is reached, so no more calls are run. Start again with a higher one."
                )
            elif (after := self.store.round(token)) and after.outcomes[slot] == "failed":
                # No name and no cause: the voter may be watching the terminal.
                logger.warning(f"Call {id} failed. Once its round is over, the page of calls says why.")

    def close(self) -> None:
        """Ends the call that is under way, and waits until it is stored."""
        self.stopping.set()
        with self._changed:
            self._changed.wait_for(lambda: self._calling is None)

    @contextmanager
    def _line(self, token: str, slot: RoundSlot) -> Iterator[Round]:
        with self._changed:
            round = self.store.round(token)
            if self._capped:
                raise RequestRefused("The arena has reached its spending cap.")
            if self._calling or self.stopping.is_set():
                raise RequestRefused("The line is in use. Try again when it is free.")
            if round is None or round.is_over or round.next_call != slot:
                raise RequestRefused("This round has moved on, perhaps in another tab.")
            self._calling = token
        try:
            yield round
        finally:
            with self._changed:
                self._calling = None
                self._changed.notify_all()

    def _unused_id(self, round: Round, slot: RoundSlot) -> str:
        """A call id, which names no agent. A killed process may have left a folder with no row."""
        taken = {row["id"] for row in self.store.rows("SELECT id FROM calls WHERE round = ?", round.number)}
        ids = (f"{round.number:04}-{slot}-{attempt}" for attempt in count(1))
        return next(
            id for id in ids if id not in taken and not (self.store.folder / CALLS_NAME / id).exists()
        )


def _last_try(round: Round, slot: RoundSlot) -> str | None:
    outcome = round.outcomes.get(slot)
    return _CAUSES.get((round.error or "").partition(":")[0], outcome) if outcome == "dropped" else outcome
