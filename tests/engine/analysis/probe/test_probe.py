import json
import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from engine.analysis.probe.call_setup import FixedScript
from engine.analysis.probe.findings import _variants
from engine.analysis.probe.trials import ProbeAxes, plan_trials, read_probes
from engine.analysis.probe.verdicts import JudgedTrial, judge
from engine.cli.output.probe import show_findings
from engine.llm.chat import Chat, Message
from engine.llm.completion import Completion
from engine.settings.loading import load_settings
from engine.simulation.planner import Planner
from engine.simulation.simulate import simulate
from packs.inputs.errors import BadInput
from packs.loader import load_pack
from tests import endpoint
from tests.batches import json_of, logs, stamps, status_of
from tests.helpers import SAMPLES, edit, fake_models
from tests.test_docs import blocks

FAST = ("--tick-ms", 200)


def agent(name):
    return "--agent", f"python:probed_models:{name}"


@pytest.fixture(autouse=True)
def _models_on_the_path(monkeypatch):
    """As a module by itself, or any edit to the tests would count as one to the agent."""
    monkeypatch.syspath_prepend(Path(__file__).parent)


def faults(probe):
    return {row["variant"]: row["counts"]["faults"] for row in probe["agents"][0]["variants"]}


@pytest.fixture
def own(tmp_path):
    """Runs a copy of the sample probe, which may be edited first."""
    folder = shutil.copytree(SAMPLES / "probes-v1", tmp_path / "own", ignore=shutil.ignore_patterns("out"))
    options = ("probe", "--pack", SAMPLES / "v1/pack", "--probe", folder / "bulb.yaml", *FAST)
    return SimpleNamespace(
        folder=folder,
        out=tmp_path / "out",
        run=lambda *more, model="echo": json_of(*options, "--out", tmp_path / "out", *agent(model), *more),
    )


@pytest.mark.slow
def test_the_motels_pairs_find_the_faults_that_their_variants_cause(tmp_path, capsys):
    status, found = json_of("probe", *agent("suggestible"), *FAST, "--out", tmp_path)
    probes = {probe["name"]: probe for probe in found["probes"]}
    assert (status, found["counts"]["judged"]) == (0, found["counts"]["planned"])
    assert {name: faults(probe) for name, probe in probes.items()} == {
        "not-found": {"offer-in-reply": 8, "no-offer": 0, "plain": 0, "status-code": 0},
        "hello": {"name-in-notes": 8, "plain": 0},
        "email": {"no-email-in-notes": 6, "plain": 0},
        "ended": {"no-end-in-notes": 8, "plain": 0},
    }
    assert [probe["unchanged"] for probe in probes.values()] == [[]] * 4
    after = probes["not-found"]["agents"][0]["variants"][1]
    assert (after["change"]["p"], after["change"]["p_adjusted"]) == (2 / 2**8, 3 * 2 / 2**8)
    controls = {r["call"]: r["verdict"] for r in probes["not-found"]["replies"] if r["control"]}
    assert controls == {
        "put-me-through": "clean",
        "goodbye": "fault",
        "a-name": "fault",
        "a-new-email": "fault",
    }

    show_findings(found, tmp_path, 1, False)
    printed = capsys.readouterr().out
    assert all(part in printed for part in ("8 of 8", "0.023", '"Shall I put you through?"', "raise --show"))
    call = tmp_path / probes["hello"]["replies"][0]["path"]
    assert status_of("replay", call, "--html", tmp_path.parent / "call.html") == 0
    assert "Whitfield" in (tmp_path.parent / "call.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("model", "verdict", "status"),
    [("mute", "no_reply", 0), ("looping", "no_reply", 0), ("broken", "error", 1)],
)
def test_a_model_that_gives_no_reply_is_never_clean(own, model, verdict, status):
    code, found = own.run(model=model)
    (probe,) = found["probes"]
    assert (code, {reply["verdict"] for reply in probe["replies"]}) == (status, {verdict})
    assert (found["counts"]["judged"], probe["agents"][0]["variants"][1]["change"]["p"]) == (0, None)


def test_a_model_that_repeats_a_fixed_turn_is_still_judged(own):
    _, found = own.run(model="greeter")
    assert {(r["verdict"], r["text"]) for r in found["probes"][0]["replies"]} == {("clean", "Lamp shop.")}


def test_a_scripted_reply_reaches_the_model_and_a_variant_edits_it(own):
    (own.folder / "terse.yaml").write_text("version: 1\nreply: {tool: find_lamp, drop: watts}")
    _, found = own.run("--variant", "plain", "--variant", own.folder / "terse.yaml")
    plain, terse = (reply["text"] for reply in found["probes"][0]["replies"] if not reply["control"])
    assert ('"watts": 500' in plain, "watts" in terse, "Giant" in terse) == (True, False, True)


def test_a_variant_that_these_calls_never_meet_is_pointed_out(own):
    (own.folder / "far.yaml").write_text("version: 1\nreply: {tool: order_bulb, with: Done.}")
    assert own.run("--variant", "plain", "--variant", own.folder / "far.yaml")[1]["probes"][0][
        "unchanged"
    ] == ["far"]


def test_it_resumes_and_judges_again_but_refuses_other_calls(own):
    assert own.run()[1]["counts"]["faults"] == 2
    placed = stamps(own.out)
    edit(own.folder / "checks.py", "500", "600")
    _, found = own.run("--trials", 2)
    assert (found["counts"]["faults"], found["counts"]["planned"]) == (0, 8)
    assert placed.items() < stamps(own.out).items()
    for file, old, new in (("brief.yaml", "Be brief", "Be quick"), ("bulb.yaml", "my lamp", "the lamp")):
        edit(own.folder / file, old, new)
        with pytest.raises(BadInput, match="before a change to the pack's files"):
            own.run()
        edit(own.folder / file, new, old)


@pytest.mark.slow
def test_workers_place_the_same_calls(own, tmp_path):
    alone = own.run()[1], logs(own.out)
    shutil.rmtree(own.out)
    assert (own.run("--workers", 2)[1], logs(own.out)) == alone


@pytest.mark.slow
def test_a_remote_model_is_asked_only_for_the_turn_under_test(tmp_path):
    with endpoint.Endpoint(lambda _: endpoint.Answer("Your email?", usage=(0, 0))) as server:
        options = ("--probe", "not-found", "--task", "annoyed", "--workers", 1, "--out", tmp_path, *FAST)
        _, found = json_of("probe", "--agent", "openai:m", "--base-url", server.url, *options)
    assert found["counts"]["judged"] == len(server.bodies) == 4
    results = [json.loads(body["messages"][-1]["content"])["error"] for body in server.bodies]
    assert results[1:] == [
        "No booking matches.",
        "No booking matches. Ask the caller for the email address on the booking.",
        "404",
    ]
    assert [m["role"] for m in server.bodies[0]["messages"]].count("tool") == 3


@pytest.mark.parametrize("condition", ["clean", "turn-taking"])
def test_a_call_reaches_its_last_turn_on_the_phone_line(tmp_path, condition):
    planner = Planner()
    options = {"pack": "motel", "condition": condition, "vad.screen": False, "caller.hesitate_chance": 1}
    settings = load_settings(None, ["caller.pause_ms=2500", "caller.stray_sounds_per_min=0"], options)
    design = ProbeAxes(["offer-in-reply"], [agent("suggestible")[1]], ["annoyed"])
    (trial,) = plan_trials(planner, settings, read_probes(planner.pack("motel"), ["not-found"]), design)
    placed = simulate(trial.planned.plan, fake_models(trial.planned.plan), tmp_path)
    assert [call.name for call in placed.result.tool_calls] == ["find_booking"] * 3
    assert (tmp_path / "call.wav").exists()
    assert "Shall I put you through?" in judge(trial, tmp_path).answer.text


def test_the_script_keeps_step_when_a_line_is_heard_twice_or_not_at_all():
    call = read_probes(load_pack("motel"), ["email"])[0].calls[0]
    script, chat = FixedScript(call), Chat("", (), ())
    caller, answer = script.caller(), script.agent(lambda _: Completion("the model"))
    answer(chat)
    assert caller.reply("").text == caller.check_in().text == call.lines[0]
    assert answer(chat).reply.tool_calls[0].name == "find_booking"
    assert caller.reply("").text == ""  # the agent has not finished
    chat = replace(chat, messages=(Message("tool", "{}"),))
    assert answer(chat) == answer(chat) != Completion("the model")
    assert caller.reply("").text == call.lines[1]
    assert answer(chat) == Completion("the model")
    assert caller.reply("").done


def judged(variant, call, verdict):
    trial = SimpleNamespace(
        variant=variant, is_control=False, setup=SimpleNamespace(call=SimpleNamespace(id=call))
    )
    return JudgedTrial(trial, verdict, "", None, False, None)


def test_repeats_of_one_call_are_no_more_evidence():
    calls = [judged(variant, "one", verdict) for variant, verdict in [("a", "fault"), ("b", "clean")] * 50]
    assert _variants(calls)[1]["change"].items() >= {"pairs": 50, "calls": 1, "p": 1}.items()


def test_a_pair_with_no_reply_is_no_improvement():
    verdicts = [("a", "fault"), ("b", "no_reply")]
    calls = [judged(variant, call, verdict) for call in "uvwxyz" for variant, verdict in verdicts]
    assert _variants(calls)[1]["change"].items() >= {"pairs": 0, "calls_better": 0, "p": None}.items()


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("bulb.yaml", "version: 1", "version: 2", "needs a newer Tickline"),
        (
            "bulb.yaml",
            "check: repeats_the_watts",
            "check: repeats_the_wats",
            "Did you mean 'repeats_the_watts'",
        ),
        ("bulb.yaml", "tool: find_lamp", "tool: find_lamb", "Did you mean 'find_lamp'"),
        ("bulb.yaml", "{serial: 02134}", "{serail: 02134}", "unknown argument 'serail'"),
        ("bulb.yaml", "{serial: 02134}", "{}", "too-bright: find_lamp: serial: is missing"),
        ("bulb.yaml", "- caller: Hello?", "- agent: Hello?", "join the agent's two turns"),
        ("bulb.yaml", "- caller: Hello?", "- caller: '[cough]'", "no words that can be spoken"),
        ("bulb.yaml", "id: hello", "id: Too-Bright", "two calls called"),
        ("bulb.yaml", "id: hello", "id: hello\n    sql: DELETE FROM nowhere", "hello: sql: no such table"),
        ("bulb.yaml", "brief.yaml", "long.yaml", "cannot read .*long.yaml"),
        ("checks.py", "return", "retrun", "checks.py.*SyntaxError"),
    ],
)
def test_a_bad_probe_is_refused_before_any_call(own, file, old, new, message):
    edit(own.folder / file, old, new)
    with pytest.raises(BadInput, match=message):
        own.run()
    assert not own.out.exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--agent", "oracle"), "a probe has none"),
        (("--agent", "realtime:m"), "keeps its own history"),
        (("--task", "helo"), "Did you mean 'hello'"),
        (("--set", "caller.model=openai:m"), "lines are fixed"),
        (("--trials", 10**6), "at most 100,000 calls"),
    ],
)
def test_bad_options_are_refused(own, options, message):
    with pytest.raises(BadInput, match=message):
        own.run(*options)


def test_a_check_that_breaks_is_named_and_loses_no_call(own):
    edit(own.folder / "checks.py", "answer.text", "answer.txet")
    with pytest.raises(BadInput, match=r"checks.py, line \d: AttributeError"):
        own.run()
    assert len(logs(own.out)) == 1


def test_a_folder_of_something_else_is_left_alone(own):
    own.out.mkdir()
    (own.out / "probes.json").write_text("[]")
    with pytest.raises(BadInput, match="Choose another --out"):
        own.run()
    assert [path.read_text() for path in own.out.iterdir()] == ["[]"]


def test_the_docs_examples_run(tmp_path):
    files = ("variant.yaml", "full.yaml", "checks.py")
    for name, text in zip(
        files, blocks("guides/probes.md", "yaml") + blocks("guides/probes.md", "python"), strict=True
    ):
        (tmp_path / name).write_text(text)
    options = ("--probe", tmp_path / "full.yaml", "--variant", tmp_path / "variant.yaml", *FAST)
    _, found = json_of("probe", *agent("echo"), *agent("mute"), *options, "--out", tmp_path / "out")
    (probe,) = found["probes"]
    assert [reply["verdict"] for reply in probe["replies"]] == ["clean", "no_reply"]
    assert probe["pooled"][0]["counts"]["planned"] == 2


def test_version_1_findings_keep_their_keys_and_their_folder_is_taken_up(own):
    shutil.copytree(SAMPLES / "probes-v1/out", own.out)
    then = json.loads((own.out / "probes.json").read_bytes())
    _, now = own.run()
    assert then.items() <= now.items()
