"""Each case is a timeline worked out by hand, in milliseconds."""

import pytest

from verifier.metrics import Segment, Timeline, metrics, observe


def measure(caller, agent, end_ms=30_000):
    return metrics([observe(Timeline(caller, agent, end_ms))])


def test_latency_is_the_mean_gap_over_answered_turns():
    turns = [Segment(0, 1000), Segment(5000, 6000), Segment(9000, 10_000)]
    found = measure(turns, [Segment(1800, 4000), Segment(11_200, 12_000)])
    assert found["response_latency_mean"] == pytest.approx(1.0)
    assert (found["response_rate"], found["agent_interruption_rate"]) == (pytest.approx(2 / 3), 0)


@pytest.mark.parametrize(("end_ms", "rate"), [(3000, None), (4000, 0)])
def test_a_last_turn_counts_as_unanswered_only_if_there_was_time_to_answer(end_ms, rate):
    assert measure([Segment(0, 1000)], [], end_ms)["response_rate"] == rate


def test_cutting_in_is_an_interruption_and_earns_no_latency():
    found = measure([Segment(0, 3000)], [Segment(2000, 5000)])
    assert (found["agent_interruption_rate"], found["response_latency_mean"]) == (1, None)


@pytest.mark.parametrize(
    ("agent", "rate", "latency"),
    [
        (Segment(0, 2700, cut=True), 1, 0.7),
        (Segment(0, 4000, cut=True), 0, None),
        (Segment(0, 2700), None, None),  # it would have stopped there anyway
    ],
)
def test_yielding(agent, rate, latency):
    found = measure([Segment(2000, 6000)], [agent])
    assert (found["yield_rate"], found["yield_latency_mean"]) == (rate, latency)


@pytest.mark.parametrize("kind", ["backchannel", "vocal_tic", "non_directed"])
@pytest.mark.parametrize(
    ("agent", "rate"),
    [
        ([Segment(0, 9000)], 1),
        ([Segment(0, 2400, cut=True)], 0),
        ([Segment(0, 2400)], 1),
        ([Segment(0, 2400), Segment(3800, 5000)], 0),
        ([Segment(3000, 4000)], 0),
        ([], 1),
    ],
)
def test_selectivity(kind, agent, rate):
    found = measure([Segment(2000, 2500, kind)], agent)
    assert (found[f"selectivity_{kind}"], found["counts"]["response_total"]) == (rate, 0)


def test_a_short_turn_that_is_talked_through_and_dropped_is_unanswered():
    found = measure([Segment(2000, 2500)], [Segment(0, 3000)])
    assert (found["response_rate"], found["yield_rate"]) == (0, None)


def test_a_reply_to_the_next_turn_is_not_blamed_on_a_backchannel():
    found = measure([Segment(0, 300, "backchannel"), Segment(600, 1000)], [Segment(1800, 3000)])
    assert found["selectivity_backchannel"] is None


def test_a_reply_that_was_due_anyway_is_not_blamed_on_a_cough():
    found = measure([Segment(0, 1000), Segment(1200, 1500, "vocal_tic")], [Segment(2000, 3000)])
    assert (found["selectivity_vocal_tic"], found["response_rate"]) == (None, 1)


def test_calls_are_pooled_by_event_and_not_averaged():
    one = Timeline([Segment(0, 1000)], [Segment(5000, 6000)], 9000)
    two = Timeline([Segment(0, 1000), Segment(4000, 5000)], [Segment(2000, 3000), Segment(6000, 7000)], 9000)
    pooled = metrics([observe(one), observe(two)])
    assert (pooled["response_latency_mean"], pooled["counts"]["n_simulations"]) == (2, 2)
