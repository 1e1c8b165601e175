"""The fault counts and significance tests of each variant, as in probes.json."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from engine.analysis.probe.verdicts import JudgedTrial
from verifier.statistics import grouped, holm, permutation_p

FORMAT = "tickline-probes"
VERSION = 1

Document = dict[str, Any]


def findings(judged: Sequence[JudgedTrial]) -> Document:
    plan = judged[0].trial.planned.plan
    return {
        "format": FORMAT,
        "version": VERSION,
        "pack": plan.pack.spec.name,
        "condition": plan.condition.name,
        "seed": plan.settings.seed,
        "repeats": len({each.trial.planned.entry.trial for each in judged}),
        "counts": _counts(judged),
        "probes": [_probe(part) for part in grouped(judged, lambda each: each.trial.probe.name).values()],
    }


def _probe(judged: Sequence[JudgedTrial]) -> Document:
    probe, agents = judged[0].trial.probe, grouped(judged, lambda each: each.trial.planned.entry.agent)
    before, *afters = _by_variant(judged).values()
    return {
        "name": probe.name,
        "question": probe.spec.question,
        "agents": [{"agent": agent, "variants": _variants(part)} for agent, part in agents.items()],
        "pooled": _variants(judged) if len(agents) > 1 else None,
        "unchanged": [after[0].trial.variant for after in afters if _shown_the_same(before, after)],
        "replies": [_reply(each) for each in judged],
    }


def _variants(judged: Sequence[JudgedTrial]) -> list[Document]:
    """Each later variant is compared with the first."""
    rows: list[Document] = []
    arms = _by_variant(judged)
    before = [each for each in next(iter(arms.values())) if not each.trial.is_control]
    for variant, arm in arms.items():
        tests = [each for each in arm if not each.trial.is_control]
        controls = _counts([each for each in arm if each.trial.is_control])
        change = _change(before, tests) if rows else None
        rows.append({"variant": variant, "counts": _counts(tests), "controls": controls, "change": change})
    tested = [row["change"] for row in rows[1:] if row["change"]["calls"]]
    for change, adjusted in zip(tested, holm([change["p"] for change in tested]), strict=True):
        change["p_adjusted"] = adjusted
    return rows


def _change(before: Sequence[JudgedTrial], after: Sequence[JudgedTrial]) -> Document:
    """The fixed call is the unit of the test, since its repeats and models share its wording."""
    moves = defaultdict(list)
    for old, new in zip(before, after, strict=True):
        if old.is_judged and new.is_judged:
            moves[old.trial.setup.call.id].append((new.verdict == "fault") - (old.verdict == "fault"))
    differences = [sum(each) / len(each) for each in moves.values()]
    return {
        "pairs": sum(map(len, moves.values())),
        "calls": len(differences),
        "calls_better": sum(difference < 0 for difference in differences),
        "calls_worse": sum(difference > 0 for difference in differences),
        "difference": sum(differences) / len(differences) if differences else None,
        "p": permutation_p(differences) if differences else None,
        "p_adjusted": None,
    }


def _counts(judged: Sequence[JudgedTrial]) -> Document:
    verdicts = Counter(each.verdict for each in judged)
    return {
        "planned": len(judged),
        "judged": verdicts["fault"] + verdicts["clean"],
        "faults": verdicts["fault"],
        "no_reply": verdicts["no_reply"],
        "errors": verdicts["error"],
        "truncated": sum(each.truncated for each in judged),
    }


def _shown_the_same(before: Sequence[JudgedTrial], after: Sequence[JudgedTrial]) -> bool:
    pairs = [
        (old.shown, new.shown) for old, new in zip(before, after, strict=True) if not old.trial.is_control
    ]
    return bool(pairs) and all(old and old == new for old, new in pairs)


def _reply(judged: JudgedTrial) -> Document:
    trial, answer = judged.trial, judged.answer
    return {
        "variant": trial.variant,
        "agent": trial.planned.entry.agent,
        "call": trial.setup.call.id,
        "control": trial.is_control,
        "trial": trial.planned.entry.trial,
        "verdict": judged.verdict,
        "detail": judged.detail,
        "text": answer.text,
        "tool_calls": [call._asdict() for call in answer.calls],
        "truncated": judged.truncated,
        "path": trial.path,
    }


def _by_variant(judged: Iterable[JudgedTrial]) -> dict[str, list[JudgedTrial]]:
    """Every variant has the same calls in the same order, so the lists pair off."""
    return grouped(judged, lambda each: each.trial.variant)
