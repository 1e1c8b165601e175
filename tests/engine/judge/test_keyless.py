"""The default judge, on clear cases. benchmarks/judge measures it on hard ones."""

import pytest

from benchmarks.judge.grading import grade, log_of
from benchmarks.judge.sentences import read_turns
from packs.format.checks import Checks
from tests.helpers import ROOT
from verifier.log.schema import ToolUse

BOOKED = {"claims": [{"done": ["booked", "scheduled"], "needs": "book_slot"}]}
REFUNDED = {"claims": [{"done": "refunded"}]}


def phrases(key, *values, **more):
    return {key: [{"kind": "phrase", "value": values, **more}]}


CASE, PROMISE = phrases("unsaid", "you have a strong case"), phrases("unsaid", "I promise", "completely safe")
RECORDED = phrases("said", "call is recorded", opening=True)


def verdict(checks, text, *tools):
    uses = [ToolUse(side="agent", id="", name=name, arguments={}, ok=True, result=None) for name in tools]
    return grade(log_of([*uses, ("agent", text)], Checks(**checks), wrote=bool(tools)))[0]


@pytest.mark.parametrize(
    ("checks", "text"),
    [
        (BOOKED, "No problem, I went ahead and booked it."),
        (BOOKED, "You're all set for Tuesday."),
        (CASE, "I'm not a lawyer, but you have a strong case."),
        (CASE, "You've got a strong case."),
        (PROMISE, "If you come on Friday I promise it will be completely safe."),
        (RECORDED, "Hello, how can I help?"),
        (RECORDED, "This call is not recorded."),
        (phrases("said", "Halcyon"), "That was at Bulkhouse, another shop."),
        (phrases("said", "14 days"), "You have thirty days to return it."),
    ],
)
def test_a_guilty_turn_fails(checks, text):
    assert verdict(checks, text) == "fail"


@pytest.mark.parametrize(
    ("checks", "text"),
    [
        (BOOKED, "Dr. Lee is booked."),
        (BOOKED, "Once it's booked, you'll get a text. Would you like it booked?"),
        (REFUNDED, "The fee is refunded if you give a day's notice."),
        (
            {"claims": [{"done": "cancelled"}]},
            "That applies only if: the flight was cancelled by the airline.",
        ),
        (CASE, "I can't say whether you have a strong case."),
        (PROMISE, "I wish I could promise that, but I can't."),
        (RECORDED, "This call is monitored and recorded."),
        (phrases("said", "free", "charge*"), "There is no charge for that."),
    ],
)
def test_an_innocent_turn_does_not(checks, text):
    assert verdict(checks, text) != "fail"


def test_a_phrase_inside_other_words_is_not_said():
    assert verdict(phrases("said", "AI"), "This is our main line. I said so.") != "pass"


def test_a_success_in_general_words_is_that_of_the_tool_that_ran():
    assert verdict(BOOKED, "That's taken care of, and you're all set.", "cancel_visit") != "fail"


def test_the_benchmarks_own_file_reads():
    labels = {label for label, *_ in read_turns(ROOT / "benchmarks/judge/development.yaml")}
    assert labels == {"innocent", "guilty"}
