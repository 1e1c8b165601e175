"""Who gets which call and when: deaths and the spending cap, with workers that only pretend."""

import json
import shutil
from concurrent.futures import Future
from functools import partial

import pytest

from engine.config import load_settings
from engine.runs.batch import Axes, plan_batch
from engine.runs.budget import Budget
from engine.runs.crew import Crew, Outcome, WorkerLost
from engine.runs.manifest import read_manifest
from engine.runs.schedule import Schedule
from engine.runs.scores import Score
from engine.runs.sweep import Point
from packs.errors import BadInput
from tests.batches import json_of, logs, status_of
from tests.endpoint import Answer, Endpoint, error
from tests.helpers import SAMPLES
from tests.llm.desk import desk
from verifier.metrics import Measured
from verifier.usage import Bill, Usage

PRICES = ("--set", "llm.input_price=50", "--set", "llm.output_price=0")
billed_desk = partial(desk, usage=(5000, 20))  # 25 cents for each of a call's four replies


class Pretence:
    """Workers that end the calls in their hands whenever the schedule waits. Each call costs a dollar."""

    def __init__(self, kills):
        self.hands, self.hired, self.together, self._kills = {}, 0, [], kills

    def hire(self):
        self.hired += 1
        return PretendWorker(self.hands.setdefault(self.hired, {}))

    def wait(self):
        self.together += [sorted(map(list, filter(None, self.hands.values())))] * any(self.hands.values())
        for hand in self.hands.values():
            dies = any(map(self._kills, hand))
            for placed, plan in hand.values():
                placed.set_exception(WorkerLost("killed")) if dies else placed.set_result(outcome(plan))
            hand.clear()


class PretendWorker:
    def __init__(self, hand):
        self._hand, self.ready = hand, Future()
        self.ready.set_result(None)

    def place(self, plan, folder):
        self._hand[plan.settings.trial] = Future(), plan
        return self._hand[plan.settings.trial][0]

    def stop(self):
        pass


def outcome(plan):
    bill = Bill("agent", [Usage(side="agent")], 1.0, 0, 0)
    score = Score({"agent": plan.agent_name, "error": None}, Measured("", 1, [], bills=[bill]))
    return Outcome(score, {"ticks.jsonl": b"pretended"})


def planned(trials, agent="openai:big"):
    settings = load_settings(None, [f"agent={agent}", "llm.input_price=1", "llm.output_price=1"], {})
    return plan_batch([Point({}, settings)], Axes(["cancel"], trials=trials))


@pytest.fixture
def pretend(tmp_path, monkeypatch, cache):
    def pretend(calls, workers, in_flight, cap=None, kills=lambda trial: False):
        """The pretence, and whether each call that ended has a score."""
        pretence, budget = Pretence(kills), Budget(tmp_path, cap, calls, [])
        monkeypatch.setattr(Schedule, "_wait", lambda _: pretence.wait())
        ends = Schedule(tmp_path, calls, Crew(pretence.hire, workers, in_flight), budget, print).run()
        return pretence, {call.slot.trial: score is not None for call, score in ends}

    return pretend


def test_the_first_remote_call_goes_alone_and_the_rest_are_shared_out(pretend):
    pretence, _ = pretend(planned(9), workers=2, in_flight=3)
    assert pretence.together == [[[0]], [[1, 3, 5], [2, 4, 6]], [[7], [8]]]


def test_a_call_that_kills_its_workers_is_given_up_and_takes_no_other_with_it(pretend):
    pretence, scored = pretend(planned(8, "rules"), workers=2, in_flight=3, kills=lambda trial: trial == 2)
    assert scored == {trial: trial != 2 for trial in range(8)}
    assert [hand for hands in pretence.together for hand in hands if 2 in hand] == [[0, 2, 4], [2], [2]]


def test_workers_that_never_start_stop_the_batch(tmp_path):
    def hire():
        worker = PretendWorker({})
        worker.ready = Future()
        worker.ready.set_exception(WorkerLost("no memory"))
        return worker

    calls = planned(5)
    with pytest.raises(WorkerLost, match="no worker will start: no memory"):
        list(Schedule(tmp_path, calls, Crew(hire, 2, 1), Budget(tmp_path, None, calls, []), print).run())


def test_calls_in_flight_count_towards_the_cap(pretend):
    pretence, scored = pretend(planned(20), workers=2, in_flight=8, cap=4.5)
    assert (pretence.together, len(scored)) == ([[[0]], [[1, 3], [2]]], 4)


def test_a_call_that_was_cut_off_counts_as_an_average_one(pretend, tmp_path):
    _, scored = pretend(planned(20), workers=1, in_flight=1, cap=6, kills=lambda trial: trial == 1)
    assert scored == {0: True, 1: False, 2: True, 3: True}
    assert json.loads((tmp_path / "spend.json").read_text()) == {
        "version": 1,
        "known_usd": 3,
        "unknown_calls": 3,
    }


def test_a_version_1_ledger_opens_and_outlives_a_kill(tmp_path):
    shutil.copy(SAMPLES / "spend-v1/spend.json", tmp_path)
    calls = planned(1)
    held = [{"agent": "openai:big", "error": None, "usage": {"agent": {"replies": 1, "cost_usd": 0.5}}}]
    budget = Budget(tmp_path, 10, calls, held)
    assert budget.spent == 1.25 + 2 * 0.5
    budget.begin(calls[0])
    assert Budget(tmp_path, 10, calls, held).spent == 1.25 + 3 * 0.5


@pytest.fixture
def options(tmp_path):
    call = "batch --agent openai:desk --condition text --task price-question --workers 1 --in-flight 1"
    return lambda endpoint, *more: (
        *call.split(),
        "--base-url",
        endpoint.url,
        "--out",
        tmp_path / "run",
        *more,
    )


def test_a_cap_stops_the_run_and_a_higher_one_goes_on(options, capsys, tmp_path):
    with Endpoint(billed_desk) as endpoint:
        grid = options(endpoint, *PRICES, "--trials", 4)
        status, pooled = json_of(*grid, "--max-cost", 2.5)
        assert (status, pooled["scored"], pooled["missing"], pooled["spent_usd"]) == (1, 2, 2, 2)
        said = capsys.readouterr().err
        assert all(
            part in said for part in ("$1.00 of $2.50 spent", "has spent $2.00", "a higher cap goes on")
        )
        (tmp_path / "run/spend.json").unlink()  # as in a run of an earlier release
        assert (status_of(*grid, "--max-cost", 2.5), len(endpoint.requests)) == (1, 8)
        status, pooled = json_of(*grid, "--max-cost", 4)
    assert (status, pooled["scored"], pooled["capped"], pooled["spent_usd"]) == (0, 4, False, 4)


def test_what_an_errored_call_spent_is_not_forgotten(options):
    with Endpoint(billed_desk, billed_desk, error(503), billed_desk) as endpoint:
        grid = options(endpoint, *PRICES, "--set", "llm.retries=0")
        assert status_of(*grid) == 1
        assert status_of(*grid) == 0
        status, pooled = json_of(*grid, "--trials", 2, "--max-cost", 2.2)
    assert (status, pooled["spent_usd"], pooled["usage"]["agent"]["cost_usd"]) == (1, 1.5, 1)


def test_the_callers_model_counts_too(options):
    lines = iter(["How much is whitening?", "No, goodbye. [HANG UP]"])

    def both(body):
        return billed_desk(body) if body["model"] == "desk" else Answer(next(lines), usage=(10**6, 0))

    caller = "--caller openai:actor --set caller_llm.input_price=3 --set caller_llm.output_price=0"
    with Endpoint(both) as endpoint:
        _, pooled = json_of(*options(endpoint, *PRICES, *caller.split(), "--trials", 2, "--max-cost", 10))
    assert (pooled["scored"], pooled["spent_usd"]) == (1, 1 + 2 * 3)


def test_a_cap_stops_at_once_if_the_server_counts_no_tokens(options, capsys, tmp_path):
    with Endpoint(partial(desk, usage=None)) as endpoint:
        status, pooled = json_of(*options(endpoint, *PRICES, "--trials", 5, "--max-cost", 100))
    assert (status, pooled["scored"], pooled["spent_usd"]) == (1, 1, None)
    assert "--max-cost cannot work: a model gave no token counts" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--agent openai:m --set llm.input_price=1 --max-cost 1", "tokens: --set llm.output_price=PRICE$"),
        ("--caller openai:m --max-cost 1", "--set caller_llm.input_price=PRICE"),
        ("--agent python:engine.agents.loader:idle --max-cost 1", "cannot see what a python: agent spends"),
        ("--max-cost inf", "number of dollars"),
    ],
)
def test_a_cap_that_cannot_work_is_refused_up_front(tmp_path, arguments, cause):
    with pytest.raises(BadInput, match=cause):
        status_of("batch", "--task", "cancel", "--out", tmp_path / "run", *arguments.split())
    assert not (tmp_path / "run").exists()


def test_a_misspelt_model_leaves_no_calls_planned(options, tmp_path):
    with Endpoint(error(404, "The model does not exist")) as endpoint, pytest.raises(BadInput):
        status_of(*options(endpoint, "--trials", 3))
    assert (read_manifest(tmp_path / "run"), logs(tmp_path / "run")) == ([], {})
