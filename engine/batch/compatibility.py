"""Checks that the calls stored in a run are comparable with a batch's, so that the batch may join it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from engine.batch.environment import ENDPOINT
from engine.batch.grid import PlannedCall, noise_fingerprint
from engine.simulation.header import log_header
from engine.store.manifest import CallEntry
from engine.store.migration import is_from_earlier_release, logged_settings
from packs.inputs.errors import BadInput
from verifier.log.schema import Header

# What may differ from one call of a run to the next.
_PER_CALL = {
    "task",
    "trial",
    "agent",
    "condition",
    "persona",
    "tts.voice",
    "llm.timing",
    "agent's code",
    "persona's file",
    *(f"llm.{kind}{name}_price" for kind in ("", "audio_") for name in ("input", "cached", "output")),
}
_SOURCES = {
    "pack": "pack's files",
    "plain_pack": "pack's files, beneath the variant",
    "agent": "agent's code",
    "persona": "persona's file",
    "noise": "noise recordings",
    "knowledge.retriever": "retriever's code or model",
    "judge": "judge",
    "caller": "caller's embeddings or recording",
}
_SWEPT_WITH = {
    "pack": ("pack", "plain_pack"),
    "variant": ("pack",),
    "knowledge.retriever": ("knowledge.retriever",),
    "caller.model": ("caller",),
    "judge.model": ("judge",),
    "line.noise_dir": ("noise",),
}
_MOVED = " (if it is the same server at a new address, add --same-endpoint)"


class CompatibilityCheck:
    """A planned call must match its plan. Any other must share the settings that are not swept."""

    def __init__(self, run: Path, calls: Sequence[PlannedCall], same_endpoint: bool) -> None:
        self._run, self._first, self._same_endpoint = run, calls[0], same_endpoint
        self._by_path = {call.entry.path: call for call in calls}
        self._by_point = {_point(call.entry): call for call in calls}
        self._environments: dict[str, dict[str, str]] = {}  # of all the calls of each point
        for call in calls:
            self._environments.setdefault(_point(call.entry), {}).update(call.entry.environment)

    def require(self, header: Header, entry: CallEntry, errored: bool) -> None:
        """An `errored` call's endpoint is not compared, since it may have been the wrong address."""
        if is_from_earlier_release(header):
            raise BadInput(
                f"{self._run} holds calls of an earlier release, whose caller and checks were different, so "
                "it takes no more. It still opens in score, report, compare and replay. Choose another --out."
            )
        exact = self._by_path.get(entry.path)
        nearest = exact or self._by_point.get(_point(entry), self._first)
        swept = _swept_apart(entry, nearest.entry)
        why = self._other_settings(header, nearest, swept, is_exact=bool(exact))
        if not (why or errored):
            why = self._other_environment(entry, nearest, swept)
        if why:
            raise BadInput(f"{self._run} holds calls that were run {why}. Choose another --out.")

    def _other_settings(
        self, header: Header, nearest: PlannedCall, swept: set[str], is_exact: bool
    ) -> str | None:
        planned = _settings_and_sources(log_header(nearest.plan, noise_fingerprint(nearest.plan.settings)))
        stored = _settings_and_sources(header)
        differing = _differing(stored, planned)
        shared = [name for name in differing if name not in _PER_CALL | swept]
        if not (shared or (differing and is_exact)):
            return None
        name = (shared or differing)[0]
        if name in _SOURCES.values():
            return f"before a change to the {name}"
        return f"with {name}={stored[name]}, not {planned[name]}"

    def _other_environment(self, entry: CallEntry, nearest: PlannedCall, swept: set[str]) -> str | None:
        stored, planned = entry.environment, self._environments[_point(nearest.entry)]
        for name in _differing(stored, planned):
            if name not in swept and not (self._same_endpoint and name.startswith(ENDPOINT)):
                hint = _MOVED if name.startswith(ENDPOINT) else ""
                return f"with {stored[name]} as {name}, not {planned[name]}{hint}"
        return None


def _differing(stored: Mapping[str, object], planned: Mapping[str, object]) -> list[str]:
    return [name for name, value in planned.items() if stored.get(name, value) != value]


def _point(entry: CallEntry) -> str:
    return repr(sorted(entry.sweep.items()))


def _swept_apart(one: CallEntry, other: CallEntry) -> set[str]:
    names = {
        name for name in one.sweep | other.sweep if one.sweep.get(name, ...) != other.sweep.get(name, ...)
    }
    return names | {_SOURCES[source] for name in names for source in _SWEPT_WITH.get(name, ())}


def _settings_and_sources(header: Header) -> dict[str, object]:
    sources = {_SOURCES[name]: digest for name, digest in header.fingerprints.items() if name in _SOURCES}
    return logged_settings(header.settings) | sources
