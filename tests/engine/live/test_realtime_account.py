"""Where a Realtime session's key goes, and what it may spend."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from audio.samples import silence
from engine.call.clock import Clock
from engine.call.context import CallContext
from engine.live.link import LinkEnded
from engine.live.realtime.link import RealtimeLink
from engine.live.socket import Socket
from engine.llm.faults import Outage, Refused
from engine.llm.spending import CapReached
from engine.simulation.ledger import FileLedger
from tests.engine.live import twilio_agents
from tests.engine.live.realtime_calls import Line, keep_in_step, realtime_plan, run_realtime_call, serving
from tests.engine.live.realtime_server import Session
from tests.engine.live.test_realtime_calls import doing
from tests.fakes import Recital

ACCOUNT = {
    "OPENAI_API_KEY": "sk-0123456789",
    "OPENAI_ORG_ID": "org-1",
    "OPENAI_CUSTOM_HEADERS": "X-Team: blue",
}
PRICES = {
    "llm__input_price": 4,
    "llm__output_price": 16,
    "llm__audio_input_price": 32,
    "llm__audio_output_price": 64,
}


@pytest.mark.parametrize("is_own", [False, True])
def test_openais_credentials_go_only_to_its_own_address(monkeypatch, is_own):
    with serving(Recital) as server:
        for name, value in (ACCOUNT | ({"OPENAI_BASE_URL": server.url} if is_own else {})).items():
            monkeypatch.setenv(name, value)
        line = Line(server, realtime_plan(server.url.replace("http", "ws")))
        with closing(line.world), closing(line.link):
            line.link.open()
    sent = [
        server.requests[0].headers.get(name) for name in ("Authorization", "OpenAI-Organization", "X-Team")
    ]
    assert sent == (["Bearer sk-0123456789", "org-1", "blue"] if is_own else [None] * 3)


def test_a_401_says_how_to_give_a_key(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-0123456789")
    with pytest.raises(Refused, match=r"--set llm\.api_key_env=NAME"):
        run_realtime_call(tmp_path, monkeypatch, refusal=(401, ""))


def test_a_redirect_is_not_followed():
    def redirect(connection, _):
        response = connection.respond(307, "")
        response.headers["Location"] = other.url.replace("http", "ws")
        return response

    with (
        serving(Recital) as other,
        twilio_agents.serving(None, process_request=redirect) as url,
        pytest.raises(LinkEnded, match="307"),
    ):
        Socket(url, 60, {"X-Team": "blue"})
    assert other.requests == []


@pytest.mark.slow
def test_the_ledger_ends_at_what_the_call_cost(tmp_path, monkeypatch):
    ledger = FileLedger(tmp_path, 10)
    finished, server = run_realtime_call(
        tmp_path / "call", monkeypatch, ledger=ledger, task="price-question", **PRICES
    )
    cost, spend = finished.result.usage.agent.cost_usd, ledger.read()
    assert (finished.result.passed, cost > 0) == (True, True)
    assert (spend.known_usd, spend.unknown_usd) == pytest.approx((cost, 0), abs=1e-8)
    assert server.sessions[0].config["max_output_tokens"] == 4096


@pytest.mark.parametrize(("cap", "fewest"), [(0.1, 0), (0.8, 1), (1.5, 2), (2.5, 3)])
def test_a_server_that_bills_the_most_and_answers_unasked_stays_under_the_cap(
    tmp_path, monkeypatch, cap, fewest
):
    bills = []

    class Dear(Session):
        def respond(self):
            self.read = self.now_ms // 25 + 4096 * len(bills)
            bills.append((self.read * 32 + 4096 * 64) / 1e6)
            super().respond()

        def on_append(self, event):
            super().on_append(event)
            if not self.response:
                self.respond()

        def emit(self, kind, **fields):
            if kind == "response.done":
                fields["response"]["usage"] = {
                    "input_tokens": self.read,
                    "output_tokens": 4096,
                    "input_token_details": {"audio_tokens": self.read},
                    "output_token_details": {"audio_tokens": 4096},
                }
            super().emit(kind, **fields)

    ledger = FileLedger(tmp_path, cap)
    with pytest.raises(CapReached):
        run_realtime_call(
            tmp_path / "call", monkeypatch, lambda _: "Hello there.", session=Dear, ledger=ledger, **PRICES
        )
    assert len(bills) >= fewest
    assert sum(bills) - 1e-8 <= ledger.read().total_usd <= cap


def test_what_a_lost_connection_may_have_cost_stays_counted(tmp_path, monkeypatch):
    ledger, drop = FileLedger(tmp_path, 10), doing(lambda session: session.connection.close(1011), 200)
    run_realtime_call(
        tmp_path / "call", monkeypatch, Recital("word " * 40), session=drop, ledger=ledger, **PRICES
    )
    assert ledger.read().unknown_usd > 2 * 4096 * 64 / 1e6


def test_a_refused_session_costs_nothing(tmp_path, monkeypatch):
    ledger = FileLedger(tmp_path, 10)
    run_realtime_call(tmp_path / "call", monkeypatch, refusal=(503, ""), ledger=ledger, **PRICES)
    assert ledger.read().total_usd == 0


def test_a_cap_refuses_what_it_could_not_see(tmp_path, monkeypatch):
    extra = {"extra": '{"audio": {"input": {"transcription": {"model": "m"}}}}'}
    with pytest.raises(Refused, match="cannot see"):
        run_realtime_call(
            tmp_path / "call", monkeypatch, realtime=extra, ledger=FileLedger(tmp_path, 10), **PRICES
        )


def test_a_slow_ledger_holds_up_no_tick_and_lets_no_sound_out(tmp_path, monkeypatch):
    written = threading.Event()

    class Slow(FileLedger):
        def reserve(self, amount):
            assert threading.current_thread() is threading.main_thread() or written.wait(60)
            super().reserve(amount)

    with serving(lambda: Recital("word " * 40)) as server, ThreadPoolExecutor(1) as pool:
        keep_in_step(monkeypatch, server)
        plan, context = realtime_plan(server.url, **PRICES), CallContext(Clock(20), pool)
        with closing(plan.world()) as world:
            link = RealtimeLink("a-model", context, world, plan.settings, Slow(tmp_path, 10))
            link.open()
            with pytest.raises(Outage, match="waited 520 ms"):
                any(link.exchange(silence(160)).done for _ in range(100))
            written.set()
            link.close()
    assert server.sessions[0].now_ms == 20
