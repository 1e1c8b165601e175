"""Whole calls on fake speech: delays, limits and endings."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from engine import Reply, ToolCall
from engine.agents.rules import receptionist
from engine.call.speech_output import SpeechOutput, Voice
from engine.call.tools import ToolRunner
from engine.callers.hearing import ExactHearing
from engine.callers.simulated import SimulatedCaller
from engine.judge import keyless
from personas.caller_policy import Move, UseTool
from personas.turns import CallerTurns, TurnSettings
from tests.as_json import result
from tests.fakes import Recital, Whistle
from tests.helpers import SAMPLES, run_call, times_of
from verifier.checks.judging import judged
from verifier.log.schema import Handoff, ToolUse

LAMPS = str(SAMPLES / "v1/pack")
PRICE = Reply(tool_calls=[ToolCall("get_price", {"treatment": "filling"})])


def latency(**settings):
    log = run_call(
        Recital("Hello.", "Yes."), says={2000: "Are you there?"}, endpoint__ask_early=False, **settings
    )
    return result(log)["metrics"]["response_latency_mean"]


@pytest.mark.parametrize("tick_ms", [20, 60, 200])
@pytest.mark.slow
def test_a_booking_passes_at_any_tick_length(tick_ms):
    assert result(run_call(tick_ms=tick_ms, condition="realistic"))["passed"]


@pytest.mark.parametrize(
    "slower",
    [
        {"asr__delay_ms": 1150},
        {"llm__first_token_ms": 1400},
        {"tts__delay_ms": 1150},
        {"endpoint__silence_ms": 1800},
    ],
)
def test_each_declared_delay_is_charged_in_full(slower):
    assert latency(**slower) - latency() == pytest.approx(1.0)


def test_a_tool_result_comes_after_its_delay():
    quick, slow = (
        times_of(run_call(Recital(PRICE), says={}, tools__delay_ms=ms), "tool") for ms in (100, 900)
    )
    assert slow[0] - quick[0] == 800


@pytest.mark.slow
def test_a_model_that_is_slow_on_the_host_changes_nothing():
    def slow(chat):
        time.sleep(0.05)  # more than two ticks
        return receptionist(chat)

    assert run_call(slow).ticks == run_call(receptionist).ticks


def test_a_model_that_is_slow_on_the_clock_is_talked_over():
    log = run_call(llm__first_token_ms=8000)
    first = result(log)["transcript"][0]
    assert (first["speaker"], first["text"][:6]) == ("caller", "Hello?")
    assert times_of(log, "cancelled")


def test_with_a_thread_pool_the_call_does_not_wait_for_a_stuck_model():
    unstuck = threading.Event()
    with ThreadPoolExecutor(4) as pool:
        try:
            log = run_call(lambda chat: unstuck.wait() and "Hello.", says={}, leave_ms=10**6, executor=pool)
        finally:
            unstuck.set()
    assert (log.closing.end_reason, times_of(log, "asked"), times_of(log, "replied")) == ("dead_air", [0], [])


def test_speech_starts_with_the_first_sentence_however_long_the_reply():
    def start_s(text):
        return result(run_call(Recital(text), says={}))["transcript"][0]["start_s"]

    assert start_s("Hello. " + "There is much more to say. " * 20) == start_s("Hello.")


def test_silence_on_both_sides_ends_in_dead_air():
    outcome = result(run_call(agent="idle", limits__dead_air_s=20, caller__check_ins=0))
    # The count starts once the model has answered, with nothing.
    assert (outcome["end_reason"], outcome["passed"], outcome["duration_s"]) == ("dead_air", False, 20.4)


def test_endless_tool_rounds_are_stopped():
    log = run_call(lambda chat: PRICE, says={}, limits__tool_rounds=3)
    assert (log.closing.end_reason, len(times_of(log, "tool"))) == ("tool_round_limit", 3)


def test_tool_rounds_are_counted_afresh_in_each_turn():
    model = Recital(PRICE, "One.", PRICE, "Two.")
    log = run_call(model, says={4000: "And again?"}, limits__tool_rounds=1)
    assert (log.closing.end_reason, len(times_of(log, "tool"))) == ("caller_hung_up", 2)


def test_a_long_call_is_cut_at_the_limit():
    outcome = result(run_call(limits__call_s=9))
    assert (outcome["end_reason"], outcome["duration_s"], outcome["passed"]) == (
        "call_length_limit",
        9,
        False,
    )


def test_the_caller_does_not_hang_up_on_the_agents_tools_or_turn():
    log = run_call(Recital(PRICE, "That is all done now."), says={}, leave_ms=0, tools__delay_ms=5000)
    outcome = result(log)
    assert outcome["end_reason"] == "caller_hung_up"
    assert [call["ok"] for call in outcome["tool_calls"]] == [True]
    assert outcome["transcript"][-1]["text"] == "That is all done now."


def test_after_end_call_the_agent_says_goodbye_and_has_no_tools():
    model = Recital(Reply(tool_calls=[ToolCall("end_call")]), replace(PRICE, text="Thank you and goodbye."))
    outcome = result(run_call(model, says={1600: "Wait, one more thing please."}))
    assert outcome["end_reason"] == "agent_hung_up"
    assert "Thank you and goodbye." in [line["text"] for line in outcome["transcript"]]
    assert model.chats[-1].tools == ()
    assert [call["name"] for call in outcome["tool_calls"]] == ["end_call"]


def test_a_false_claim_is_believed_and_then_fails():
    liar = Recital("How can I help you?", "You're booked for Tuesday, March 2nd at 9:30 AM. Anything else?")
    outcome = result(judged(run_call(liar), keyless.judge))
    assert outcome["transcript"][-1]["text"].endswith("goodbye.")
    assert [check["name"] for check in outcome["checks"] if not check["passed"]] == [
        "called:get_account_details",
        "called:book_slot",
        "database",
        "claims",
    ]


def test_prompt_and_tools_follow_a_handoff():
    find, transfer = ToolCall("find_lamp", {"serial": "02134"}), ToolCall("transfer_to_repairs")
    model = Recital(Reply(tool_calls=[find, transfer]), "Repairs here.")
    log = run_call(model, says={}, pack=LAMPS, agent="idle")
    before, after = model.chats
    assert [event.to for event in log.events(Handoff)] == ["repairs"]
    assert "hand broken ones over" in before.prompt
    assert after.prompt == "You answer the phone at a lamp shop.\n\nThe lamp is 02134."
    assert [tool["name"] for tool in after.tools] == ["order_bulb", "end_call"]


def test_the_caller_can_use_tools_of_its_own():
    class Handy:
        def reply(self, heard):
            return UseTool("flip_switch", {}, lambda outcome: Move(f"It is {outcome.result}.", done=True))

    def rewire(call, world):
        speech_output, tools = (
            SpeechOutput(call.context, "caller", Voice(Whistle())),
            ToolRunner(call.context, world, "caller", 100),
        )
        return replace(
            call,
            caller=SimulatedCaller(
                call.context, Handy(), ExactHearing(), CallerTurns(TurnSettings(), 20), speech_output, tools
            ),
        )

    model = Recital("Flip the switch.")
    log = run_call(model, rewire=rewire, pack=LAMPS, agent="idle", condition="text")
    assert [(use.side, use.name) for use in log.events(ToolUse)] == [("caller", "flip_switch")]
    assert model.history[-1] == ("user", "It is still dark.")
    assert log.closing.change["lamps"].added == ({"serial": "02134", "switched_on": 0},)
