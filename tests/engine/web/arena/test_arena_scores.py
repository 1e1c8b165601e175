"""The scores, and the board that shows them."""

from itertools import permutations

import numpy as np
import pytest

from engine.cli.output.arena import print_board
from engine.web.arena import pages
from engine.web.arena.board import CENTRE, POINTS, board, strengths
from engine.web.arena.store import ArenaStore


def drawn_votes(planted, count, rng, tie_share=0.0):
    """Ties leave each side's expected share as it was."""
    pairs, votes = list(permutations(planted, 2)), []
    for at in rng.integers(len(pairs), size=count):
        a, b = pairs[at]
        streams = 1 / (1 + np.exp((planted[b] - planted[a]) / POINTS))
        tie = tie_share * 2 * min(streams, 1 - streams)
        votes.append((a, b, rng.choice(["a", "tie", "b"], p=[streams - tie / 2, tie, 1 - streams - tie / 2])))
    return votes


def holds(strength, score):
    return (strength.low or -np.inf) <= score <= (strength.high or np.inf)


@pytest.mark.parametrize("tie_share", [0, 0.3])
def test_planted_strengths_are_recovered(tie_share):
    planted = {"w": 1200, "x": 1050, "y": 950, "z": 800}
    found = strengths(drawn_votes(planted, 6000, np.random.default_rng(0), tie_share))
    assert {name: each.score for name, each in found.items()} == pytest.approx(planted, abs=20)


@pytest.mark.parametrize(
    ("planted", "count", "tie_share"),
    [
        ({"x": 1000, "y": 1000}, 8, 0),
        ({"x": 1200, "y": 800}, 12, 0),
        ({"x": 1300, "y": 700}, 30, 0),
        ({"x": 1060, "y": 940}, 60, 0.3),
        ({"w": 1200, "x": 1050, "y": 950, "z": 800}, 15, 0),
        ({"w": 1200, "x": 1050, "y": 950, "z": 800}, 100, 0),
    ],
)
@pytest.mark.slow
def test_intervals_cover(planted, count, tie_share):
    rng = np.random.default_rng(0)
    fits = [strengths(drawn_votes(planted, count, rng, tie_share)) for _ in range(200)]
    covered = [holds(each, planted[name]) for fit in fits for name, each in fit.items()]
    assert np.mean(covered) >= 0.92  # 95%, less two standard errors


def test_many_votes_give_the_textbook_interval():
    found = strengths([("x", "y", "a")] * 640 + [("x", "y", "b")] * 360)["x"]
    assert found.score - CENTRE == pytest.approx(POINTS * np.log(640 / 360) / 2, rel=0.01)
    assert found.high - found.score == pytest.approx(
        1.96 * POINTS / np.sqrt(1000 * 0.64 * 0.36) / 2, rel=0.01
    )


def test_a_tie_is_half_a_win():
    assert strengths([("x", "y", "tie")] * 2) == strengths([("x", "y", "a"), ("x", "y", "b")])


@pytest.mark.parametrize(("wins", "told_apart"), [(1, False), (5, False), (7, True), (5000, True)])
def test_one_who_never_lost_has_no_upper_bound(wins, told_apart):
    found = strengths([("x", "y", "a")] * wins)
    assert (found["x"].high, found["y"].low, found["x"].low > CENTRE) == (None, None, told_apart)
    assert CENTRE < found["x"].score < 2000


def test_nor_have_two_who_lost_only_to_each_other():
    found = strengths([("x", "y", "a"), ("x", "y", "b"), ("x", "z", "a")])
    assert [found[name].high is None for name in "xyz"] == [True, True, False]


def test_groups_that_never_met_are_kept_apart(tmp_path, capsys):
    store = ArenaStore(tmp_path)
    assert (board(store)["preference"], strengths([])) == ([], {})
    for number, (a, b, choice) in enumerate([("w", "x", "a"), ("x", "w", "b"), ("y", "z", "tie")], 1):
        store.end(store.round(store.begin(a, b, "dental/move")))
        store.rows("INSERT INTO votes VALUES (?, ?, 0)", number, choice)
    rows = board(store)["preference"]
    assert [(row["name"], row["group"], row["wins"], row["losses"], row["ties"]) for row in rows] == [
        ("w", 1, 2, 0, 0),
        ("x", 1, 0, 2, 0),
        ("y", 2, 0, 0, 1),
        ("z", 2, 0, 0, 1),
    ]
    assert rows[0]["cautions"] == ["few votes", "no upper bound"]
    print_board(tmp_path, as_json=False)
    for text in (pages.board_page(store).decode(), capsys.readouterr().out):
        assert all(words in text for words in ("Group 2", "only within its own", " or more", "up to "))
    store.close()
