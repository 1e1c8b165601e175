import json
import shutil

import numpy as np
import pytest
import soundfile
from filelock import FileLock

from engine.config import load_settings
from engine.runs.batch import Axes, plan_batch
from engine.runs.claim import claimed
from engine.runs.simulate import simulate
from engine.runs.sweep import Point
from packs.errors import BadInput
from tests.helpers import edit, fake_models, tickline

FLAKY_AGENT = """
import os
from engine.agents.rules import receptionist
def agent(chat):
    if "whitening" in str(chat.messages) and os.environ.get("BREAK"):
        raise ConnectionError("down") if os.environ["BREAK"] == "raise" else os._exit(9)
    return receptionist(chat)
"""
FLAKY = ("--agent", "python:flaky:agent")


@pytest.fixture
def batch(tmp_path):
    (tmp_path / "flaky.py").write_text(FLAKY_AGENT)
    usual = ("batch", "--condition", "text", "--task", "cancel", "--task", "price-question", "--out", "run")
    return lambda *arguments, **env: tickline(*usual, *arguments, cwd=tmp_path, **env)


def logs(run, read=lambda path: path.read_bytes()):
    return {path.relative_to(run): read(path) for path in run.rglob("ticks.jsonl")}


def test_a_batch_is_the_same_with_workers_and_each_call_can_be_placed_alone(batch, tmp_path):
    grid = ("--trials", 2, "--agent", "rules", "--agent", "idle")
    pooled = json.loads(batch(*grid, "--json").stdout)
    assert (pooled["scored"], pooled["pass_rate"]) == (8, 0.5)
    batch(*grid, "--workers", 2, "--out", "parallel")
    assert logs(tmp_path / "run") == logs(tmp_path / "parallel")
    tickline(
        "simulate",
        "--condition",
        "text",
        "--task",
        "cancel",
        "--trial",
        1,
        "--set",
        "asr.skip_unread=true",
        "--out",
        "one",
        cwd=tmp_path,
    )
    assert logs(tmp_path / "one") == logs(tmp_path / "run/rules/text/cancel/trial-1")
    assert json.loads(tickline("score", "run", "--json", cwd=tmp_path).stdout)["metrics"] == pooled["metrics"]


def test_more_trials_add_to_a_run_without_placing_old_calls_again(batch, tmp_path):
    batch()
    before = logs(tmp_path / "run", lambda path: path.stat().st_mtime_ns)
    assert "2 of 4 calls are already in run" in batch("--trials", 2).stderr
    assert before.items() < logs(tmp_path / "run", lambda path: path.stat().st_mtime_ns).items()


@pytest.mark.parametrize(("how", "workers"), [("raise", 1), ("die", 1), ("die", 2)])
def test_a_call_that_broke_is_placed_again(batch, tmp_path, how, workers):
    assert batch(*FLAKY, "--workers", workers, BREAK=how).returncode != 0
    resumed = batch(*FLAKY, "--json")
    assert (resumed.returncode, json.loads(resumed.stdout)["passes"]) == (0, 2)
    assert not list(tmp_path.rglob("*.part"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--seed", 1], "with seed=0, not 1"),
        (["--agent", "idle", "--set", "tools.delay_ms=5"], "with tools.delay_ms=100, not 5"),
    ],
)
def test_calls_with_other_settings_are_not_mixed_in(batch, tmp_path, arguments, cause):
    batch()
    before = logs(tmp_path / "run")
    refused = batch(*arguments)
    assert (refused.returncode, logs(tmp_path / "run")) == (2, before)
    assert cause in refused.stderr


def test_a_call_that_broke_under_other_settings_is_not_mixed_in(batch, tmp_path):
    batch(*FLAKY, BREAK="raise")
    shutil.rmtree(tmp_path / "run/python-flaky-agent/text/cancel")
    assert "with seed=0, not 3" in batch("--seed", 3).stderr


def test_a_damaged_log_says_how_to_resume(batch, tmp_path):
    batch()
    (tmp_path / "run/rules/text/cancel/trial-0/ticks.jsonl").write_text("")
    assert "again, delete run/rules/text/cancel/trial-0" in batch().stderr


def test_an_edited_agent_does_not_inherit_the_old_ones_calls(batch, tmp_path):
    batch(*FLAKY)
    edit(tmp_path / "flaky.py", "down", "gone away")
    assert "before a change to the agent's code" in batch(*FLAKY).stderr


def test_an_edit_anywhere_in_an_agents_package_is_noticed(batch, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/__init__.py").write_text("from .core import agent")
    (tmp_path / "flaky.py").rename(tmp_path / "mine/core.py")
    assert batch("--agent", "python:mine:agent").returncode == 0
    edit(tmp_path / "mine/core.py", "down", "gone away")
    assert "before a change to the agent's code" in batch("--agent", "python:mine:agent").stderr


def test_each_agent_gets_its_own_line(batch):
    shown = " ".join(batch("--agent", "rules", "--agent", "idle").stdout.split())
    assert "rules, text 2 of 2 idle, text 0 of 2" in shown


def test_a_folder_that_is_no_run_is_left_alone(batch, tmp_path):
    (tmp_path / "run").mkdir()
    (tmp_path / "run/thesis.txt").touch()
    assert batch().returncode == 2
    assert [path.name for path in (tmp_path / "run").iterdir()] == ["thesis.txt"]


def test_two_batches_do_not_share_a_folder(batch, tmp_path):
    batch()
    with FileLock(tmp_path / "run/.lock"):
        assert "another batch" in batch().stderr


def test_too_many_calls_are_refused(batch):
    assert "at most 100,000 calls" in batch("--trials", 10**30).stderr


def test_edited_noise_recordings_are_noticed(tmp_path):
    def plans(folder):
        settings = load_settings(None, ["condition=noise"], {"line.noise_dir": str(tmp_path / folder)})
        return plan_batch([Point({}, settings)], Axes(["price-question"]))

    for seed, folder in enumerate(("a/noise", "b/noise")):
        (tmp_path / folder).mkdir(parents=True)
        soundfile.write(tmp_path / folder / "hum.wav", np.random.default_rng(seed).uniform(-1, 1, 8000), 8000)
    with claimed(tmp_path / "run", plans("a/noise")) as claim:
        plan, folder = claim.missing[0].plan, tmp_path / "run" / claim.missing[0].slot.path
        simulate(plan, fake_models(plan), folder)
    assert str(tmp_path) not in (folder / "ticks.jsonl").read_text()
    with (
        pytest.raises(BadInput, match="change to the noise recordings"),
        claimed(tmp_path / "run", plans("b/noise")),
    ):
        pass
    with pytest.raises(BadInput, match="cannot read the folder"):
        plans("nowhere")
