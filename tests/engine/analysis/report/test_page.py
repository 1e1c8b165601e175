import shlex
from pathlib import Path

import pytest
from playwright.sync_api import expect

from engine import Reply, ToolCall
from engine.analysis.explain.diagnosis import diagnose, shell_word
from engine.analysis.report import task_browser
from engine.analysis.report.document import build_report
from engine.analysis.report.page import page as render
from engine.simulation.simulate import simulate
from tests.browser import both_browsers
from tests.engine.analysis.report.runs import add
from tests.fakes import Recital
from tests.helpers import SAMPLES, fake_models, plan_for
from verifier.log.reader import read_log

HOSTILE = "</script></title><img src=x onerror=\"document.title='run'\"><!--{{7*7}}"


def show(page, tmp_path, *runs):
    (tmp_path / "page.html").write_bytes(render(build_report(runs, 2)))
    page.goto((tmp_path / "page.html").as_uri())


@pytest.fixture(scope="module")
def failing(tmp_path_factory):
    """A call whose agent asks for three wrong prices, with a quote in its folder's name."""
    asks = [
        Reply(tool_calls=[ToolCall("get_price", {"treatment": t})]) for t in (HOSTILE, "white", "filling")
    ]
    model = Recital(Reply("Hello."), *asks[:2], Reply("Say that again?"), asks[2], Reply("It is $180."))
    plan = plan_for(model, condition="text", task="price-question", tick_ms=200, limits__call_s=40)
    folder = tmp_path_factory.mktemp("run") / "it's here"
    simulate(plan, fake_models(plan), folder)
    return folder


@both_browsers
def test_the_page_keeps_text_as_text_and_its_browser_filters(page, tmp_path):
    line = {"speaker": "agent", "kind": "turn", "start_s": 0, "end_s": 1, "text": HOSTILE, "heard": None}
    said = {"transcript": [line | {"cut": False}], "pack": HOSTILE}
    said["tool_calls"] = [
        {"name": f"transfer_to_{HOSTILE}", "arguments": HOSTILE, "ok": True, "side": "agent"}
    ]
    run = tmp_path / "run"
    for condition in ("clean", "noise"):
        for model in (HOSTILE, "small"):
            add(
                run,
                {HOSTILE: "PF", "easy": "PP", "hard": "FF"},
                HOSTILE,
                condition,
                sweep={"asr.model": model},
                **said,
            )
    show(page, tmp_path, run)

    expect(page.locator("h3")).to_contain_text(["Leaderboard", "Ablation", "Sweep of asr.model", "Handoffs"])
    expect(page.locator("figcaption")).to_contain_text(
        ["pass^k, clean", "pass@1 against response latency", "pass@1"]
    )
    tasks = page.locator("#grid tbody th")
    expect(tasks).to_have_text([HOSTILE, "easy", "hard"])
    page.fill("#search", "DATABASE")
    expect(tasks).to_have_text([HOSTILE, "hard"])
    page.select_option("#condition", "noise")
    page.select_option("#outcome", "flaky")
    expect(tasks).to_have_text([HOSTILE])
    expect(page.locator("#grid button")).to_have_count(2)

    page.locator("#grid button").first.focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#trials-title")).to_contain_text("asr.model=small, noise")
    expect(page.locator("details[open] .check")).to_have_text("database nothing was booked")
    expect(page.locator("details[open] .talk")).to_contain_text(HOSTILE)
    page.keyboard.press("Escape")
    expect(page.locator("#grid button").last).to_be_focused()
    assert (page.locator("img").count(), page.title()) == (0, f"Tickline report: {HOSTILE}")


@both_browsers
def test_a_failing_call_has_its_first_error_its_tool_results_and_a_way_to_play_it(page, tmp_path, failing):
    show(page, tmp_path, failing)
    page.click("#grid button")
    found = diagnose(read_log(failing / "ticks.jsonl"))
    expect(page.locator(".first")).to_contain_text(found.title)
    expect(page.locator(".first")).to_contain_text(found.summary)
    assert shlex.split(page.locator(".command").first.inner_text()) == ["tickline", "replay", str(failing)]
    steps = page.locator(".talk .tool, .talk .agent")
    expect(steps).to_contain_text([HOSTILE[:9], "white", "Say that again?", "filling", "It is $180."])
    expect(page.locator(".tool .result")).to_contain_text(["Input should be", "Input should be", "180"])
    assert page.locator("img").count() == 0

    check = page.locator("details.check", has_text="called:get_price")
    assert check.inner_text().strip().endswith("got 3 other calls:")
    check.locator("summary").click()
    assert len(check.locator("p").inner_text().splitlines()) == 4


def test_a_failing_call_whose_log_was_not_read_names_the_command(page, tmp_path, failing, monkeypatch):
    for name in ("MOST_LOG_BYTES", "LEAST_LOG_BYTES"):
        monkeypatch.setattr(task_browser, name, 10)
    show(page, tmp_path, failing)
    page.click("#grid button")
    expect(page.locator(".command")).to_contain_text(["tickline replay", "tickline explain"])
    expect(page.locator(".tool")).to_have_count(3)


def test_a_folder_is_never_taken_for_an_option():
    assert shell_word(Path("-rf/a b")) == "'./-rf/a b'"


def test_an_imported_calls_words_are_marked_as_recognised(page, tmp_path):
    show(page, tmp_path, SAMPLES / "v4/call")
    page.click("#grid button")
    expect(page.locator("#trials .caution")).to_contain_text("a recogniser's guesses")
    expect(page.locator("#trials")).to_contain_text("To hear it: tickline replay")


@both_browsers
def test_a_narrow_window_keeps_pass_rates_and_names_in_sight(page, tmp_path):
    for agent in ("rules", "openai:a-model-with-a-very-long-name-2027-01-01"):
        for condition in ("text", "clean", "noise", "noise+accents+turn-taking"):
            add(tmp_path / "run", {"reschedule-to-the-earliest-free-slot": "PPFE"}, agent, condition)
    page.set_viewport_size({"width": 420, "height": 800})
    show(page, tmp_path, tmp_path / "run")

    def in_sight(selector):
        box = page.locator(selector).first.bounding_box()
        return 0 <= box["x"] <= box["x"] + box["width"] <= 420

    assert in_sight('[aria-label="Pass rates"] td:has-text("66.7%")')
    assert page.evaluate("document.documentElement.scrollWidth") <= 420
    page.evaluate("document.querySelectorAll('.scroll').forEach((each) => (each.scrollLeft = 9999))")
    for name in ("#grid tbody th", '[aria-label="Pass rates"] th[scope=row]', ".part span"):
        assert in_sight(name)
    names, last = (page.locator(f"#grid tbody {cell}").last.bounding_box() for cell in ("th", "button"))
    assert names["x"] + names["width"] <= last["x"]


@both_browsers
def test_after_back_the_filters_are_those_in_force(page, tmp_path):
    for agent in ("one", "other"):
        add(tmp_path / "run", {"easy": "PP", "hard": "FF"}, agent)
    show(page, tmp_path, tmp_path / "run")
    page.select_option("#outcome", "failed")
    page.select_option("#agent", "other")
    (tmp_path / "away.html").write_text("<!doctype html><p id=away>Away</p>")
    page.goto((tmp_path / "away.html").as_uri())
    page.evaluate("history.back()")
    page.wait_for_function("() => document.readyState === 'complete' && document.getElementById('grid')")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")  # it refills late
    outcome, agent = page.input_value("#outcome"), page.input_value("#agent")
    assert page.locator("#grid tbody th").all_inner_texts() == (["hard"] if outcome else ["easy", "hard"])
    assert page.locator("#grid thead small").all_inner_texts() == ([agent] if agent else ["one", "other"])


def test_a_large_run_keeps_every_verdict_and_the_most_telling_conversations(tmp_path, monkeypatch):
    monkeypatch.setattr(task_browser, "MAX_CONVERSATIONS", 3)
    report = build_report([add(tmp_path, "PPFF PPPF")], 5)
    calls = task_browser.browser_data(report)["calls"]
    kept = [(call["task"], call["trial"]) for call in calls if call["conversation"]]
    assert (len(calls), kept) == (8, [("task-0", 0), ("task-0", 2), ("task-1", 3)])
    assert b"only 3 of 8 conversations" in render(report)
    monkeypatch.setattr(task_browser, "MAX_CONVERSATION_BYTES", 10)
    assert task_browser.browser_data(report)["shown"] == 0
