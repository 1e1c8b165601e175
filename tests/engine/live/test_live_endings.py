"""What is still under way when a live call ends."""

import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from engine.call.clock import Clock
from engine.call.context import CallContext
from engine.call.tools import ToolRunner
from engine.live.link import LinkEnded
from engine.live.pacing import LOW_JITTER
from engine.live.socket import Socket
from packs.format.pack_world import PackWorld
from tests.batches import until
from tests.engine.live.links import Parrot, run_live_call
from tests.engine.live.test_twilio_calls import PATIENT, call
from tests.engine.live.twilio_agents import PATIENCE_S, serving
from tests.fakes import Whistle
from tests.helpers import ROOT, plan_for
from verifier.log.schema import ToolUse


@pytest.mark.parametrize("begun", [True, False])
def test_a_tool_is_either_logged_or_never_run(begun):
    go, ran = threading.Event(), threading.Event()
    with ThreadPoolExecutor(1) as pool, closing(plan_for().world()) as world:
        context, real = CallContext(Clock(20), pool), world.call
        world.call = lambda *given: (ran.set(), real(*given))[1]
        pool.submit(go.wait, 0 if begun else PATIENCE_S)
        runner = ToolRunner(context, world, "agent", delay_ms=1000)
        runner.start("call_1", "end_call", {})
        assert not begun or ran.wait(PATIENCE_S)
        runner.cancel()
        go.set()
    assert (len(context.take_events()), ran.is_set()) == (begun, begun)


@pytest.mark.parametrize("breaks", [False, True])
def test_a_tool_that_the_ending_overtakes_is_in_the_last_tick(tmp_path, monkeypatch, breaks):
    ran, real = threading.Event(), PackWorld.call

    def tool(world, side, name, arguments):
        if name == "end_call":
            ran.set()
            assert not breaks
        return real(world, side, name, arguments)

    plan_for(task="price-question")  # its rubric is rehearsed once, on the real tools
    monkeypatch.setattr(PackWorld, "call", tool)
    monkeypatch.setattr(
        "engine.call.end_conditions.EndConditions.ending",
        lambda *_: "caller_hung_up" if ran.is_set() else None,
    )
    settings = {"task": "price-question", "tools__delay_ms": 10_000, **PATIENT}
    log = call(tmp_path, monkeypatch, lambda bot, _: bot.request("/tools/end_call", {}), **settings).log
    assert log.closing.end_reason == ("error" if breaks else "caller_hung_up")
    assert [use.name for use in log.events(ToolUse)] == ["end_call"] * (not breaks)


@pytest.mark.parametrize("leaves", [False, True], ids=["in mid-call", "after it"])
def test_a_transcription_that_raises_leaves_a_whole_log(tmp_path, monkeypatch, leaves):
    def transcribe(voice, clip, draft=False):
        if len(clip) > 4000:  # longer than the warm-up
            raise MemoryError("no room")
        return ""

    class Brief(Parrot):
        def exchange(self, heard):
            if leaves and self.playout.played and not self.playout.queued:
                raise LinkEnded("agent_hung_up")
            return super().exchange(heard)

    monkeypatch.setattr(Whistle, "transcribe", transcribe)
    finished, link = run_live_call(tmp_path, monkeypatch, lambda voice: Brief(voice, ["Hello there, you."]))
    assert (finished.result.end_reason, finished.result.passed, link.closed) == ("error", None, 1)
    assert finished.result.error == "MemoryError: no room"


def test_a_peer_that_stops_reading_holds_up_neither_a_tick_nor_the_end(monkeypatch):
    monkeypatch.setattr("engine.live.socket._CLOSE_S", 0.05)
    over = threading.Event()

    def deaf(bot):
        with bot.connection.protocol_mutex:
            over.set()
            go.wait(PATIENCE_S)

    go = threading.Event()
    with serving(deaf) as url:
        line = Socket(url, PATIENCE_S)
        line._connection.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        for _ in range(2):
            line.send({"streamSid": "", "start": {"customParameters": {"tickline_token": ""}}})
        assert over.wait(PATIENCE_S)
        for _ in range(40):
            line.send(bytes(500_000))
        assert list(line.received()) == []
        line.close()
        until(lambda: not line._writer.is_alive())
        go.set()


def test_calls_that_overlap_leave_the_interpreter_as_they_found_it():
    usual = sys.getswitchinterval()
    with ExitStack() as first:
        first.enter_context(LOW_JITTER)
        with LOW_JITTER:
            first.close()
            assert sys.getswitchinterval() < usual
    assert sys.getswitchinterval() == usual


@pytest.mark.slow
def test_no_command_waits_for_a_job_that_hangs():
    program = """
import threading
from concurrent.futures import ThreadPoolExecutor
from engine.cli.app import main
ThreadPoolExecutor(1, "live").submit(threading.Event().wait)
main()
"""
    done = subprocess.run([sys.executable, "-c", program, "nonsense"], cwd=ROOT, timeout=120, check=False)
    assert done.returncode == 2
