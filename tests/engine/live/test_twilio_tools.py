"""The pack's prompt and tools over HTTP."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.live.link import LinkEnded
from engine.live.twilio.server import MAX_BODY_BYTES
from packs.inputs.errors import BadInput
from tests.engine.live.twilio_agents import PATIENCE_S, dialled, held_port
from tests.helpers import plan_for

PRICE = ("/tools/get_price", {"treatment": "whitening"})


@pytest.fixture(scope="module")
def shared_line():
    with dialled() as line:
        yield line


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


def test_a_tool_is_run_in_the_loop_and_logged():
    with dialled() as line:
        session = {"version": 1, "prompt": line.world.prompt(), "tools": line.world.tools("agent")}
        assert line.bot.request("/session") == (200, session)
        status, answer = line.ask(*PRICE)
        (used,) = line.events("tool")
    assert (status, answer) == (
        200,
        {"version": 1, "ok": True, "result": used.result, "handoff": None, "ends_call": False},
    )
    assert (used.side, used.name, used.arguments, "dollars" in used.result) == (
        "agent",
        "get_price",
        PRICE[1],
        True,
    )


def test_the_session_follows_a_handoff():
    plan = plan_for(pack="support", agent="oracle")
    with dialled(pack="support") as line:
        before = line.bot.request("/session")
        for step in plan.task.solution:
            if step.tool and (handoff := line.ask(f"/tools/{step.tool}", step.arguments)[1]["handoff"]):
                break
        after = line.bot.request("/session")
        assert [event.to for event in line.events("handoff")] == [handoff]
    assert after[1]["prompt"].startswith(plan.pack.agents[handoff].prompt.strip())
    assert before[1]["tools"] != after[1]["tools"]


def test_end_call_leaves_only_a_goodbye():
    with dialled() as line:
        assert not line.tick().done
        assert line.ask("/tools/end_call", b"")[1]["ends_call"]
        assert (line.tick().done, line.bot.request("/session")[1]["tools"]) == (True, [])


def test_the_callers_tools_are_not_the_agents():
    with dialled(pack="telecom") as line:
        name = line.world.tools("caller")[0]["name"]
        assert name not in json.dumps([tool["name"] for tool in line.bot.request("/session")[1]["tools"]])
        status, answer = line.ask(f"/tools/{name}", {})
        assert (status, answer["ok"], "unknown tool" in answer["result"]["error"]) == (200, False, True)
        assert [used.ok for used in line.events("tool")] == [False]


def test_requests_at_once_queue_up_to_a_limit(monkeypatch):
    monkeypatch.setattr("engine.live.twilio.server.MAX_WAITING", 4)
    with ThreadPoolExecutor(5) as pool, dialled() as line:
        answers = [pool.submit(line.bot.request, f"/tools/tool{number}", {}) for number in range(5)]
        wait_for(lambda: any(answer.done() for answer in answers))
        line.until(lambda: all(answer.done() for answer in answers))
        assert [used.id for used in line.events("tool")] == ["call_1", "call_2", "call_3", "call_4"]
    assert sorted(answer.result()[0] for answer in answers) == [200, 200, 200, 200, 429]
    for number, (status, answer) in enumerate(answer.result() for answer in answers):
        assert status == 429 or f"'tool{number}'" in answer["result"]["error"]


def test_a_tool_under_way_at_a_hang_up_is_logged_and_the_token_expires():
    with ThreadPoolExecutor(1) as pool, dialled(tools__delay_ms=600_000) as line:
        answer = pool.submit(line.bot.request, *PRICE)
        line.until(lambda: line.tick().busy)
        line.bot.connection.close()
        line.until(lambda: line.bot.request("/session")[0] == 401)
        assert "expired" in line.bot.request(*PRICE)[1]["result"]["error"]
        with pytest.raises(LinkEnded):
            [line.tick() for _ in range(30_001)]
        assert (answer.result()[0], len(line.events("tool"))) == (200, 1)


def test_a_request_that_waits_when_the_call_ends_is_answered():
    with ThreadPoolExecutor(1) as pool:
        with dialled(tools__delay_ms=600_000) as line:
            answer = pool.submit(line.bot.request, *PRICE)
            line.until(lambda: line.tick().busy)
        assert answer.result()[0] == 401


@pytest.mark.parametrize(
    ("status", "path", "body", "headers"),
    [
        (401, "/session", None, {"Authorization": None}),
        (401, *PRICE, {"Authorization": "Bearer wröng"}),
        (404, "/tools/get_price", None, {}),
        (401, "/nowhere", None, {"Authorization": None}),
        (404, "/session/", None, {}),
        (404, "/tools/a/b", {}, {}),
        (404, "/../v2/session", None, {}),
        (400, PRICE[0], b"{", {}),
        (400, PRICE[0], b"[]", {}),
        (400, PRICE[0], b"\xff", {}),
        (400, PRICE[0], b'{"a": NaN}', {}),
        (400, PRICE[0], rb'{"a": "\ud800"}', {}),
        (400, PRICE[0], b'{"a":' * 22 + b"1" + b"}" * 22, {}),
        (400, PRICE[0], b"[" * 50_000, {}),
        (411, PRICE[0], [b"{}"], {}),
        (413, PRICE[0], b" " * 50 * MAX_BODY_BYTES, {}),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_bad_request_is_refused_and_noted(shared_line, status, path, body, headers):
    got, answer = shared_line.ask(path, body, **headers)
    assert (got, answer["ok"], shared_line.events("tool")) == (status, False, [])
    assert shared_line.notes("refused_request")[-1].startswith(f"{status} {answer['result']['error']}")


def test_a_tunnels_name_and_an_escaped_slash_reach_the_tools():
    with dialled() as line:
        assert line.bot.request("/session", Host="tunnel.example")[0] == 200
        assert "unknown tool 'a/b'" in line.ask("/tools/a%2Fb", {})[1]["result"]["error"]


def test_a_token_serves_its_own_call_alone_and_is_never_logged(shared_line):
    with dialled() as line:
        token = line.bot.token
        assert line.bot.request("/session", Authorization=f"Bearer {shared_line.bot.token}")[0] == 401
        line.ask(f"/tools/{token}", {token: [token], "big": 1e308})
        line.ask(f"/{token}")
        logged = "".join(event.line() for event in line.events("tool") + line.events("wire"))
    assert (token in logged, shared_line.bot.token in logged, logged.count("[hidden]")) == (False, False, 5)


def test_a_fault_in_the_pack_is_the_calls_error(monkeypatch):
    with dialled() as line:
        monkeypatch.setattr(line.world, "prompt", lambda: 1 / 0)
        assert line.bot.request("/session")[0] == 401
        with pytest.raises(ZeroDivisionError):
            line.tick()


def test_a_fixed_port_serves_one_call_after_another():
    with (
        held_port() as (_, port),
        pytest.raises(BadInput, match="--workers 1"),
        dialled({"tools_port": port}),
    ):
        pass
    with dialled({"tools_port": port}) as line:
        assert line.bot.parameters["tickline_url"] == f"http://127.0.0.1:{port}/v1"
        assert line.bot.request("/session")[0] == 200
    with dialled({"tools_port": port, "tools_url": "https://tunnel.example/"}) as line:
        assert line.bot.parameters["tickline_url"] == "https://tunnel.example/v1"
