"""explain as a command: reruns, what they may run, and counts over a run."""

import re
import shutil

import pytest

from engine.analysis.explain import run as explain_run
from engine.analysis.explain.diagnosis import Diagnosis
from engine.analysis.explain.run import Rerun, conclude
from engine.simulation.simulate import simulate
from packs.inputs.errors import BadInput
from tests.batches import TEXT, json_of, status_of
from tests.endpoint import Answer, Endpoint
from tests.fakes import Whistle
from tests.helpers import SAMPLES, edit, fake_models, plan_for
from verifier.log.reader import read_header


@pytest.fixture
def explained():
    def run(path, out=None, rerun=True, **settings):
        options = [f"--set={name.replace('__', '.')}={value}" for name, value in settings.items()]
        status, document = json_of(
            "explain", path, *["--rerun"] * rerun, *[f"--out={out}"] * bool(out), *options
        )
        assert status == 0
        return document

    return run


@pytest.fixture
def stored(tmp_path, monkeypatch):
    monkeypatch.setattr(explain_run, "load_models", fake_models)

    def place(**settings):
        plan = plan_for(**{"tick_ms": 200} | settings)
        assert simulate(plan, fake_models(plan), tmp_path / "call").result.passed is False
        return tmp_path / "call"

    return place


def outcomes(document):
    return {rerun["name"]: rerun["diagnosis"]["outcome"] for rerun in document["reruns"]}


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_reruns_single_out_a_bad_recogniser_and_leave_the_call_alone(
    stored, explained, monkeypatch, tmp_path
):
    real = Whistle.transcribe
    monkeypatch.setattr(Whistle, "transcribe", lambda *given: re.sub("[Ww]hitening", "wine", real(*given)))
    call = stored(task="price-question", limits__call_s=40)
    before, document = files(call), explained(call, tmp_path / "out")
    assert outcomes(document) == {
        "control": "failed",
        "perfect-transcript": "passed",
        "perfect-turn-ends": "failed",
        "no-delay": "failed",
        "all": "passed",
    }
    assert (document["type"], document["conclusion"]["change"]) == ("transcription", ["recogniser"])
    assert (document["reruns"][0]["same_ticks"], document["changed"], files(call)) == (True, [], before)
    assert read_header(tmp_path / "out/perfect-transcript/ticks.jsonl").settings["asr"]["perfect"] is True


def test_reruns_single_out_a_bad_endpointer(stored, explained):
    call = stored(task="price-question", endpoint__silence_ms=10_000, limits__dead_air_s=8)
    assert explained(call)["conclusion"]["change"] == ["endpointer"]


def test_a_text_call_is_rerun_only_for_its_delays(stored, explained, capfd):
    call = stored(condition="text", task="price-question", llm__first_token_ms=60_000)
    document = explained(call)
    assert outcomes(document) == {"control": "failed", "no-delay": "passed"}
    assert (document["conclusion"]["change"], document["reruns"][0]["path"]) == (["latency"], None)
    assert status_of("explain", call / "ticks.jsonl", "--rerun") == 0
    shown = capfd.readouterr().out
    assert all(text in shown for text in ("unresponsive, at", "tick for tick", "Change the latency"))


@pytest.mark.parametrize(
    ("results", "change", "words"),
    [
        ("fffff", ["model"], "Change the model"),
        ("ffffc", ["caller"], "Change the caller"),
        ("ffffd", [], "too. Try gold."),
        ("ffffp", ["recogniser", "endpointer", "latency"], "together"),
        ("fpfpp", ["recogniser", "latency"], "So did changing only the latency"),
        ("ppppp", [], "with nothing changed"),
        ("fefff", [], "no verdict: perfect-transcript"),
        ("epppp", [], "no verdict: control"),
    ],
)
def test_the_conclusion(results, change, words):
    found = {
        "f": ("failed", "", "logical"),
        "c": ("failed", "", "caller"),
        "d": ("failed", "", "unclear", 0, False, (), "Try gold."),
        "p": ("passed", ""),
        "e": ("errored", ""),
    }
    names = ["control", "perfect-transcript", "perfect-turn-ends", "no-delay", "all"]
    conclusion = conclude(
        [Rerun(n, {}, Diagnosis(*found[r]), True, None) for n, r in zip(names, results, strict=True)]
    )
    assert (conclusion.change, words in conclusion.summary) == (change, True)


def test_code_that_only_the_stored_call_names_is_not_run(stored, explained, tmp_path, monkeypatch):
    call = stored(condition="text", agent="idle")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "unasked_for.py").write_text("open('ran', 'w').close()\ndef reply(chat):\n    return ''\n")
    edit(call / "replies.jsonl", '"agent":"idle"', '"agent":"Python:unasked_for:reply"')
    with pytest.raises(BadInput, match="add: --agent Python:unasked_for:reply"):
        explained(call)
    assert not (tmp_path / "ran").exists()
    assert explained(call, agent="python:unasked_for:reply")["changed"] == ["agent"]


@pytest.mark.parametrize(
    ("name", "value"), [("variant", "own.yaml"), ("knowledge.retriever", "python:own:find")]
)
def test_nor_is_a_variants_file_or_a_retriever(stored, explained, name, value):
    call = stored(condition="text", agent="idle")
    edit(call / "replies.jsonl", '"agent":"idle"', f'"agent":"idle","{name}":"{value}"')
    with pytest.raises(BadInput, match=f"add: --set {name}={value}"):
        explained(call)


def test_a_packs_folder_must_be_named_again_and_a_change_to_it_is_noticed(stored, explained, lamps):
    call = stored(condition="text", agent="idle", pack=str(lamps))
    with pytest.raises(BadInput, match=f"add: --pack {lamps}"):
        explained(call)
    assert explained(call, pack=str(lamps))["changed"] == []
    (lamps / "prompts/shop.md").write_text("Be brief.")
    document = explained(call, pack=str(lamps))
    assert (document["changed"], document["conclusion"]["change"]) == (["pack"], ["model"])


def test_no_key_goes_to_an_address_that_only_the_stored_call_names(stored, explained, monkeypatch, capfd):
    monkeypatch.setenv("OPENAI_API_KEY", "a-key-of-the-users")
    with Endpoint("") as theirs, Endpoint("") as mine:
        monkeypatch.setenv("OPENAI_BASE_URL", mine.url)
        call = stored(condition="text", agent="openai:m", llm__base_url=theirs.url)
        theirs.requests.clear()
        with pytest.raises(BadInput, match=f"add: --base-url {theirs.url}"):
            explained(call)
        (call / "host.json").unlink()
        edit(call / "replies.jsonl", '"seed":0', f'"seed":0,"llm.base_url":"{theirs.url}"')
        assert status_of("explain", call, "--rerun") == 0
        assert (bool(mine.requests), theirs.requests) == (True, [])
        assert "costs money" in capfd.readouterr().err
        explained(call, llm__base_url=theirs.url)
        assert theirs.requests


def test_one_cap_holds_for_all_the_reruns_and_those_that_fitted_are_kept(stored, tmp_path, capfd):
    with Endpoint(Answer("", usage=(100, 10))) as endpoint:
        free = {"llm__input_price": 0, "llm__output_price": 0, "llm__max_tokens": 10}
        call = stored(condition="text", agent="openai:m", llm__base_url=endpoint.url, **free)
        each = len(endpoint.requests)
        with pytest.raises(BadInput, match="cannot work without prices"):  # the stored ones are not trusted
            status_of("explain", call, "--rerun", "--base-url", endpoint.url, "--max-cost", 1)
        endpoint.requests.clear()
        cap = ("--price", "openai:m=0/100000", "--max-cost", each + 1)  # a dollar a request
        route = ("--base-url", endpoint.url, "--out", tmp_path / "out")
        status, document = json_of("explain", call, "--rerun", *route, *cap)
    assert status == 1
    control, stopped = document["reruns"]
    assert (len(endpoint.requests), control["cost_usd"], document["changed"]) == (each + 1, each, [])
    assert (control["path"], stopped["path"]) == (str(tmp_path / "out/control"), None)
    assert ("--max-cost" in stopped["diagnosis"]["summary"], document["conclusion"]["change"]) == (True, [])


def test_an_unclear_cause_is_printed_with_the_command_that_settles_it(stored, capfd):
    call = stored(condition="text", limits__call_s=10)
    assert status_of("explain", call) == 0
    assert f"tickline explain {call} --rerun\n" in capfd.readouterr().out


def test_a_call_from_before_recordings_is_rerun_from_its_log(explained, lamps):
    call = SAMPLES / "v1/run/idle/text/dead-bulb/trial-0"
    assert outcomes(explained(call, pack=str(lamps), persona=str(SAMPLES / "v1/persona.yaml"))) == {
        "control": "failed",
        "no-delay": "failed",
    }


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    out = tmp_path_factory.mktemp("explain") / "run"
    status_of(
        "batch", *TEXT, "--agent", "rules", "--agent", "idle", "--tick-ms", 200, "--workers", 1, "--out", out
    )
    return out


def test_a_calls_own_file_stands_for_it_and_one_without_its_log_is_refused(run, explained, tmp_path):
    call = shutil.copytree(run / "idle/text/cancel/trial-0", tmp_path / "call")
    assert explained(call / "result.json", rerun=False)["type"] == "unresponsive"
    assert explained(run / "run.json", rerun=False)["counts"]["failed"] == 2
    (call / "ticks.jsonl").unlink()
    with pytest.raises(BadInput, match="cannot read"):
        explained(call, rerun=False)


def test_a_run_is_counted_by_type_and_no_call_goes_uncounted(run, explained, tmp_path, capfd):
    run = shutil.copytree(run, tmp_path / "run")
    shutil.rmtree(run / "rules/text/cancel")
    (run / "idle/text/cancel/trial-0/ticks.jsonl").write_text("{")
    document = explained(run, rerun=False)
    counts = {"passed": 1, "failed": 1, "errored": 0, "ungraded": 0, "missing": 1, "unreadable": 1}
    assert (document["counts"], document["types"]["unresponsive"]) == (counts, 1)
    assert {name: n for name, n in document["causes"].items() if n} == {"model": 1}
    assert status_of("explain", run) == 0
    assert "1 of 2 scored calls failed; 1 passed, 1 missing, 1 unreadable" in capfd.readouterr().out


def test_a_call_that_passed_is_not_rerun(run, explained):
    document = explained(run / "rules/text/cancel/trial-0")
    assert (document["outcome"], "reruns" in document) == ("passed", False)


def test_bad_input_is_named(run, tmp_path):
    call = run / "idle/text/cancel/trial-0"
    (tmp_path / "notes.txt").write_text("mine")
    for arguments, message in [
        ([tmp_path / "nowhere"], "does not exist"),
        ([tmp_path / "notes.txt"], "not a log's line|cut off"),
        ([run, "--rerun"], "one call's folder"),
        ([call, "--out", tmp_path / "out"], "add --rerun"),
        ([call, "--max-cost", 0], "add --rerun"),
        ([call, "--rerun", "--price", "openai:m=1/1"], "--price"),
        ([call, "--rerun", "--out", call / "again"], "kept apart"),
        ([call, "--rerun", "--out", run / "again"], "kept apart"),
        ([call, "--rerun", "--out", tmp_path], "not empty"),
        ([call, "--rerun", "--set", f"replay={call}"], "cannot be replayed"),
    ]:
        with pytest.raises(BadInput, match=message):
            status_of("explain", *arguments)
