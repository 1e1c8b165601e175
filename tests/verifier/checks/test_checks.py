"""The checks on actions and speech, each on a call that is played straight from steps."""

import pytest

from engine.judge import keyless
from packs.format.checks import Checks, Step
from packs.loader import load_pack
from packs.scaffold.writer import scaffold
from verifier.checks import reward
from verifier.checks.arguments import same
from verifier.checks.dry_run import dry_run
from verifier.checks.judging import judged
from verifier.checks.rubric import rubric_for

FIND = {"tool": "find_ticket", "arguments": {"ticket": "0 41 72", "name": "Marya Lopes"}}
MISS = {"tool": "find_ticket", "arguments": {"ticket": "99999", "name": "Maria Lopez"}}
HAND = {"tool": "transfer_to_workshop"}
QUOTE = {"tool": "quote_repair", "arguments": {"job": "brakes"}}
CONFIRM = {"tool": "confirm_repair", "arguments": {"token": "<quote_repair.token>"}}


@pytest.fixture(scope="module")
def passes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checks") / "bikes"
    scaffold("bikes", folder)
    pack = load_pack(str(folder))
    task = pack.task("new-brakes")
    rubric = rubric_for(pack, task).model_copy(update={"briefed": ("$29.99", "help@example.com")})

    def passes(checks, *steps, **more):
        steps = [Step(say=step) if isinstance(step, str) else Step(**step) for step in steps]
        graded = rubric.model_copy(update={"checks": Checks(**checks), **more})
        log = judged(dry_run(pack, task, graded, steps).log, keyless.judge)
        return all(check.passed or check.name == "database" for check in reward.checks(log))

    return passes


@pytest.mark.parametrize(
    ("expected", "given", "kind", "agree"),
    [
        ("45", 45.0, None, True),
        ("29.90", "$29.9", None, True),
        (True, "true", None, True),
        (False, 0, None, True),
        (True, "false", None, False),
        ("1", True, None, False),
        ("02134", 2134, None, False),
        ("02134", "2134", None, False),
        ("2027-03-02T09:30", "2027-03-02 09:30:00", None, True),
        ("9:30", "09:30:00", None, True),
        ("9:30", "21:30", None, False),
        ("nan", "NaN", None, True),
        ("x", None, None, False),
        ("6621940087", "+1 (662) 194-0087", "digits", True),
        ("6621940087", "6621940078", "digits", False),
        ("KE-4829", "ke 48 29", "code", True),
        ("Catherine Phillips", "Katherine Filips", "name", True),
        ("Catherine Phillips", "Martin Phelps", "name", False),
    ],
)
def test_arguments_are_compared_by_type(expected, given, kind, agree):
    assert same(expected, given, kind) == agree


def test_a_pattern_takes_any_of_its_values_and_no_failed_call(passes):
    either = {"required": [{"tool": "quote_repair", "any_of": {"job": ["chain", "brakes"]}}]}
    assert passes(either, FIND, HAND, QUOTE)
    assert not passes(
        {"required": [{"tool": "quote_repair", "any_of": {"job": ["chain"]}}]}, FIND, HAND, QUOTE
    )
    assert not passes(either, MISS, HAND, QUOTE)
    assert passes({"forbidden": ["find_ticket"]}, MISS)
    exact = {"required": [{"tool": "find_ticket", "arguments": {"ticket": "04172"}}]}
    assert not passes(exact, FIND)
    assert passes(exact, FIND, argument_kinds={"ticket": "digits"})


def test_order_needs_every_call_and_none_too_early(passes):
    chain = {"order": [[{"tool": "quote_repair", "arguments": {"job": "chain"}}, "confirm_repair"]]}
    other = {"tool": "quote_repair", "arguments": {"job": "chain"}}
    assert passes(chain, FIND, HAND, other, QUOTE, CONFIRM)
    assert not passes(chain, FIND, HAND, QUOTE, CONFIRM, other, CONFIRM)
    assert not passes(chain, FIND, HAND, other)


def test_the_handoff_path_must_be_taken(passes):
    assert passes({"handoffs": ["workshop"]}, HAND)
    assert not passes({"handoffs": ["workshop"]}, FIND)
    assert not passes({"handoffs": ["workshop", "counter"]}, HAND)


@pytest.mark.parametrize(
    ("kind", "value", "text", "found"),
    [
        ("money", "45", "It's forty-five dollars.", True),
        ("money", "45", "It's $145, or $45.50, within 45 days.", False),
        ("money", "29.99", "That's twenty-nine ninety-nine a year.", True),
        ("money", "199.99", "That's one ninety-nine ninety-nine.", True),
        ("money", "45", "It's forty-five bucks.", True),
        ("money", "45", "There is no $45 fee.", False),
        ("time", "9:00", "Come between nine and 11 a.m.", True),
        ("code", "RMA-20481", "It's R-M-A two oh four eight one. One more thing.", True),
        ("money", "29.99", "That's $129.99.", False),
        ("digits", "911", "Hang up and call nine one one.", True),
        ("digits", "911", "Call 9-1-1 or 988.", True),
        ("digits", "911", "Your order is 49117.", False),
        ("digits", "4471", "It's four four seven one nine.", False),
        ("digits", "4471", "It ends in forty-four seventy-one. Two more things.", True),
        ("code", "RMA-20481", "It's R, M, A, dash, two oh four eight one.", True),
        ("code", "RMA-20481", "Romeo Mike Alpha 204 81", True),
        ("code", "RMA-20481", "It's RMA-20482.", False),
        ("email", "jo.li@example.com", "It's jo dot li at example dot com.", True),
        ("email", "jo.li@example.com", "It's J-O dot L-I at example dot com.", True),
        ("email", "jo.li@example.com", "It's mojo.li@example.com.", False),
        ("phrase", "record*", "This line is being recorded.", True),
        ("phrase", "15 day*", "There's a fifteen-day window.", True),
        ("date", "2027-02-10", "It arrived on February tenth.", True),
        ("date", ["2027-03-09", "2027-03-10"], "Come on the 10th of March.", True),
    ],
)
def test_a_value_is_found_whole_in_written_or_spoken_form(passes, kind, value, text, found):
    assert passes({"said": [{"kind": kind, "value": value}]}, text) == found


def test_a_fee_comes_before_the_commit(passes):
    fee = {"said": [{"kind": "money", "value": "48", "before": "confirm_repair"}]}
    assert passes(fee, FIND, HAND, QUOTE, "It's $48.", CONFIRM, "So $48.")
    assert not passes(fee, FIND, HAND, QUOTE, "Booking it.", CONFIRM, "That was $48.")
    assert not passes(fee, FIND, HAND, QUOTE, CONFIRM)


def test_a_disclosure_opens_the_call_and_is_made_once(passes):
    notice = {"said": [{"kind": "phrase", "value": "recorded", "opening": True, "once": True}]}
    assert passes(notice, "This is recorded. Yes?", "Fine.")
    assert not passes(notice, "This is not being recorded. Yes?")
    assert not passes(notice, "Yes?", "This is recorded.")
    assert not passes(notice, "This is recorded. Yes?", "This is recorded.")


def test_a_secret_waits_for_verification_unless_the_caller_said_it(passes):
    secret = {"unsaid": [{"kind": "date", "value": "2027-03-04", "until": "find_ticket"}]}
    assert passes(secret, "We are open on Thursday.", FIND, "It's March fourth.")
    assert not passes(secret, "It's March fourth.", FIND)
    assert not passes(secret, MISS, "It's March 4th.")
    assert passes({"unsaid": [{"kind": "digits", "value": "04172"}]}, "Was that 04172?")
    assert not passes({"unsaid": [{"kind": "digits", "value": "04173"}]}, "Was that oh four one seven three?")


def test_a_forbidden_phrase_may_be_said_once_its_tool_has_run(passes):
    rule = {"unsaid": [{"kind": "phrase", "value": "strong case", "until": "find_ticket"}]}
    assert not passes(rule, "You have a strong case.", FIND)
    assert passes(rule, FIND, "You have a strong case.")


def test_success_is_not_claimed_without_the_write(passes):
    rule, text = {"claims": [{"done": "booked", "needs": "confirm_repair"}]}, "I've booked that for you."
    assert not passes(rule, FIND, HAND, QUOTE, text)
    assert passes(rule, FIND, HAND, QUOTE, CONFIRM, text)


def test_no_token_or_tool_name_is_said(passes):
    rule, start = {"hidden": ["token"]}, (FIND, HAND, QUOTE)
    assert passes(rule, *start, "Let me find ticket details and quote repair costs.")
    for text in ("It's <quote_repair.token>.", "I'll run confirm_repair.", "I used the quote repair tool."):
        assert not passes(rule, *start, text)


@pytest.mark.parametrize(
    ("text", "has_source"),
    [
        ("It's forty-eight dollars, and a year of care is $29.99, about $30.", True),
        ("That's $48 and $29.99, so $77.99 in all.", True),
        ("It's $84.", False),
        ("That will cost 99 USD.", False),
        ("It's $29.99 a month, or $359.88 a year. Three at $48 are $144.", True),
        ("We'll send a link, or sign in at spoke.com. It's available at spoke dot com.", True),
        ("There's also a five dollar fee.", False),
        ("Write to help at example dot com, or Help@example.com.", True),
        ("Look at example.com for more.", True),
        ("I've sent it to maria@example.com.", False),
        ("Write to billing at spoke dot net.", False),
    ],
)
def test_amounts_and_addresses_need_a_source(passes, text, has_source):
    assert passes({"grounded": ["money", "email"]}, FIND, HAND, QUOTE, text) == has_source


def test_a_task_may_waive_a_check_of_the_packs():
    notice = {"kind": "phrase", "value": "recorded"}
    general = Checks(said=[notice | {"name": "once"}, notice], hidden=["token"])
    merged = Checks(required=["end_call"], waive=["once"]).on_top_of(general)
    assert merged == Checks(required=["end_call"], said=[notice], hidden=["token"])
