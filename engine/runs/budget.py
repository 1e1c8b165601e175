"""What a run has spent on remote models, and whether another call fits under its cap."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from engine.runs.batch import Planned
from engine.runs.folder import write_whole
from packs.errors import BadInput, validated
from packs.fields import reads_version
from packs.files import read_text
from verifier.result import Result

SPEND_NAME = "spend.json"
SPEND_VERSION = 1


class _Ledger(BaseModel):
    """Kept apart from the calls, since one that is placed again or cut off leaves no trace of its cost."""

    version: Annotated[int, reads_version(SPEND_VERSION)] = SPEND_VERSION
    known_usd: float = Field(0, ge=0, allow_inf_nan=False)
    unknown_calls: int = Field(0, ge=0, lt=2**53)  # in flight, cut off, or with no token counts


def missing_prices(calls: Iterable[Planned]) -> list[str]:
    return sorted(
        {
            f"{group}.{price}"
            for call in calls
            for group in call.remote_models
            for price in ("input_price", "output_price")
            if getattr(getattr(call.plan.settings, group), price) is None
        }
    )


class Budget:
    """A call whose cost is unknown counts as an average one."""

    def __init__(
        self, run: Path, cap: float | None, calls: Sequence[Planned], held: Iterable[Result]
    ) -> None:
        """`held` are the results of the calls that the run holds."""
        self.cap = cap
        self._priced = any(call.remote_models for call in calls) and not missing_prices(calls)
        self.blind_to: str | None = None  # an agent whose calls cannot be priced
        self._path, self._ledger = run / SPEND_NAME, _Ledger()
        self._means: dict[str | None, float] = {}  # of whole calls, by agent
        self._seen = Counter[str]()
        self._flying: list[Planned] = []
        for result in held:
            self._enter(result)
        if self._path.exists():
            stored = _read(self._path)
            self._ledger.known_usd = max(stored.known_usd, self._ledger.known_usd)
            self._ledger.unknown_calls = max(stored.unknown_calls, self._ledger.unknown_calls)

    @property
    def unknown_calls(self) -> int:
        return self._ledger.unknown_calls

    @property
    def can_tell(self) -> bool:
        """Whether `spent` means anything."""
        return self._priced and bool(self._means or not self.unknown_calls)

    @property
    def spent(self) -> float:
        """Without the calls in flight."""
        dearest = max(self._means.values(), default=0)
        return self._ledger.known_usd + self._ledger.unknown_calls * dearest

    def _expected(self, call: Planned) -> float | None:
        return self._means.get(call.slot.agent) if call.remote_models else 0

    def allows(self, call: Planned) -> bool:
        if self.cap is None:
            return True
        if self.blind_to or self.spent >= self.cap:
            return False
        costs = [self._expected(each) for each in (*self._flying, call)]
        if None in costs:
            return not self._flying  # it goes alone, to show what such a call costs
        return round(self.spent + sum(filter(None, costs)), 9) <= self.cap

    def begin(self, call: Planned) -> None:
        self._flying.append(call)
        self._save()

    def end(self, call: Planned, result: Result | None) -> None:
        """With no result, the call was cut off."""
        self._flying = [other for other in self._flying if other is not call]
        if result is None:
            self._ledger.unknown_calls += bool(call.remote_models)
        elif call.remote_models and not self._enter(result) and self._expected(call) is None:
            self.blind_to = call.slot.agent
        self._save()

    def _enter(self, result: Result) -> bool:
        """Whether its cost is known."""
        usage = result.get("usage") or {}
        sides = ["caller", *["agent"] * str(result["agent"]).startswith("openai:")]
        costs = [usage[side]["cost_usd"] for side in sides if usage.get(side) and usage[side]["replies"]]
        if None in costs:
            self._ledger.unknown_calls += 1
            return False
        self._ledger.known_usd = round(self._ledger.known_usd + sum(costs), 12)
        if costs and not result["error"]:
            agent = result["agent"]
            self._seen[agent] += 1
            mean = self._means.get(agent, 0)
            self._means[agent] = mean + (sum(costs) - mean) / self._seen[agent]
        return True

    def _save(self) -> None:
        """As it would stand if the batch were killed now."""
        if self._priced:
            unknown = self._ledger.unknown_calls + sum(bool(call.remote_models) for call in self._flying)
            ledger = self._ledger.model_copy(update={"unknown_calls": unknown})
            write_whole(self._path, f"{ledger.model_dump_json()}\n".encode())


def _read(path: Path) -> _Ledger:
    try:
        return validated(_Ledger, json.loads(read_text(path)), path)
    except (ValueError, RecursionError):
        raise BadInput(f"{path} is damaged. Without it, only the calls that the run holds count.") from None
