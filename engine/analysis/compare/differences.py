"""The settings in which A and B differ, and whether they still took the same test."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from engine.analysis.compare.pairing import ComparedCall
from engine.analysis.report.formatting import shown
from engine.analysis.report.setups import DEFAULTS, HARMLESS, Value
from packs.inputs.errors import BadInput, choose
from personas.conditions import parse_condition

# What follows from a change to another setting, and so is not a difference of its own.
_FOLLOWS = {
    "seed": ("persona", "fingerprint.persona"),
    "accents": ("persona", "fingerprint.persona"),
    "persona": ("fingerprint.persona", "fingerprint.caller_voice", "fingerprint.agent_voice", "tts.voice"),
    "agent": ("fingerprint.agent", "fingerprint.agent_endpoint", "fingerprint.language_model"),
    "knowledge.retriever": ("fingerprint.knowledge.retriever",),
    "caller.model": ("fingerprint.caller",),
    "judge.model": ("fingerprint.judge",),
}
_FILES = {
    "fingerprint.pack": ("pack", "the pack's files differ"),
    "fingerprint.persona": ("persona", "the persona's file differs"),
    "fingerprint.caller": ("caller", "the scripted caller is from another release"),
    "fingerprint.judge": ("judge", "the judge's code or weights differ"),
}
_SHAPING = ("temperature", "seed", "max_tokens", "extra")
_MODELS = [f"{group}.{name}" for group in ("caller_llm", "judge") for name in _SHAPING]
# The settings that define the test. Each must be the same on both sides, unless it was varied on purpose.
_OF_THE_TEST = ["pack", "condition", "seed", "persona", "caller", "judge", "judge.model", *_MODELS]
_OF_THE_TEST += [name for name in DEFAULTS if name.startswith("caller.")]


@dataclass(frozen=True)
class Difference:
    name: str
    a: list[Value]  # each value that the setting has in a pair where A and B differ
    b: list[Value]


def variable(name: str) -> str:
    """The setting that a --vary value names."""
    return choose("--vary name", name.replace("-", "_"), _OF_THE_TEST)


def differences(
    pairs: Sequence[tuple[ComparedCall, ComparedCall]], varied: Collection[str]
) -> list[Difference]:
    """Refuses a difference in the test itself that is neither swept nor named as varied."""
    values: dict[str, tuple[dict[Value, None], dict[Value, None]]] = defaultdict(lambda: ({}, {}))
    accidents: dict[str, str] = {}
    for a, b in pairs:
        for name in _differing(a, b):
            values[name][0][a.terms[name]] = values[name][1][b.terms[name]] = None
            what, how = _FILES.get(name, (name, None))
            swept = what in a.entry.sweep and what in b.entry.sweep
            if what in _OF_THE_TEST and not (swept or what in varied):
                sides = f"{shown(a.terms[name])} in A and {shown(b.terms[name])} in B"
                accidents.setdefault(what, f"{how} ({sides})" if how else f"{name} is {sides}")
    if accidents:
        raise BadInput(
            f"A and B did not take the same test: {'; '.join(accidents.values())}. "
            f"If that is what you mean to compare, add {' '.join(f'--vary {name}' for name in accidents)}"
        )
    return [Difference(name, list(a), list(b)) for name, (a, b) in values.items()]


def _differing(a: ComparedCall, b: ComparedCall) -> Iterator[str]:
    """A fingerprint that only one call has belongs to a component that the other did not use."""
    names = [name for name, value in a.terms.items() if b.terms.get(name, value) != value]
    accented = {"accents" in parse_condition(str(call.entry.condition)).factors for call in (a, b)}
    causes = [*names, "accents"] if len(accented) > 1 else names
    following = {other for name in causes for other in _FOLLOWS.get(name, ())}
    return (name for name in names if name not in following and name not in HARMLESS)
