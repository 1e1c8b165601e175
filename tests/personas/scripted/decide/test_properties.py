"""What must hold whatever acts a reader reports."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audio.text import values
from engine.agents.rules import parsing
from personas import acts
from personas.scripted.decide.wording import phrases
from tests.personas.scripted.decide.calls import PACK, TOM, Call, slot

some = st.sampled_from
FACT = some(list(PACK.facts))
HINT, TRUTH, REQUEST = some([None, "day", "time", "old_day"]), some([True, False, None]), some([None, 0, 1])
MANNER, PART = some(["plain", "spelled", "slowly"]), some(["", "first", "year", "last 4"])
TOPIC = some(["detail", "preference", "any", "reason", "self", "proxy", "keep", "change"])
SLOT = st.builds(slot, some([None, 3, 5, 8]), some(["11:00", "19:00"]), day_fact=HINT, time_fact=HINT)
SLOTS = st.lists(SLOT | st.builds(slot, some([3, 5, 8])), max_size=2).map(tuple)
OPTIONS = st.lists(st.builds(acts.Option, st.none() | FACT, TRUTH), max_size=2).map(tuple)
ACT = st.one_of(
    st.builds(acts.AskFact, st.none() | FACT, TOPIC, PART, MANNER, st.booleans()),
    st.builds(acts.AskAgain, PART, MANNER),
    st.builds(acts.AskYesNo, st.none() | FACT, st.booleans()),
    st.builds(acts.ReadBack, FACT, TRUTH, st.booleans()),
    st.builds(acts.ReadBackSlot, SLOT),
    st.builds(acts.Proceed, TRUTH),
    st.builds(acts.Offer, some([None, *PACK.offers]), SLOTS, OPTIONS),
    st.builds(acts.Choice, OPTIONS, SLOTS),
    st.builds(acts.Tell, some([(), ("money",)]), REQUEST),
    st.builds(acts.Done, REQUEST, some([None, "waitlist"]), st.booleans()),
    st.builds(acts.Refuse, REQUEST, SLOTS, st.booleans()),
    *(st.builds(kind, st.booleans()) for kind in (acts.Confirm, acts.Hold, acts.Close)),
    some(
        [acts.AskPurpose(), acts.OfferOther(), acts.SmallTalk("presence"), acts.Unfinished(), acts.Unclear()]
    ),
)
TURNS = st.lists(st.lists(ACT, max_size=4), max_size=8)
BRIEFS = st.fixed_dictionaries(
    {"later": st.just([{"say": "Is there parking?"}]), "seed": st.integers(0, 9), "opens": st.booleans()},
    optional={
        "suits": st.just({"earliest": "18:00"}),
        "accept": st.just(["waitlist"]),
        "expects": st.just(["money"]),
        "changes": st.just({"party_size": "6"}),
        "misstates": st.just({"zip": "97250"}),
        "withholds": st.just(["card"]),
    },
)
DOUBTFUL = st.builds(acts.ReadBack, some(["name", "party_size", "allergy", "zip"]), some([False, None]))
PROPOSAL = some(
    [acts.Confirm(), acts.Proceed(), acts.Offer("waitlist"), acts.Offer(slots=(slot(5, "19:00"),))]
)
seeded = settings(derandomize=True, max_examples=150, deadline=None)


@pytest.mark.slow
@seeded
@given(BRIEFS, TURNS, DOUBTFUL | some([acts.Unclear()]), PROPOSAL)
def test_it_never_says_yes_to_what_is_wrong_or_unchecked(brief, before, doubtful, proposal):
    call = Call(**brief)
    for turn in before:
        call.move(*turn)
    assert not re.search(r"\bYes\b", call.says(doubtful, proposal))


@seeded
@given(st.lists(ACT, max_size=3), some([slot(9), slot(5, "20:00"), slot(at="08:00")]))
def test_it_never_confirms_a_wrong_day_or_time(others, wrong):
    others = [act for act in others if not isinstance(act, acts.ReadBackSlot)]
    said = Call(later=[{"say": "Is there parking?"}]).says(acts.ReadBackSlot(wrong), *others)
    assert not any(yes in said for name in ("right", "go_ahead", "take_item") for yes in phrases()[name])


@pytest.mark.slow
@seeded
@given(BRIEFS, TURNS)
def test_no_value_comes_from_outside_the_brief_and_the_offers(brief, turns):
    call = Call(**brief)
    said = " | ".join(call.says(*turn) for turn in turns)
    known = [
        "3035550164",
        "97205",
        "97250" * ("misstates" in brief),
        TOM["card"] * ("withholds" not in brief),
    ]
    numbers = values.digit_runs(re.sub(r"\d+:\d\d|2027|(?<=\d)\. ", "|", said))
    assert all(any(run in number for number in known) for run in numbers if len(run) > 2)
    assert {day.day for day in values.dates(said, PACK.today)} <= {3, 5, 8}
    assert set(re.findall(r"\d+:\d\d", said)) <= {"6:00", "7:00", "11:00"}


YES = ["right", "go_ahead", "take_slot", "take_offer", "take_item", "take_first", "yes", "probably", "keep"]
NO = ["wrong", "decline", "decline_slot", "no", "probably_not", "any", "proxy", "change_rest"]
NEITHER = ["puzzled", "restate", "my_mistake", "change", "should_be", "has_to_be", "slowly", "again"]


@pytest.mark.parametrize(("names", "agreement"), [(YES, [True]), (NO, [False]), (NEITHER, [])])
def test_the_built_in_agents_follow_every_variant(names, agreement):
    for variant in (variant for name in names for variant in phrases()[name]):
        assert parsing.agreement(variant) == agreement, variant


def test_the_built_in_agents_know_every_goodbye_and_every_lack():
    for variant in (*phrases()["nothing_else"], *phrases()["goodbye"], *phrases()["give_up"]):
        assert parsing.is_finished(variant), variant
        assert not parsing.intents(variant), variant
    assert all(map(parsing.lacks_it, phrases()["detail"]))


def test_wording_follows_the_seed_and_does_not_repeat_itself():
    def goodbye(seed):
        return Call(seed=seed).says(acts.Done(0), acts.Close())

    assert set(map(goodbye, range(30))) == set(phrases()["nothing_else"])
    assert goodbye(3) == goodbye(3)
    call = Call(seed=3)
    assert call.says(acts.Proceed()) != call.says(acts.Proceed())
