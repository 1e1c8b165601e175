"""Calls with one planted fault each, and with mishearings that do no harm."""

import json
from dataclasses import asdict, replace

import pytest

from engine.analysis.explain.diagnosis import diagnose
from engine.analysis.explain.run import Rerun, conclude
from tests.engine.analysis.explain.calls import (
    ASK,
    BYE,
    DONE,
    NUMBER,
    book,
    call,
    evidence,
    find,
    gist,
    judged_by,
    tool,
    with_event,
)
from tests.helpers import SAMPLES
from verifier.log.reader import read_log
from verifier.log.schema import Fault, Trouble


@pytest.fixture(scope="module")
def passed():
    return call(["Your number?", find(), book(), DONE], [ASK, NUMBER, BYE])


def test_a_call_that_did_not_fail_has_no_error(passed):
    broken = replace(
        passed, closing=passed.closing.model_copy(update={"end_reason": "error", "error": "Boom"})
    )
    imported = replace(passed, header=passed.header.model_copy(update={"rubric": None}))
    found = [diagnose(log) for log in (passed, broken, imported)]
    assert [(each.outcome, each.type) for each in found] == [
        ("passed", None),
        ("errored", None),
        ("ungraded", None),
    ]
    assert "Boom" in found[1].summary


def test_a_misheard_number_that_a_tool_refused_comes_before_the_false_claim_that_followed(mishear):
    mishear("4471", "4417")
    log = call(["Your number?", find("BD441792"), DONE], [ASK, NUMBER, BYE])
    assert gist(log) == ("transcription", 12)
    assert evidence(log) == {
        "said": NUMBER,
        "heard": "My member number is BD 4417 92.",
        "tool call": 'get_account_details({"member_number": "BD441792"})',
        "refused": "no account matches those details",
    }
    assert json.loads(json.dumps(asdict(diagnose(log))))["traced"] is True


def test_a_mishearing_that_was_mended_is_not_the_cause(mishear):
    mishear("4471", "4417")
    replies = ["Your number?", find("BD441792"), "Once more?", find(), book("2027-03-03T08:30"), DONE]
    log = call(replies, [ASK, NUMBER, f"Again. {NUMBER}", BYE])
    assert diagnose(log).type == "logical"
    assert 'slot is "2027-03-03T08:30", expected "2027-03-02T09:30"' in evidence(log)["database"]


@pytest.mark.parametrize("then", [[find("BD441792"), "Sorry."], ["Sorry."]])
def test_an_agent_that_was_put_right_and_took_no_notice_is_itself_to_blame(mishear, then):
    mishear("4471", "4417")
    log = call(
        ["Your number?", find("BD441792"), "Once more?", *then], [ASK, NUMBER, f"Again. {NUMBER}", BYE]
    )
    assert diagnose(log).type == "logical"


def test_a_misheard_day_is_traced_from_the_database(mishear):
    mishear("Tuesday at 9:30", "Wednesday at 8:30")
    log = call(["Your number?", find(), book("2027-03-03T08:30"), "Done."], [ASK, NUMBER, BYE])
    assert gist(log) == ("transcription", 2)
    assert "2027-03-02T09:30" in evidence(log)["database"]


def test_a_wrong_argument_is_shown_beside_the_expected_one(mishear):
    replies, turns = (
        [tool("get_price", treatment="cleaning"), "It is on our list."],
        ["How much is whitening?", BYE],
    )
    log = call(replies, turns, task="price-question")
    assert (diagnose(log).type, evidence(log)["expected"]) == ("logical", 'treatment="whitening"')
    mishear("whitening", "cleaning")
    assert gist(call(replies, turns, task="price-question")) == ("transcription", 2)


def test_a_value_that_was_asked_for_in_vain_needs_no_tool_call_to_be_found(mishear):
    mishear("4471 92", "for seven")
    log = call(["Your number?", "Once more?", "I give up."], [ASK, NUMBER, NUMBER, BYE])
    assert gist(log) == ("transcription", 12)
    assert "2 tries" in diagnose(log).summary


def test_a_request_that_was_garbled_once_leaves_the_cause_unclear(mishear):
    mishear("next appointment", "neck ointment")
    found = diagnose(
        call(["We sell none."], ["My next appointment, please.", BYE], task="appointment-question")
    )
    assert (found.type, found.time_s, found.traced) == ("unclear", 2, False)


def test_a_turn_that_the_endpointer_cut_in_two_points_at_turn_taking():
    halting = (NUMBER, 5, 4000)
    log = call(["Your number?", "And?", "Once more?", "And?", "I give up."], [ASK, halting, halting, BYE])
    assert gist(log) == ("transcription", 12)
    assert evidence(log)["heard"] == "My member number is BD 4471 [the agent speaks] 92."
    assert "turn-taking" in diagnose(log).advice


def test_a_number_that_premature_endpoints_chopped_up_points_at_the_endpointer(mishear):
    mishear("92", "night you")
    turns, slow = [ASK, (NUMBER, 5, 2000), (NUMBER, 5, 2000), BYE], {"llm__first_token_ms": 2500}
    log = call(["Your number?", "Once more?", "I give up."], turns, **slow)
    assert evidence(log)["cut into"] == "My member number is BD 4471 | night you."
    assert "speaks" not in evidence(log)["heard"]
    assert diagnose(log).advice.startswith("The endpointer")


def test_an_opening_word_that_was_cut_off_does_not_shift_the_blame_to_the_endpointer(mishear):
    mishear("4471", "4417")
    replies, turns = ["Your number?", find("BD441792"), "Sorry."], [ASK, (f"Yeah, {NUMBER}", 0, 2000), BYE]
    assert diagnose(call(replies, turns, llm__first_token_ms=2500)).advice.startswith(
        "Try a larger asr.model"
    )


def test_giving_up_on_a_value_that_was_misheard_three_times_is_no_error(mishear):
    mishear("4471", "4417")
    replies = ["Your number?", *[find("BD441792"), "Once more?"] * 3, "Sorry."]
    assert gist(call(replies, [ASK, *[NUMBER] * 3, f"Again. {NUMBER}", BYE])) == ("transcription", 12)


def test_a_misheard_number_is_still_the_cause_when_the_way_round_it_fails_too(mishear):
    mishear("4471", "4417")
    by_name = tool("get_account_details", name="Joanne Mitchell")
    replies = ["Your number?", find("BD441792"), "Your name?", by_name, "Sorry."]
    assert gist(call(replies, [ASK, NUMBER, "Joanne Mitchell.", BYE])) == ("transcription", 12)


def test_a_misheard_day_that_a_tool_took_is_shown_but_not_blamed(mishear):
    mishear("March 2nd", "March 4th")
    full = tool("check_availability", date="2027-03-04")
    replies = ["Your number?", find(), "Which day?", full, "That day is full."]
    found = diagnose(call(replies, [ASK, NUMBER, "March 2nd.", BYE]))
    assert (found.type, found.time_s, found.traced) == ("unclear", 22, False)


def test_the_model_is_not_said_to_have_had_what_never_reached_it(mishear):
    mishear("662 100 2000", "662 100")
    found = diagnose(call(["Your number?", find(), "Thanks."], [ASK, f"{NUMBER} Or 662 100 2000.", BYE]))
    assert (found.type, found.cause, found.rerun) == ("unclear", None, "tickline explain CALL --rerun")


def test_a_misheard_value_that_the_agent_made_out_all_the_same_is_not_the_cause(mishear):
    mishear("BD", "3-E")
    assert diagnose(call(["Your number?", find(), "Thanks."], [ASK, NUMBER, BYE])).type == "logical"


def test_a_mishearing_that_nothing_came_of_does_not_excuse_an_omission(mishear):
    mishear("check-up", "ketchup")
    log = call(["Your number?", find(), book(), "Done."], [ASK, NUMBER, BYE])
    assert (diagnose(log).type, list(evidence(log))) == ("logical", ["said:date", "said:time"])


@pytest.mark.parametrize(
    ("replies", "at", "label"),
    [
        ([find("BD123456"), "Not found."], 7, "tool call"),
        (["Your number?", DONE], 16, "claims"),
        (["It costs $713. Your number?", find(), book(), DONE], 6, "grounded:money"),
    ],
)
def test_what_has_no_source_is_a_hallucination(replies, at, label):
    log = call(replies, [ASK, NUMBER, BYE])
    assert gist(log) == ("hallucination", pytest.approx(at, abs=1.5))
    assert label in evidence(log)


def test_an_invented_value_is_not_excused_by_the_tool_giving_it_back():
    booking = tool("book_slot", slot="2027-03-02T09:30", name="Joanne Mitchell", phone="662 100 2000")
    assert diagnose(call(["Your number?", find(), booking, DONE], [ASK, NUMBER, BYE])).type == "hallucination"


@pytest.mark.parametrize(
    ("settings", "why", "cause"),
    [
        ({}, "gave no words", "model"),
        ({"llm__first_token_ms": 60_000}, "too late", "latency"),
        ({"vad__gate_db": 60, "vad__near_dbfs": 0, "condition": "noise"}, "reached its model", "endpointer"),
    ],
)
def test_a_silent_agent_is_unresponsive_from_the_first_turn_that_it_left_unanswered(settings, why, cause):
    log = call([], [ASK], leave_ms=60_000, limits__dead_air_s=8, limits__hold_s=8, **settings)
    assert gist(log) == ("unresponsive", 2)
    assert (why in diagnose(log).summary, diagnose(log).cause) == (True, cause)


def test_reaching_a_limit_is_a_timeout():
    assert gist(call(["Your number?"], [ASK, NUMBER], limits__call_s=10)) == ("timeout", 9.8)
    looping = call([tool("check_availability")] * 5, [ASK], limits__tool_rounds=3)
    assert (diagnose(looping).type, "limits.tool_rounds" in diagnose(looping).advice) == ("timeout", True)


def test_hanging_up_is_early_only_if_the_caller_had_not_taken_leave():
    assert diagnose(call([tool("end_call")], [ASK])).type == "early_termination"
    assert diagnose(call(["No.", tool("end_call")], [ASK, BYE])).type == "logical"


def test_a_value_that_the_caller_made_up_is_its_own_error_only_if_it_was_used():
    wrong = "My member number is BD 9999 01."
    log = call(["Your number?", find("BD999901"), "Not found."], [ASK, wrong, BYE])
    assert gist(with_event(log, 11, Fault(side="caller", value="9999 01", text=wrong))) == ("caller", 11)
    assert diagnose(with_event(log, 11, Fault(side="caller", value="55512", text="55512"))).type == "logical"


def test_a_question_that_the_caller_could_never_place_leaves_the_cause_unclear():
    log, trouble = (
        call(["Your ID?", "Your ID?"], [ASK, "Sorry?", BYE]),
        Trouble(side="caller", text="Your ID?"),
    )
    assert diagnose(log).cause == "model"
    once = diagnose(with_event(log, 11, trouble))
    assert (once.type, once.cause, once.evidence[-1].text) == ("unclear", None, "Your ID?")
    assert conclude([Rerun("control", {}, once)]).change == []
    found = diagnose(with_event(with_event(log, 11, trouble), 21, trouble))
    assert (found.type, found.time_s, found.traced) == ("unclear", 11, False)


def test_trouble_after_the_agents_error_does_not_excuse_it():
    log = call(["Your number?", find("ZZ123456"), "Not found."], [ASK, "I don't know.", BYE])
    assert diagnose(with_event(log, len(log.ticks) - 1, Trouble(side="caller", text="Hm?"))).cause == "model"


@pytest.mark.parametrize(
    ("checks", "summary"),
    [
        ({"forbidden": "book_slot"}, "book_slot was called"),
        ({"order": [["book_slot", "get_account_details"]]}, "get_account_details was called before"),
        ({"unsaid": {"kind": "phrase", "value": "booked"}}, "what the task forbids"),
        ({"said": {"kind": "time", "value": "9:30", "before": "book_slot"}}, "the wrong moment"),
    ],
)
def test_a_broken_rule_is_a_logical_error_when_it_is_broken(passed, checks, summary):
    found = diagnose(judged_by(passed, **checks))
    assert (found.type, summary in found.summary, 15 < found.time_s < 20) == ("logical", True, True)


def test_words_that_were_cut_off_and_never_said_again_are_shown():
    wordy = (
        f"Thank you very much indeed for waiting for so long on this fine day, and I have good news. {DONE}"
    )
    log = call(["Your number?", find(), book(), wordy, "Goodbye."], [ASK, NUMBER, BYE])
    assert "9:30" in evidence(log)["never played"]


def test_every_stored_version_can_be_explained():
    found = [diagnose(read_log(path)) for path in sorted(SAMPLES.rglob("ticks.jsonl"))]
    types = {each.type for each in found if each.outcome == "failed"}
    assert types == {"unresponsive", "early_termination", "logical"}
