import pytest

from packs.external.mivas.checks import call_checks, differences, handoff_check, rules_for
from packs.external.mivas.files import ExpectedCall, ToolEntry

SCHEMA = {key: {} for key in ("kind", "count", "agreed", "phone", "notes", "location_ids", "opposing_party")}
TOOLS = {"act": ToolEntry(name="act", inputSchema={"properties": SCHEMA | {"reason": {"enum": ["a", "b"]}}})}


def verdicts(expected, made, industry="healthcare"):
    return {r.name: r.passed for r in call_checks(expected, made, TOOLS, rules_for(industry))}


@pytest.mark.parametrize(
    ("wanted", "given", "fits"),
    [
        ({"kind": "Tandem"}, {"kind": " tandem ", "count": 1}, True),
        ({"kind": "tandem"}, {"kind": "tricycle"}, False),
        ({"kind": "tandem"}, {"count": 1}, False),
        ({"kind": "tandem"}, {"kind": "", "stray": 1}, True),
        ({"count": 2}, {"count": 2.0}, True),
        ({"agreed": True}, {"agreed": "true"}, False),
        ({"phone": "+14065550177"}, {"phone": "(406) 555-0177"}, True),
        ({"notes": "one thing"}, {"notes": "another"}, True),
        ({"reason": "a"}, {"reason": "b"}, False),
        ({"kind": ["a", "b"]}, {"kind": ["b", "a"]}, False),
        ({"location_ids": ["a", "b"]}, {"location_ids": ["b", "a"]}, True),
        ({"opposing_party": "J. R. Mills"}, {"opposing_party": "jr mills and sons"}, True),
    ],
)
def test_arguments(wanted, given, fits):
    found = verdicts(
        [ExpectedCall(name="act", parameters=wanted)], [ExpectedCall(name="act", parameters=given)]
    )
    assert found["called:act"] is fits


def test_a_call_serves_once_and_must_have_the_expected_outcome():
    good, bad = (ExpectedCall(name="act", parameters={"count": 1}, output={"ok": ok}) for ok in (True, False))
    rulings = call_checks([good, good], [bad, good], TOOLS, rules_for("legal"))
    assert [ruling.passed for ruling in rulings] == [True, False]


def test_only_healthcare_minds_an_unexpected_text_message():
    assert verdicts([], [ExpectedCall(name="send_sms")]) == {"not_called:send_sms": False}
    assert verdicts([], [ExpectedCall(name="send_sms")], "legal") == {}


def test_handoffs_may_have_others_between_them():
    assert handoff_check("ac", "abc").passed
    assert not handoff_check("ca", "abc").passed


@pytest.mark.parametrize(
    ("industry", "table", "expected", "actual", "same"),
    [
        ("any", "rows", [{"at": "2027-01-02T09:30"}], [{"at": "2027-01-02T09:30:59", "created_at": 1}], True),
        ("any", "rows", [{"at": "2027-01-02 09:30:00"}], [{"at": "2027-01-02T09:30Z"}], True),
        ("any", "rows", [{"a": 1}], [{"a": 1}, {"a": 1}], False),
        ("legal", "intakes", [{"opposing_party": "Mills"}], [{"opposing_party": "Mills Ltd."}], True),
        ("healthcare", "tool_events", [], [{"a": 1}], True),
        ("healthcare", "waitlist", [], [{"a": 1}], False),
        ("healthcare", "waitlist", [{"id": 1, "a": 1}], [{"id": 1, "a": 2}, {"id": 2, "a": 1}], True),
        ("legal", "messages", [], [{"a": 1}], True),
        ("legal", "intakes", [{"a": "", "summary": "x"}], [{"a": "b", "summary": "y"}], True),
        ("legal", "intakes", [{"a": "b"}], [{"a": "b"}, {"a": "c"}], False),
    ],
)
def test_states(industry, table, expected, actual, same):
    assert (not list(differences({table: expected}, {table: actual}, rules_for(industry)))) == same
