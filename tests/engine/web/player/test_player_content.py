import json
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from audio.text.wer import word_errors
from engine.web.player.call import read_call
from engine.web.player.exports import audacity_labels, webvtt
from engine.web.player.pages import call_view, parts
from engine.web.player.timeline import lanes
from engine.web.player.transcript import mark_word_errors
from tests.as_json import result
from tests.engine.web.player.calls import Script, booking
from tests.helpers import SAMPLES
from verifier.log.schema import Judgement

STORED = sorted(log.parent for log in SAMPLES.rglob("ticks.jsonl"))


def wrong(words):
    return [word.text for word in words if word.wrong]


def read(script, folder):
    return read_call(script.write(folder, audio=None))


@pytest.mark.parametrize(
    ("said", "heard", "lost", "added"),
    [
        ("It is 4471.", "it is four four seven one", [], []),
        ("Um, OK at 9:00 AM", "Okay, at nine a.m.", [], []),
        ("Book 4471 on Tuesday", "Book four four seven one on Thursday", ["Tuesday"], ["Thursday"]),
        ("BD 4471 92", "B, D, four four seven two 92", ["4471"], ["two"]),
        ("Pay 121 today", "pay one hundred and twenty one to Dave", ["today"], ["to", "Dave"]),
        ("Pay 21", "pay twenty two", ["21"], ["twenty", "two"]),
        ("I need help", "I NEED KELP", ["help"], ["KELP"]),
        ("Not on Monday", "on Monday", ["Not"], []),
        ("Hello there", "", ["Hello", "there"], []),
    ],
)
def test_only_misheard_words_are_marked(said, heard, lost, added):
    assert tuple(map(wrong, mark_word_errors(said.split(), heard))) == (lost, added)


PHRASES = st.lists(
    st.sampled_from(["twenty", "one", "hundred", "and", "oh", "7", "21", "AM", "BD", "um", "first", "book"]),
    max_size=9,
)


@given(PHRASES, PHRASES)
def test_words_are_marked_just_when_the_verifier_counts_errors(said, heard):
    ours, theirs = mark_word_errors(said, " ".join(heard))
    assert ([word.text for word in ours], [word.text for word in theirs]) == (said, heard)
    assert bool(wrong(ours + theirs)) == bool(word_errors(" ".join(said), " ".join(heard)))


def test_lines_that_were_heard_as_one_are_compared_as_one(tmp_path):
    script = (
        Script(90)
        .say("caller", 0, 10, "My name")
        .say("caller", 12, 20, "is Jo")
        .hear(0, 20, "My name is Joe")
    )
    script.hear(30, 35, "Thanks").at(37, "ignored", text="Thanks").say("caller", 50, 60, "Hello?")
    script.say("agent", 70, 70, "", unplayed="Hi Joe")
    rows = read(script, tmp_path).rows
    assert [(row.text, wrong(row.said), wrong(row.heard or []), row.tag, row.heard_tag) for row in rows] == [
        ("My name", [], [], "", "heard with the next line"),
        ("is Jo", ["Jo"], ["Joe"], "", ""),
        ("", [], ["Thanks"], "no one spoke", "not taken for a turn"),
        ("Hello?", [], [], "", "not heard"),
        ("", [], [], "never began", ""),
    ]
    assert rows[-1].unplayed == "Hi Joe"


def eventful():
    return (
        Script(700, rubric=None)
        .say("caller", 0, 20, "Hello")
        .at(10, "endpoint")
        .say("agent", 45, 100, "Welcome", unplayed="to us")
        .say("caller", 95, 120, "Wait")
        .say("agent", 130, 200, "Yes", unplayed="indeed")
        .say("caller", 140, 145, "Uh-huh", "backchannel")
        .say("caller", 195, 198, "[cough]", "vocal_tic")
        .say("caller", 250, 260, "Down, boy", "non_directed")
        .say("agent", 270, 350, "Pardon me")
        .say("caller", 300, 340, "Stop")
        .say("caller", 420, 480, "Are you there")
        .say("agent", 460, 500, "I am")
    )


def test_each_event_is_marked_at_its_time(tmp_path):
    assert [(m.start, m.end, m.name) for m in read(eventful(), tmp_path).markers] == [
        (1.0, 1.0, "Premature endpoint"),
        (2.0, 4.5, "Slow reply"),
        (9.5, 10.0, "Barge-in"),
        (12.0, 13.0, "Reply"),
        (14.0, 14.5, "Rightly ignored"),
        (19.5, 19.8, "False yield"),
        (25.0, 26.0, "False reply"),
        (30.0, 35.0, "Missed barge-in"),
        (34.0, 42.0, "No reply"),
        (46.0, 46.0, "Interruption"),
        (48.0, 48.0, "Reply"),
    ]


@pytest.mark.parametrize("folder", [None, *STORED], ids=lambda folder: folder and folder.parent.name)
def test_markers_agree_with_the_scores(folder, tmp_path):
    call = read_call(folder) if folder else read(eventful(), tmp_path)
    named, scored = Counter(marker.name for marker in call.markers), result(call.log)
    counts = scored["metrics"]["counts"]
    assert named["Reply"] + named["Slow reply"] + named["No reply"] == counts["response_total"]
    assert named["Barge-in"] + named["Missed barge-in"] == counts["yield_total"]
    assert named["Interruption"] == counts["agent_interrupts_count"]
    assert named["Rightly ignored"] + named["False yield"] + named["False reply"] == sum(
        counts[f"{kind}_total"] for kind in ("backchannel", "vocal_tic", "non_directed")
    )
    assert named["Premature endpoint"] == (scored["premature_endpoints"] or {"count": 0})["count"]


def test_lanes_show_what_went_on(tmp_path):
    call = read(booking().at(300, "asked").at(305, "cancelled").at(390, "asked"), tmp_path)
    found = {
        lane.name: [span[:3] for span in lane.spans]
        for own in lanes(call.log, call.rows).values()
        for lane in own
    }
    assert found.pop("Speech")[0] == (0.5, 3.0, "How can I help?")
    assert found == {
        "VAD": [(4.1, 8.1, "voice detected")],
        "Background": [(4.1, 8.1, "tv")],
        "Model": [(8.2, 9.0, "thinking"), (30.0, 30.5, "cancelled"), (39.0, 40.0, "never answered")],
        "Tools": [(9.5, 9.5, "book_slot")],
        "Handoffs": [(9.5, 40.0, "billing")],
    }


@pytest.mark.slow
def test_captions_hold_the_played_words_as_text(tmp_path):
    script = Script(36_020, rubric=None).say("agent", 5, 30, "<b>A&B</b> --> c", unplayed="never")
    script.say("caller", 36_001, 36_010, "[cough]", "vocal_tic")
    assert webvtt(read(script, tmp_path)) == (
        "WEBVTT\n\n00:00:00.500 --> 00:00:03.000\n<v Agent>&lt;b&gt;A&amp;B&lt;/b&gt; --&gt; c\n"
        "\n01:00:00.100 --> 01:00:01.000\n<v Caller>[cough]\n"
    )


def test_each_label_is_one_line_of_three_fields(tmp_path):
    script = booking().at(380, "tool", id="2", name="a\tb\nc\u2028d", arguments=None, ok=False, result=None)
    labels = [line.split("\t") for line in audacity_labels(read(script, tmp_path)).splitlines()]
    assert {len(label) for label in labels} == {3}
    assert ["8.000000", "11.000000", "Slow reply: after 3.00 s"] in labels
    assert ["11.000000", "15.000000", "agent: You are booked"] in labels
    assert ["38.000000", "38.000000", "tool: a b c d (failed)"] in labels


@pytest.mark.parametrize(
    ("sample", "whose"), [("v4/call", "The caller's and the agent's"), ("live-v5", "The agent's")]
)
def test_exports_say_which_words_are_a_recognisers(sample, whose):
    call, note = read_call(SAMPLES / sample), f"{whose} words are a recogniser's guesses"
    assert webvtt(call).startswith(f"WEBVTT\n\nNOTE {note}")
    assert f"0.000000\t0.000000\t{note}" in audacity_labels(call)


VALUES = st.recursive(
    st.none() | st.integers() | st.text() | st.sampled_from(['{"', "12", "null", "a, b: c"]), st.lists
)


@given(st.dictionaries(st.text(), VALUES, min_size=1, max_size=3))
@pytest.mark.slow
def test_an_object_in_a_detail_becomes_its_fields_and_loses_nothing(row):
    before, fields, after = parts(f"got f({json.dumps(row, ensure_ascii=False)})")
    assert (before, [name for name, _ in fields], after) == ("got f(", list(row), ")")
    for name, shown in fields:
        assert shown.strip()
        assert shown == row[name] or json.loads(shown) == row[name]


@pytest.mark.parametrize("text", ['f({"a": "cut of...', '{"a":' * 100_000, "{'a': 1}"], ids=len)
def test_what_is_no_whole_object_stays_text(text):
    assert list(parts(text)) == [text]


@pytest.mark.parametrize(
    ("found", "shown"),
    [
        ({"type": "transcription", "cause": "recogniser", "rerun": None}, ["Cause: the recogniser"]),
        ({"type": "unclear", "cause": None, "rerun": "a <b>"}, ["Cause: unclear", "a &lt;b&gt;"]),
    ],
)
def test_the_page_names_a_cause_or_offers_the_rerun(found, shown, tmp_path):
    call = read(booking(), tmp_path)
    call = replace(call, diagnosis=replace(call.diagnosis, **found))
    page = call_view(call, served=False)
    assert all(text in page for text in (f"<h2>{call.diagnosis.title}</h2>", *shown))
    assert ('id="rerun"' in page) == bool(found["rerun"])


def test_the_rerun_command_names_the_calls_folder(tmp_path):
    call = read(Script(100).say("caller", 0, 10, "Hi").say("agent", 12, 90, "Bye"), tmp_path / "a b")
    assert call.diagnosis.rerun == f"tickline explain '{tmp_path}/a b' --rerun"


def test_a_pass_shows_what_was_not_checked(tmp_path):
    rubric = Script(1).log().header.rubric.model_copy(update={"judged_by": "tau2"})
    script = Script(10, rubric=rubric)
    script.closing["judgements"] = [
        Judgement(name="database", passed=True, detail="equal"),
        Judgement(name="assertion", passed=None, detail="The agent is polite"),
    ]
    first = call_view(read(script, tmp_path), served=False).partition("<details")[0]
    assert ("Not checked" in first, "The agent is polite" in first) == (True, True)


def test_the_page_says_when_the_stored_verdict_is_another(tmp_path):
    call = read(booking(), tmp_path)
    assert "has another" not in call_view(call, served=False)
    (tmp_path / "result.json").write_text(json.dumps(result(call.log) | {"passed": True}))
    assert "has another" in call_view(call, served=False)
