"""The cascade's policies, and the ways in which real agents get turn-taking wrong."""

import numpy as np
import pytest

from audio.line.noise.vocal_tics import tic
from engine import Reply, ToolCall
from engine.agents.cascade.turns import is_backchannel, looks_unfinished
from tests.as_json import result
from tests.fakes import Recital
from tests.helpers import run_call, times_of
from verifier.log.schema import Cut, Heard, Ignored, Say, ToolUse

SPEECH = "Good morning. We are open from eight until five on every weekday of the year. How can I help?"
QUESTION = "Could you tell me if you are open on Sunday?"
LOOK_UP = ToolCall("get_account_details", {"member_number": "BD447192"})
COUGH = tic("cough", np.random.default_rng(0))


def finals(log):
    return [heard.text for heard in log.events(Heard) if heard.type == "final"]


def agent_said(log):
    return [line["text"] for line in result(log)["transcript"] if line["speaker"] == "agent"]


@pytest.mark.parametrize("condition", ["clean", "text"])
@pytest.mark.parametrize(
    ("policy", "stops_for"),
    [
        ("any-sound", {"Uh-huh.", "Okay, yeah, I see.", "No.", QUESTION}),
        ("duration", {"Okay, yeah, I see.", QUESTION}),
        ("words", {"No.", QUESTION}),
    ],
)
@pytest.mark.slow
def test_what_each_barge_in_policy_stops_for(condition, policy, stops_for):
    def stops(line):
        log = run_call(Recital(SPEECH), says={2000: line}, barge_in__policy=policy, condition=condition)
        return bool(times_of(log, "cut"))

    assert set(filter(stops, ["Uh-huh.", "Okay, yeah, I see.", "No.", QUESTION])) == stops_for


@pytest.mark.parametrize("policy", ["duration", "words"])
def test_separate_fillers_do_not_add_up_to_an_interruption(policy):
    model = Recital(SPEECH)
    log = run_call(model, says=dict.fromkeys((1200, 2600, 4000), "Uh-huh."), barge_in__policy=policy)
    assert (agent_said(log), len(model.chats)) == ([SPEECH], 1)
    assert [ignored.text for ignored in log.events(Ignored)] == ["Uh-huh."] * 3
    assert result(log)["metrics"]["selectivity_backchannel"] == 1


@pytest.mark.parametrize("sound", ["Uh-huh.", COUGH], ids=["backchannel", "cough"])
def test_after_a_false_interruption_the_cut_sentence_is_taken_up_again(sound):
    model = Recital(SPEECH, "No.")
    log = run_call(model, says={2400: sound, 11_000: QUESTION}, barge_in__policy="any-sound", leave_ms=20_000)
    before, after, _ = agent_said(log)
    assert before.startswith("Good morning. We are")
    assert after == SPEECH.removeprefix("Good morning. ")
    assert [say.resumes for say in log.events(Say) if say.side == "agent"] == [None, 1, None]
    assert model.history == [("assistant", f"{before} {after}"), ("user", QUESTION)]


def test_without_resuming_the_model_is_asked_again():
    model = Recital(SPEECH, "As I was saying.")
    log = run_call(model, says={2400: "Uh-huh."}, barge_in__policy="any-sound", barge_in__resume=False)
    assert agent_said(log)[1] == "As I was saying."
    assert [role for role, _ in model.history] == ["assistant"]


@pytest.mark.parametrize("at_ms", [5200, 5600, 5800, 6000])
def test_a_cough_only_delays_a_pending_reply(at_ms):
    log = run_call(
        lambda chat: "We are not." if chat.messages else "Hi.", says={2000: QUESTION, at_ms: COUGH}
    )
    assert agent_said(log)[-1] == "We are not."


@pytest.mark.parametrize("answer", ["Yes.", "Okay.", "Uh-huh."])
def test_a_short_word_is_an_answer_when_the_agent_is_silent(answer):
    model = Recital("Shall I?")
    run_call(model, says={3000: answer})
    assert model.history[-1] == ("user", answer)


def overlapped(agent, word, before_end_ms, then=None, **settings):
    """What the model heard, and how long after the agent's last word it was asked."""
    end_ms = round(result(run_call(Recital(agent), says={}, leave_ms=0, **settings))["duration_s"] * 1000)
    model = Recital(agent)
    says = {end_ms - before_end_ms: word} | ({end_ms + 1000: then} if then else {})
    log = run_call(model, says=says, leave_ms=end_ms + 4000, **settings)
    heard = [text for role, text in model.history if role == "user"]
    assert [ignored.text for ignored in log.events(Ignored)] == ([] if word in heard else [word])
    assert times_of(log, "cut") == []
    return heard, times_of(log, "asked")[-1] - end_ms


@pytest.mark.parametrize("condition", ["clean", "text"])
@pytest.mark.parametrize("before_end_ms", [200, 400, 600, 1000])
def test_a_nod_over_the_end_of_a_question_is_its_answer(condition, before_end_ms):
    heard, after_ms = overlapped("Shall I book it for you?", "Sure.", before_end_ms, condition=condition)
    assert (heard, after_ms < 1200) == (["Sure."], True)


@pytest.mark.parametrize(
    ("agent", "word"),
    [("Shall I book it?", "Uh-huh."), ("Is it Monday or Tuesday?", "Tuesday."), ("I can book it.", "Sure.")],
)
def test_a_doubtful_answer_counts_only_if_the_caller_says_no_more(agent, word):
    assert overlapped(agent, word, 600) == ([word], pytest.approx(2000, abs=60))
    assert overlapped(agent, word, 600, then="Not yet.")[0] == ["Not yet."]


@pytest.mark.parametrize(
    ("agent", "word", "before_end_ms"),
    [("I have one at nine. Shall I book it for you?", "Okay.", 2000), ("That is booked.", "Uh-huh.", 600)],
)
def test_an_earlier_nod_and_a_hum_to_a_statement_are_no_answers(agent, word, before_end_ms):
    assert overlapped(agent, word, before_end_ms)[0] == []


def test_a_nod_to_one_moment_is_no_turn():
    model = Recital(Reply("One moment, please.", [LOOK_UP]), "Found.")
    log = run_call(model, says={1000: "Okay."}, tools__delay_ms=5000)
    assert [ignored.text for ignored in log.events(Ignored)] == ["Okay."]
    assert "user" not in dict(model.history)


def test_a_reply_cut_before_its_first_word_leaves_no_empty_message():
    model = Recital("Hello.", "Unbelievably long.", "Yes.")
    log = run_call(model, says={2000: "My number.", 3500: "Is four."})
    assert [cut.unplayed for cut in log.events(Cut)] == ["Unbelievably long."]
    assert model.history == [("assistant", "Hello."), ("user", "My number. Is four.")]


def test_a_finished_tool_call_stays_in_the_history_through_a_barge_in():
    model = Recital(Reply(tool_calls=[LOOK_UP]), SPEECH, "No.")
    log = run_call(model, says={3000: QUESTION})
    assert len(list(log.events(ToolUse))) == len(times_of(log, "cut")) == 1
    assert [role for role, _ in model.history] == ["assistant", "tool", "assistant", "user"]


def test_each_running_tool_gets_one_result_and_the_callers_words_wait_for_them():
    model = Recital(Reply("Let me look that up for you now.", [LOOK_UP, LOOK_UP]), "Found.")
    run_call(model, says={1400: QUESTION}, tools__delay_ms=4000)
    asked, *results, heard = model.chats[-1].messages
    ids = [call.id for call in asked.tool_calls]
    assert [message.tool_call_id for message in results] == ids
    assert (len(set(ids)), heard.content) == (2, QUESTION)


def test_a_dropped_reply_does_not_hang_up_on_a_talking_caller():
    model = Recital(Reply(tool_calls=[ToolCall("end_call")]), "Yes.")
    log = run_call(model, says={1000: QUESTION}, llm__tokens_per_s=2)
    assert (times_of(log, "tool"), log.closing.end_reason) == ([], "caller_hung_up")
    assert model.history == [("user", QUESTION)]


@pytest.mark.parametrize(
    ("policy", "heard", "premature"),
    [("silence", ["It is 662", "194 0087."], 1), ("hold", ["It is 662 194 0087."], 0)],
)
def test_a_pause_inside_a_number_is_held_through_or_else_counted_and_joined(policy, heard, premature):
    model = Recital("Hello.", "Thanks.")
    says = {2000: ("It is 662 194 0087.", 2, 860)}
    log = run_call(model, says=says, endpoint__policy=policy, endpoint__ask_early=False)
    assert finals(log) == heard
    assert result(log)["premature_endpoints"]["count"] == premature
    assert model.history == [("assistant", "Hello."), ("user", "It is 662 194 0087.")]
    assert log.header.settings["endpoint"]["silence_ms"] == 800


def test_holding_on_ends_in_its_own_time():
    ends = [times_of(run_call(Recital(), says={1000: text}), "endpoint")[0] for text in ("It was", "It is")]
    assert ends[1] - ends[0] == 600


def test_asking_early_hides_the_model_behind_the_endpoints_silence():
    def latency(**settings):
        log = run_call(Recital("Hello.", "We are not."), says={2000: QUESTION}, **settings)
        return result(log)["metrics"]["response_latency_mean"]

    assert latency(endpoint__ask_early=False) - latency() == pytest.approx(0.6, abs=0.03)
    # Never sooner than a pause, its transcript, the first token and the first audio allow.
    assert latency(endpoint__silence_ms=200) >= 0.2 + 0.15 + 0.4 + 0.15 - 0.06


def test_an_early_reply_to_half_a_turn_is_neither_spoken_nor_acted_on():
    def model(chat):
        last = chat.messages[-1].content if chat.messages else ""
        return Reply("Cancelled.", [LOOK_UP]) if last == "Cancel it." else "Fine."

    log = run_call(model, says={2000: ("Cancel it. No, wait.", 1, 400)})
    assert (len(times_of(log, "asked")), len(times_of(log, "cancelled"))) == (3, 1)
    assert (agent_said(log), times_of(log, "tool")) == (["Fine.", "Fine."], [])


def test_speech_that_is_still_queued_when_the_call_ends_is_logged_as_unplayed():
    log = run_call(Recital(SPEECH), says={}, limits__call_s=3)
    (cut,) = log.events(Cut)
    assert f"{agent_said(log)[0]} {cut.unplayed}" == SPEECH


@pytest.mark.parametrize(
    "text",
    ["My number is.", "It's, um...", "Yes,", "It is BD 4471.", "six six two", "662-", "jo at gmail dot"],
)
def test_what_looks_unfinished(text):
    assert looks_unfinished(text)


@pytest.mark.parametrize(
    "text",
    [
        "Yes.",
        "",
        "It is 662-194-0087.",
        "BD 4471 92",
        "March 14th, 1991.",
        "At 9:30.",
        "$180",
        "Who is?",
        "Uh-huh.",
        "On the 12",
    ],
)
def test_what_looks_finished(text):
    assert not looks_unfinished(text)


@pytest.mark.parametrize(
    ("text", "length_ms", "nods"),
    [
        ("Mm-hmm.", 900, True),
        ("Uh huh, got it, all right.", 2000, True),
        ("Bye-bye.", 400, True),
        ("", 2000, True),
        ("M" * 500 + "x", 2000, False),
        ("Bye-bye.", 700, False),
        ("Wait!", 300, False),
        ("Yeah, but", 700, False),
    ],
)
def test_what_is_a_backchannel(text, length_ms, nods):
    assert is_backchannel(text, length_ms) == nods
