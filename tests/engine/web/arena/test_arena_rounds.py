"""Rounds through the real server, with the wall clock hurried."""

import json
import re
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from engine.llm.faults import Refused
from engine.web.arena import routes
from engine.web.arena.board import board
from engine.web.arena.store import IDLE_S, ArenaStore
from engine.web.player.routes import serve_player
from packs.inputs.errors import BadInput
from tests.as_json import read_result
from tests.engine.live import realtime_calls, twilio_agents
from tests.engine.live.links import tone
from tests.engine.web.arena.rig import ALL_YES, NAMES, SECRETS, Visitor, echo, get, serving
from tests.helpers import SAMPLES
from verifier.log.reader import read_log
from verifier.log.schema import Heard, Wire

pytestmark = pytest.mark.usefixtures("hurried")


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path) as server:
        yield server


def stored(server, sql):
    with closing(ArenaStore(server.out)) as store:
        return [tuple(row.values()) for row in store.rows(sql)]


def results(server):
    with closing(ArenaStore(server.out)) as store:
        return board(store)


def log_of(server, id):
    return read_log(server.out / "calls" / id / "ticks.jsonl")


def betrays(texts):
    return [secret for secret in SECRETS for text in texts if secret in text]


@pytest.mark.slow
def test_nothing_gives_a_name_away_until_the_questions_are_answered(server):
    visitor = Visitor(server)
    assert not betrays(get(server, path)[1] for path in ("", "board", "calls", "worklet.js"))
    Visitor(server).play()  # so that the board has something that could move

    def pages():
        return [get(server, path) for path in ("", "board", "calls")], results(server)

    before = pages()
    steps = [
        (lambda: visitor.ask("begin"), "a"),
        (lambda: visitor.ask("vote", choice="a"), "a"),
        (lambda: visitor.call("a"), "b"),
        (lambda: visitor.ask("vote", choice="a"), "b"),  # a vote needs both calls
        (lambda: visitor.ask("begin"), "b"),
        (lambda: visitor.call("b"), "vote"),
        (lambda: visitor.ask("answer", answers=ALL_YES), "vote"),
        (lambda: visitor.ask("vote", choice="b"), "questions"),
        (lambda: visitor.ask("skip"), "questions"),
        (lambda: visitor.ask("answer", answers={"a": ALL_YES["a"]}), None),
        (lambda: visitor.override("0002-a-1", False), None),
    ]
    for act, step in steps:
        assert act().get("step") == step
        assert pages() == before
    assert not betrays([*visitor.received, *(path.name for path in server.out.rglob("*"))])

    view = visitor.ask("answer", answers=ALL_YES)
    assert (view["step"], view["vote"], {*view["names"].values()}) == ("names", "b", {*NAMES})
    silence_ms = log_of(server, "0002-a-1").header.settings["endpoint"]["silence_ms"]
    assert silence_ms == 400 + 20 * NAMES.index(view["names"]["a"])
    assert results(server)["votes"] == 2


@pytest.mark.parametrize("scenario", ["dental/move", "talk/pool-hours"])
@pytest.mark.slow
def test_a_call_is_an_ordinary_live_call(tmp_path, scenario):
    with serving(tmp_path, scenarios=[scenario]) as server:
        visitor = Visitor(server)
        visitor.ask("begin")
        with visitor.line("a") as line:
            visitor.await_sound(line)
            visitor.talk(line, ticks=15)
            visitor.talk(line, "Move it please")
            visitor.await_sound(line)
            line.send("hang-up")
            visitor.settled()
    log = log_of(server, "0001-a-1")
    assert "Move it please" in " ".join(heard.text for heard in log.events(Heard) if heard.type == "final")
    assert (log.header.live, f"{log.header.pack}/{log.header.task}") == (("caller",), scenario)
    assert (log.closing.end_reason, log.header.rubric is None) == ("caller_hung_up", "talk" in scenario)
    assert read_result(server.out / "calls/0001-a-1")["recognition"]["word_error_rate"] is None
    with serve_player(server.out) as player:
        assert "0001-a-1" in get(player)[1]
        assert "Heard" in get(player, "?call=calls/0001-a-1")[1]


@pytest.mark.slow
def test_agents_outside_take_part_and_look_like_any_other(tmp_path):
    prompts = []

    def deployed(bot):
        prompts.append(bot.request("/session")[1]["prompt"])
        bot.play(tone(400))

    with twilio_agents.serving(deployed) as url, realtime_calls.serving(lambda: echo) as model:
        agents, given = (
            (f"twilio:{url}", "realtime:Zebra"),
            [f"llm.base_url={model.url}", "live.connect_s=60"],
        )
        with serving(tmp_path, agents, scenarios=["talk/pool-hours"], assignments=given) as server:
            visitor = Visitor(server)
            visitor.ask("begin")
            for slot in "ab":
                with visitor.line(slot) as line:
                    visitor.await_sound(line)
                    visitor.talk(line, "Hi there", 30)
                    line.send("hang-up")
                    visitor.settled()
            assert visitor.ask("look")["step"] == "vote"
    assert not betrays(visitor.received)
    assert "Alder Street Pool" in prompts[0]
    assert {log_of(server, f"0001-{slot}-1").header.live for slot in "ab"} == {("caller", "agent")}


@pytest.mark.slow
def test_the_agent_stops_for_a_barge_in_and_is_cut_off_by_a_hang_up(tmp_path):
    with serving(tmp_path, agents=("talker", "talker")) as server:
        visitor = Visitor(server)
        visitor.ask("begin")
        with visitor.line("a") as line:
            visitor.await_sound(line)
            visitor.talk(line, "Wait a moment please", ticks=30)
            visitor.await_sound(line)
            line.send("hang-up")
            visitor.settled()
    log = log_of(server, "0001-a-1")
    cuts = [tick for tick in log.ticks for event in tick.events if event.type == "cut"]
    assert len(cuts) >= 2
    assert cuts[-1] is log.ticks[-1]  # so no word counts as played that nobody could hear
    assert any(wire.what == "caller_hung_up" for wire in log.events(Wire))


@pytest.mark.slow
def test_a_double_submit_counts_once(server):
    visitor = Visitor(server)
    visitor.ask("begin")
    visitor.call("a")
    visitor.call("b")
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda choice: Visitor(server, visitor.round).ask("vote", choice=choice), "ab" * 4))
        views = list(
            threads.map(lambda _: Visitor(server, visitor.round).ask("answer", answers=ALL_YES), range(8))
        )
    assert stored(server, "SELECT choice FROM votes") == [(views[0]["vote"],)]
    assert views == [views[0]] * 8
    assert stored(server, "SELECT count(*) FROM answers") == [(10,)]


@pytest.mark.slow
def test_a_round_survives_a_restart_in_mid_call(tmp_path):
    with serving(tmp_path) as server:
        visitor = Visitor(server)
        visitor.play("tie")
        visitor.ask("begin")
        visitor.call("a")
        calling = visitor.line("b")
        visitor.talk(calling.__enter__(), "Hi there")
    calling.__exit__(None, None, None)
    assert [wire.detail for wire in log_of(server, "0002-b-1").events(Wire)] == ["the arena was stopped"]
    assert read_result(server.out / "calls/0002-b-1")["passed"] is None
    assert "browser" not in str(stored(server, "SELECT * FROM calls"))
    with serving(tmp_path) as visitor.server:
        assert visitor.server.url == server.url
        assert (visitor.ask("look")["step"], visitor.ask("look")["last_try"]) == ("b", "stopped")
        assert visitor.call("b")["step"] == "vote"
    assert results(server)["by_position"] == {"first": 0, "second": 0, "tie": 1}

    with serving(tmp_path, names=("Newcomer", "Quokka")) as visitor.server:
        assert visitor.ask("look")["step"] == "names"  # its pair is gone
    with pytest.raises(BadInput, match=r"Quokka has calls .* endpoint.silence_ms changed"):
        serving(tmp_path, names=NAMES[::-1]).__enter__()


@pytest.mark.slow
def test_a_call_that_a_kill_cuts_off_is_listed(tmp_path):
    with serving(tmp_path) as server:
        visitor = Visitor(server)
        visitor.ask("begin")
        with visitor.line("a") as line:
            visitor.talk(line, "Hi there")
            assert visitor.ask("look")["last_try"] is None
            shutil.copytree(server.out, tmp_path / "killed/arena")  # as a kill would leave it
    with serving(tmp_path / "killed") as visitor.server:
        assert visitor.ask("look")["last_try"] == "stopped"
        visitor.call("a")
        visitor.ask("skip")
        assert "killed during the call" in get(visitor.server, "calls")[1]
        assert stored(visitor.server, "SELECT id, outcome FROM calls") == [
            ("0001-a-1", "dropped"),
            ("0001-a-2", "made"),
        ]


@pytest.mark.slow
def test_a_round_is_not_left_behind_on_a_port_that_is_taken(tmp_path):
    with serving(tmp_path) as server:
        visitor = Visitor(server)
        visitor.ask("begin")
    port = int(server.url.split(":")[2][:-1])
    assert json.loads((server.out / "port.json").read_text()) == {"version": 1, "port": port}
    with socket.create_server(("127.0.0.1", port)):
        with pytest.raises(BadInput, match=f"a round is open at port {port}"), serving(tmp_path):
            pass
        with serving(tmp_path, port=0) as visitor.server:
            visitor.ask("skip")
    with (
        socket.create_server(("127.0.0.1", int(visitor.server.url.split(":")[2][:-1]))),
        serving(tmp_path) as moved,
    ):
        assert moved.url != visitor.server.url


@pytest.mark.slow
def test_a_call_that_was_not_made_is_placed_again(server):
    visitor = Visitor(server)
    visitor.ask("begin")
    assert visitor.call("a", words="")["last_try"] == "unheard"
    for junk in (b"odd", "hello", bytes(20_000), None):
        with visitor.line("a") as line:
            visitor.talk(line, "Hi there")
            line.send(junk) if junk else line.close()
            assert visitor.settled()["last_try"] == "dropped"
    assert visitor.call("a")["step"] == "b"
    endings = [log_of(server, f"0001-a-{attempt}").closing.end_reason for attempt in range(2, 6)]
    assert endings == ["junk_frames", "junk_frames", "connection_lost", "connection_lost"]


def test_an_agent_that_fails_is_named_only_once_the_round_is_over(tmp_path, monkeypatch, capsys, caplog):
    def refuse(*_):
        raise Refused("Quokka has no key")

    with serving(tmp_path, agents=("broken", "broken")) as server:
        visitor = Visitor(server)
        visitor.ask("begin")
        assert visitor.call("a", ticks=3000)["last_try"] == "failed"
        monkeypatch.setattr("engine.web.arena.rounds.simulate", refuse)
        with visitor.connect("line") as line:
            line.send(json.dumps({"round": visitor.round, "slot": "a"}))
            assert list(line) == []
        assert visitor.settled()["last_try"] == "failed"
        assert not betrays([*visitor.received, get(server, "calls")[1], *capsys.readouterr(), caplog.text])
        assert visitor.ask("skip")["vote"] is None
        page = get(server, "calls")[1]
    assert "Kaboom in Zebra" in page
    assert "Quokka has no key" in page
    assert (results(server)["votes"], [row["errors"] for row in results(server)["task_success"]]) == (0, [2])


def test_there_is_one_line(server):
    first, second = Visitor(server), Visitor(server)
    first.ask("begin")
    second.ask("begin")
    tab = Visitor(server, first.round)
    with first.line("a") as line:
        assert (second.ask("look")["line"], tab.ask("look")["line"]) == ("taken", "own")
        for other in (second, tab):
            with other.line("a"):
                assert "in use" in other.received[-1]
        assert "Hang up first" in tab.ask("skip")["refused"]
        first.talk(line, "Hi there", 10)
        line.send("hang-up")
        assert first.settled()["step"] == "b"
    with tab.line("a"):
        assert "moved on" in tab.received[-1]
    assert second.call("a")["step"] == "b"


@pytest.mark.slow
def test_a_round_that_is_left_lapses_and_keeps_its_vote(server, monkeypatch):
    voter, idler = Visitor(server), Visitor(server)
    for visitor in (voter, idler):
        visitor.ask("begin")
        visitor.call("a")
        visitor.call("b")
    voter.ask("vote", choice="a")
    assert results(server)["votes"] == 0
    later = time.time() + IDLE_S + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert (idler.ask("vote", choice="a")["vote"], results(server)["votes"]) == (None, 1)


@pytest.mark.slow
def test_an_override_is_stored_and_can_be_undone(server):
    visitor, hostile = Visitor(server), "</p><script>x</script>'; DROP TABLE votes; --"
    visitor.play(comment=hostile)

    def eligible():
        return sum(row["total"] for row in results(server)["task_success"])

    assert (eligible(), visitor.override("0001-a-1", True, hostile), eligible()) == (0, {}, 1)
    page = get(server, "calls")[1] + get(server, "board")[1]
    assert (page.count("&lt;script&gt;x"), page.count("<script>x"), page.count("<b>one")) == (2, 0, 0)
    assert (visitor.override("0001-a-1", None), eligible()) == ({}, 0)
    assert stored(server, "SELECT eligible, note FROM overrides") == [(1, hostile), (None, "")]
    assert "refused" in visitor.override("../nowhere", True)


def test_a_simulated_call_counts_for_nothing(server):
    visitor = Visitor(server)
    visitor.ask("begin")
    for id in ("0001-a-1", "0001-b-1"):
        shutil.copytree(SAMPLES / "v3/call", server.out / "calls" / id)
    assert visitor.ask("vote", choice="a")["step"] == "a"
    with closing(ArenaStore(server.out)) as store, pytest.raises(ValueError, match="only a person's call"):
        store.add_call(store.round(visitor.round), "a", "0001-a-1", log_of(server, "0001-a-1"))
    visitor.call("a")
    assert stored(server, "SELECT id FROM calls") == [("0001-a-2",)]  # and what lay there is untouched


@pytest.mark.parametrize("path", ["desk", "line"])
@pytest.mark.slow
def test_another_page_cannot_connect(server, path):
    port = re.search(r":(\d+)", server.url)[1]
    for origin in (
        None,
        "null",
        "http://elsewhere.test",
        "http://127.0.0.1",
        f"http://127.0.0.1:{port}.test",
    ):
        with pytest.raises(InvalidStatus, match="403"):
            Visitor(server).connect(path, origin=origin).__enter__()


@pytest.mark.slow
def test_the_host_is_checked_and_only_this_machine_operates(tmp_path):
    with serving(tmp_path, allowed_hosts=["Arena.Test"]) as server:
        hosts = {"localhost:1": 200, "[::1]:9": 200, "arena.test": 200, "evil.test": 403, "192.0.2.1": 403}
        assert {host: get(server, "board", Host=host)[0] for host in hosts} == hosts
        assert [get(server, "calls", Host=host)[0] for host in ("localhost", "arena.test")] == [200, 403]
        assert [get(server, path)[0] for path in ("arena.sqlite", "calls/../arena.sqlite")] == [404, 404]
        Visitor(server).play()
        with Visitor(server).connect(
            "desk", additional_headers={"X-Forwarded-For": "192.0.2.1"}
        ) as connection:
            connection.send(json.dumps({"do": "override", "call": "0001-a-1", "eligible": True}))
            assert "refused" in connection.recv()


def test_connections_are_limited(server, monkeypatch):
    monkeypatch.setattr(routes, "MAX_CONNECTIONS", 2)
    visitor = Visitor(server)
    with visitor.connect("desk"), visitor.connect("line"), pytest.raises(InvalidStatus, match="503"):
        visitor.connect("desk").__enter__()


def test_a_bad_request_is_refused(server):
    visitor = Visitor(server)
    long = json.dumps({"do": "answer", "answers": ALL_YES, "comment": "x" * 2001})
    for message in (
        "",
        "[" * 5000,
        b"\xff",
        '{"do": "vote", "choice": "c"}',
        '{"do": "look", "round": "\\ud800"}',
        long,
    ):
        assert visitor.send(message) == {"refused": "The arena could not read that request."}
    with pytest.raises(ConnectionClosed, match="too big"):
        visitor.send(" " * 20_000)
    assert visitor.ask("look") == {"step": "start"}
