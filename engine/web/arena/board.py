"""The leaderboard. Only finished rounds count, or a change in the scores would unblind an open round."""

import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components, shortest_path
from scipy.special import expit

from engine.web.arena.store import QUESTIONS, ArenaStore, VoteChoice
from verifier.statistics import ratio, share_interval

VERSION = 1
FEW_VOTES = 10

Board = dict[str, Any]
BoardRow = dict[str, Any]

_VOTES = "SELECT a, b, choice FROM votes JOIN rounds ON number = round WHERE ends_at <= ?"
_ANSWERS = """SELECT CASE slot WHEN 'a' THEN a ELSE b END AS name, question, answer
    FROM answers JOIN rounds ON number = round WHERE ends_at <= ?"""

SEPARATE_GROUPS = "No chain of votes joins these groups, so a score compares only within its own."

CENTRE = 1000
POINTS = 400 / math.log(10)  # to a unit of log-odds, as in Elo ratings
# A normal prior keeps a score finite when a contestant never lost. At this width two contestants are
# first told apart at seven votes to none, where an exact sign test needs six.
_PRIOR_SD = 2.0
_Z = 1.959964
_STEPS = 200

Vote = tuple[str, str, VoteChoice]
Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Strength:
    group: int  # scores compare only among contestants that a chain of votes joins
    score: float
    low: float | None  # None where the votes set no bound
    high: float | None


def board(store: ArenaStore) -> Board:
    now = time.time()
    votes = [(row["a"], row["b"], row["choice"]) for row in store.rows(_VOTES, now)]
    calls = store.rows("SELECT * FROM named_calls WHERE ends_at <= ?", now)
    answers = Counter(tuple(row.values()) for row in store.rows(_ANSWERS, now))
    scores = strengths(votes)
    ranked = sorted(scores, key=lambda name: (scores[name].group, -round(scores[name].score, 6), name))
    names = [*ranked, *sorted({call["name"] for call in calls} - {*ranked})]
    choices = Counter(choice for *_, choice in votes)
    return {
        "version": VERSION,
        "votes": len(votes),
        "groups": len({strength.group for strength in scores.values()}),
        "by_position": {"first": choices["a"], "second": choices["b"], "tie": choices["tie"]},
        "preference": [_preference(name, scores[name], votes) for name in ranked],
        "task_success": [_success(name, [call for call in calls if call["name"] == name]) for name in names],
        "diagnostics": [_diagnostics(name, answers) for name in ranked],
    }


def _preference(name: str, strength: Strength, votes: Sequence[Vote]) -> BoardRow:
    own = [(a if choice == "a" else b, choice) for a, b, choice in votes if name in (a, b)]
    ties = sum(choice == "tie" for _, choice in own)
    wins = sum(choice != "tie" and winner == name for winner, choice in own)
    cautions = {
        "few votes": len(own) < FEW_VOTES,
        "no upper bound": strength.high is None,
        "no lower bound": strength.low is None,
    }
    return {
        "name": name,
        "group": strength.group,
        "score": round(strength.score, 1),
        "interval": [end if end is None else round(end, 1) for end in (strength.low, strength.high)],
        "wins": wins,
        "losses": len(own) - wins - ties,
        "ties": ties,
        "cautions": [caution for caution, holds in cautions.items() if holds],
    }


def _success(name: str, calls: Sequence[BoardRow]) -> BoardRow:
    graded = [call for call in calls if call["succeeded"] is not None]
    eligible = [call for call in graded if call["eligible"]]
    return {
        "name": name,
        **_share(sum(call["succeeded"] for call in eligible), len(eligible)),
        "ineligible": len(graded) - len(eligible),
        "overridden": sum(call["overridden"] is not None for call in graded),
        "errors": sum(call["outcome"] == "failed" for call in calls),
    }


def _diagnostics(name: str, answers: Counter[tuple[str, ...]]) -> BoardRow:
    counts = {key: [answers[name, key, answer] for answer in ("yes", "no", "unsure")] for key in QUESTIONS}
    shares = {key: _share(yes, yes + no) | {"unsure": unsure} for key, (yes, no, unsure) in counts.items()}
    return {"name": name, "questions": shares}


def _share(count: int, total: int) -> BoardRow:
    return {
        "count": count,
        "total": total,
        "rate": ratio(count, total),
        "interval": share_interval(count, total),
    }


def score_range(row: BoardRow) -> str:
    low, high = row["interval"]
    if low is None:
        return f"up to {high:.0f}"
    return f"{low:.0f} or more" if high is None else f"{low:.0f} to {high:.0f}"


def share(row: BoardRow) -> str:
    return f"{row['rate']:.0%}" if row["total"] else "-"


def share_range(row: BoardRow) -> str:
    return "{:.0%} to {:.0%}".format(*row["interval"]) if row["total"] else ""


def share_count(row: BoardRow) -> str:
    return f"{row['count']} of {row['total']}"


def strengths(votes: Sequence[Vote]) -> dict[str, Strength]:
    """Bradley-Terry scores, with 95% intervals. A tie is half a win for each side."""
    names = sorted({name for vote in votes for name in vote[:2]})
    index, wins = {name: at for at, name in enumerate(names)}, np.zeros((len(names), len(names)))
    for a, b, choice in votes:
        share = {"a": 1, "tie": 0.5, "b": 0}[choice]
        wins[index[a], index[b]] += share
        wins[index[b], index[a]] += 1 - share
    count, groups = connected_components(wins, directed=False)
    found: dict[str, Strength] = {}
    for group in range(count):
        members = np.flatnonzero(groups == group)
        own = _of_group(group + 1, wins[np.ix_(members, members)])
        found |= {names[member]: strength for member, strength in zip(members, own, strict=True)}
    return found


def _of_group(group: int, wins: Matrix) -> list[Strength]:
    odds, covariance = _fit(wins)
    centring = np.eye(len(wins)) - 1 / len(wins)
    margins = _Z * POINTS * np.sqrt(np.diag(centring @ covariance @ centring))
    scores = CENTRE + POINTS * centring @ odds
    # The prior pulls a large lead in, so each interval reaches further out by as much.
    unpulled = scores + POINTS * centring @ covariance @ odds / _PRIOR_SD**2
    lows, highs = np.minimum(scores, unpulled) - margins, np.maximum(scores, unpulled) + margins
    beats = np.isfinite(shortest_path(wins > 0))  # by some chain of wins or ties
    outright = beats & ~beats.T
    above, below = outright.any(axis=1), outright.any(axis=0)
    return [
        Strength(
            group,
            float(score),
            None if below[at] and not above[at] else float(lows[at]),
            None if above[at] and not below[at] else float(highs[at]),
        )
        for at, score in enumerate(scores)
    ]


def _fit(wins: Matrix) -> tuple[Matrix, Matrix]:
    """The posterior's mode by Newton's method, and its covariance there."""
    games, odds = wins + wins.T, np.zeros(len(wins))
    for _ in range(_STEPS):
        chances = expit(odds[:, None] - odds)
        weights = games * chances * chances.T
        information = np.diag(weights.sum(axis=1) + _PRIOR_SD**-2) - weights
        step = np.linalg.solve(information, (wins - games * chances).sum(axis=1) - odds / _PRIOR_SD**2)
        odds += step / max(1, np.abs(step).max())  # a long step may overshoot
        if np.abs(step).max() < 1e-9:
            break
    return odds, np.linalg.inv(information)
