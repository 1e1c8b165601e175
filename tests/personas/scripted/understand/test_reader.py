"""The real model on plain turns. benchmarks/caller measures it on hard ones."""

from datetime import date, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from packs.format.schema import FactSpec, Request
from personas import acts
from personas.facts import facts_of
from personas.scripted.understand.reader import RulesReader
from tests.personas.scripted.decide.calls import BISTRO, SAY

WORDS = ["so", ",", "?", ".", "4", "7:00", "PM", "the", "31st", "and", "Tom", "-", "$", "or"]
TOM = {"name": "Tom Baker", "phone": "303 555 0164", "party_size": "4", "day": "2027-03-05", "time": "19:00"}


def read(turn, pack=BISTRO, facts=TOM, just_given=(), **request):
    situation = acts.Situation(pack, [Request(say=SAY, **request)], 0, facts_of(facts, pack), just_given)
    return list(RulesReader().read(turn, situation))


def of(kind, found):
    return [act for act in found if isinstance(act, kind)]


def test_each_thing_asked_for_is_an_act():
    found = read("Happy to help. May I have your name and a phone number?")
    assert [act.fact for act in found] == ["name", "phone"]


def test_a_count_is_not_a_time():
    found = read("So that's a table for 6 on March 5 at 7:00 PM. Is that right?")
    assert acts.ReadBack("party_size", right=False) in found
    [slot] = [act.slot for act in of(acts.ReadBackSlot, found)]
    assert (slot.day, slot.time) == (date(2027, 3, 5), time(19))


def test_a_lone_value_is_the_one_just_given():
    assert acts.ReadBack("party_size", False) in read("I have 5, is that right?", just_given=["party_size"])


def test_a_time_that_is_gone_is_not_on_offer():
    found = read("Sorry, 7 PM is taken. I do have 8 PM on Friday. Would that work?")
    assert [slot.time for act in of(acts.Offer, found) for slot in act.slots] == [time(20)]
    assert [slot.time for act in of(acts.Refuse, found) for slot in act.slots] == [time(19)]


def test_a_day_without_its_month_is_the_callers():
    found = read("So that's on the 22nd at 7 PM. Is that right?", facts=TOM | {"day": "2027-04-22"})
    assert [act.slot.day for act in of(acts.ReadBackSlot, found)] == [date(2027, 4, 22)]


def test_a_packs_own_example_and_offer_are_understood_whatever_the_model_thinks():
    secret = FactSpec(kind="code", examples=["What comes after the ZQ?"])
    pack = BISTRO.model_copy(
        update={"facts": BISTRO.facts | {"x": secret}, "offers": {"y": ("the flimflam",)}}
    )
    assert read("What comes after the ZQ?", pack, TOM | {"x": "ZQ12"}) == [acts.AskFact("x")]
    assert read("Would you like the flimflam?", pack) == [acts.Offer("y")]


def test_half_a_number_is_no_mistake():
    assert read("Thanks. Your phone number is 303 555") == [acts.Unfinished()]


def test_the_end_of_a_very_long_turn_is_read():
    found = read("We are a family restaurant with a long history. " * 400 + "What is your phone number?")
    assert found[-1] == acts.AskFact("phone")


@pytest.mark.slow
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.text(max_size=60) | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_text_gives_acts_about_the_packs_facts_only(turn):
    assert {getattr(act, "fact", None) for act in read(turn)} <= {None, *BISTRO.facts}
