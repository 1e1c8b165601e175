import re
from datetime import date

import pytest

from engine.agents.oracle.caller_values import respellings, understood
from packs.format.schema import FactSpec
from packs.scaffold.writer import scaffold
from tests.as_json import result
from tests.fakes import Whistle
from tests.helpers import SAMPLES, run_call


@pytest.fixture
def call(tmp_path, monkeypatch):
    """On a line that turns the ticket's 04172 into each of `mishearings` in turn, in what the caller says."""
    scaffold("bikes", tmp_path / "bikes")

    def call(*mishearings, **settings):
        honest, turns = Whistle.transcribe, {}

        def transcribe(self, clip, draft=False):
            text = honest(self, clip, draft)
            if ticket := re.search(r"0\W*4\W*1\W*7\W*2", text):  # whole, or digit by digit
                turn = turns.setdefault(clip[:8000].tobytes(), len(turns))
                text = text.replace(ticket[0], mishearings[turn]) if turn < len(mishearings) else text
            return text

        monkeypatch.setattr(Whistle, "transcribe", transcribe)
        return result(run_call(pack=str(tmp_path / "bikes"), agent="oracle", **settings))

    return call


def tickets(called):
    return [
        (use["arguments"]["ticket"], use["ok"])
        for use in called["tool_calls"]
        if use["name"] == "find_ticket"
    ]


def test_it_uses_what_it_heard_and_asks_again_when_the_lookup_fails(call):
    called = call("04192")
    assert tickets(called) == [("04192", False), ("04172", True)]
    assert called["passed"]


@pytest.mark.slow
def test_it_fails_if_the_line_never_carries_the_value(call):
    called = call(*["04192"] * 99)
    assert set(tickets(called)) == {("04192", False)}
    assert called["passed"] is False


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_what_it_must_say_survives_a_caller_who_cuts_in(call, seed):
    assert call(condition="turn-taking", persona="brisk-american", seed=seed, caller__slip_chance=0)["passed"]


@pytest.mark.parametrize(
    ("kind", "answer", "like", "heard", "value"),
    [
        ("digits", "It's {}.", "BD 0000 00", "It's 44, sorry, BD 4471 92.", "447192"),
        ("digits", "It's {}.", "00000", "It's 970.", None),
        ("digits", "It's {}.", "00000", "It's for 3616.", "43616"),
        ("digits", "It's {}.", "0000", "The one for 3616 too.", "3616"),
        (
            "email",
            "It's {}.",
            "a@b.c",
            "Clyrad. C-L-A-R-A, at, E-X-A-M-P-L-E, dot, O-R-G.",
            "clara@example.org",
        ),
        ("name", "My name is {}.", "A B", "Now that's not right. My name is Di Lee, D-I-L-E-E.", "Di Lee"),
        ("code", "It's {}.", "AA-0000", "It's K.E. forty-eight twenty-nine.", "KE4829"),
        ("code", "It's {}.", "AA-0000", "Skate 4829", "4829"),
        ("name", "My name is {}.", "A B", "Simon Clark. Sorry, what do you mean?", "Simon Clark"),
        ("number", "It's {}.", "1", "It's four.", "4"),
        ("yes_no", "It's {}.", "yes", "No.", "no"),
        ("name", "My name is {}.", "A B", "Um, my name's Joan Lee.", "Joan Lee"),
        (
            "name",
            "My name is {}.",
            "A B",
            "No, that's not right. My name is Joan Lee. J-O-A-N. L-E-E.",
            "Joan Lee",
        ),
        ("text", "{} would be best.", "x", "The north office would be best.", "The north office"),
        ("email", "It's {}.", "a@b.c", "It's jo dot li at example dot com.", "jo.li@example.com"),
        ("date", "It's {}.", "2000-01-01", "It's March 14th, 1991.", "1991-03-14"),
    ],
)
def test_a_value_comes_from_the_transcript_alone(kind, answer, like, heard, value):
    spec = FactSpec(kind=kind, asked_as=["it"], answer=answer)
    assert understood(heard, spec, like, date(2027, 3, 1)) == value


def test_a_spelling_with_no_gap_is_split_like_the_name():
    assert respellings("S-T-E-V-E-N-R-H-O-D-D-S", "Stephen Rhodes")[1:3] == ["Steven Rhodds", "Steven Rhodes"]


@pytest.mark.slow
def test_it_follows_a_caller_who_misstates_a_fact_and_changes_another():
    bistro = str(SAMPLES / "briefs-v1/pack")
    called = result(run_call(pack=bistro, task="second-thoughts", agent="oracle", condition="text"))
    said = " ".join(line["text"] for line in called["transcript"] if line["speaker"] == "caller")
    assert "303 555 0146" in said
    assert called["passed"]
