import json
import sys

import pytest

from engine.analysis.explain.diagnosis import diagnose
from packs.external.assembly import safe_names
from packs.external.check import replay_tasks
from packs.inputs.errors import BadInput
from packs.loader import load_pack
from tests.endpoint import Endpoint
from tests.helpers import tickline
from tests.packs.external.benchmarks import FIXTURES, LAMP, WITH_TAU2, both_sides, call, failed, world_of
from verifier.log.reader import read_log
from verifier.result import result

SELL = [("sell", {"count": 3})]


def test_references_pass_and_idle_calls_get_what_the_evaluator_gives(kiosk):
    found = [(each.own_id, each.reference_passes, each.idle_passes) for each in replay_tasks(kiosk)]
    assert found == [("0", True, False), (LAMP, True, False), ("polite", True, True)]


def test_an_awkward_id_is_made_safe_and_still_selects_its_task(kiosk):
    assert kiosk.task(LAMP).id.startswith("dark-lamp_off-no-light-MOOD-Glum-")
    assert kiosk.task(kiosk.task(LAMP).id) is kiosk.task(LAMP)


def test_safe_names_stay_apart_whatever_their_case_or_length():
    safe = safe_names(["a", "A", "..", "x" * 99 + "1", "x" * 99 + "2", "plain_1"])
    assert len({name.lower() for name in safe.values()}) == 6
    assert all(len(name) <= 64 and name[0].isalnum() for name in safe.values())
    assert safe["plain_1"] == "plain_1"


def test_each_call_has_its_own_world_and_its_tasks_own_caller_tools(kiosk):
    with world_of(kiosk, "0") as one, world_of(kiosk, LAMP) as other:
        assert one.call("agent", *SELL[0]).result["stamps"] == 2
        assert other.call("agent", *SELL[0]).result["stamps"] == 7
        assert (one.tools("caller"), [tool["name"] for tool in other.tools("caller")]) == (
            [],
            ["switch_lamp"],
        )
        assert not other.call("agent", "switch_lamp", {}).ok
        assert not other.call("agent", "sell", "{broken").ok
        assert one.call("agent", *SELL[0]).result == {"error": "Error: too few stamps"}
        assert one.call("agent", "transfer_to_human_agents", {}).ends_call


def test_a_wrong_state_says_what_differs(kiosk):
    with world_of(kiosk, "0") as world:
        world.call("agent", "sell", {"count": 1})
        wrong = failed(world.judge("agent_hung_up", ["Two left."]))
    assert list(wrong) == ["database", "reward"]
    assert "agent/stamps is 4, expected 2" in wrong["database"]


@pytest.mark.parametrize(
    ("ending", "errors", "passes"),
    [
        ("dead_air", 0, True),
        ("call_length_limit", 0, False),
        ("caller_hung_up", 9, True),
        ("caller_hung_up", 10, False),
    ],
)
def test_its_own_endings_and_limit_on_errors_apply(kiosk, ending, errors, passes):
    with world_of(kiosk, "polite") as world:
        for _ in range(errors):
            world.call("agent", "sell", {"count": 99})
        assert (not failed(world.judge(ending, []))) == passes


@pytest.mark.parametrize(("says", "passed"), [("There are two left.", True), ("That is done.", False)])
def test_a_whole_call_is_judged_on_the_words_played(kiosk, tmp_path, says, passed):
    with both_sides(SELL, says=says) as endpoint:
        placed = call(kiosk, tmp_path, endpoint, task="0")
    assert placed.result.passed is passed
    assert placed.log.header.rubric.judged_by == "tau2-bench"
    assert result(read_log(tmp_path / "ticks.jsonl")) == placed.result
    assert diagnose(placed.log).outcome == ("passed" if passed else "failed")
    assert "You want three stamps." in endpoint.bodies[1]["messages"][0]["content"]


def test_the_caller_uses_its_tools_in_a_voice_call(kiosk, tmp_path):
    with both_sides(caller_calls=[("switch_lamp", {})]) as endpoint:
        scored = call(kiosk, tmp_path, endpoint, task=LAMP, condition="clean").result
    assert [(check.name, check.passed) for check in scored.checks] == [
        (name, True) for name in ("completed", "called:switch_lamp", "state:is_lit", "reward")
    ]
    assert (tmp_path / "call.wav").exists()


def test_an_assertion_is_a_criterion_and_without_a_judge_leaves_no_verdict(kiosk, tmp_path):
    with both_sides() as endpoint:
        alone = call(kiosk, tmp_path / "a", endpoint, task="polite").result
    assert (alone.passed, alone.checks[-1].not_checked) == (None, ["The agent says no kindly."])
    answer = {"question": 0, "quotes": [], "reason": "It never said no.", "verdict": "fail"}
    with both_sides() as endpoint, Endpoint(json.dumps({"answers": [answer]})) as judge:
        chosen = {"judge.model": "openai:j", "judge.base_url": judge.url}
        scored = call(kiosk, tmp_path / "b", endpoint, task="polite", **chosen).result
    assert (scored.passed, [check.name for check in scored.failed_checks]) == (False, ["criterion:1"])


def test_a_death_costs_that_call_its_verdict_and_no_other(kiosk, tmp_path):
    with both_sides([("sell", {"count": -1})]) as endpoint:
        broken = call(kiosk, tmp_path / "a", endpoint).result
    assert broken.passed is None
    assert broken.error == "ChildFailed: tool sell: τ²-bench died with status 3"
    assert next(replay_tasks(kiosk)).reference_passes


def test_the_oracle_is_refused(kiosk, tmp_path):
    with both_sides() as endpoint, pytest.raises(BadInput, match="the oracle cannot play"):
        call(kiosk, tmp_path, endpoint, agent="oracle")


def test_a_domains_folder_is_the_same_pack(kiosk, monkeypatch):
    monkeypatch.delenv("TAU2_DATA_DIR")
    assert load_pack(str(FIXTURES / "data/tau2/domains/kiosk")).fingerprint == kiosk.fingerprint


def test_banking_is_an_alias_and_takes_a_retrieval(tau2):
    with world_of(load_pack("tau2:banking:grep_only")) as world:
        assert world.prompt().endswith("Sell stamps. grep_only")


def test_a_task_that_starts_in_mid_conversation_is_refused(tau2):
    with pytest.raises(BadInput, match="mid-conversation"):
        world_of(load_pack("tau2:kiosk:odd"))


@pytest.mark.parametrize(
    ("name", "variables", "message"),
    [
        ("tau2", {}, "should look like tau2:DOMAIN"),
        ("tau2:kiosk:a:b", {}, "takes one option"),
        ("tau2:hotel", {}, "unknown τ²-bench domain 'hotel'. Choose from: kiosk"),
        ("tau2:kiosk:tiny", {}, "unknown split 'tiny' of kiosk. Choose from: base, odd"),
        ("tau2:banking:alltools", {}, "no retrieval that runs offline"),
        ("tau2:kiosk", {"PYTHONPATH": ""}, "cannot import τ²-bench: No module named 'tau2'"),
        ("tau2:kiosk", {"TAU2_DATA_DIR": ""}, "cannot find .* Set TAU2_DATA_DIR"),
        ("tau2:kiosk", {"TAU2_DATA_DIR": sys.prefix}, "has no tau2/domains"),
        ("tau2:kiosk", {"TICKLINE_TAU2_PYTHON": __file__}, "is no Python interpreter"),
        ("tau2:kiosk", {"TICKLINE_TAU2_PYTHON": "", "PATH": ""}, "an installation of your own"),
    ],
)
@pytest.mark.slow
def test_a_wrong_name_or_set_up_is_refused(tau2, monkeypatch, name, variables, message):
    for variable, value in variables.items():
        monkeypatch.setenv(variable, value)
    with pytest.raises(BadInput, match=message):
        load_pack(name)


@pytest.mark.slow
def test_a_batch_with_two_workers_and_calls_in_flight(tau2, tmp_path):
    options = "--pack tau2:kiosk --agent openai:agent --caller openai:caller --condition text --tick-ms 200"
    options += " --trials 2 --workers 2 --in-flight 2 --out run --json --base-url"
    with both_sides(SELL, says="Two left.") as endpoint:
        done = tickline("batch", *options.split(), endpoint.url, cwd=tmp_path, **WITH_TAU2)
    score = json.loads(done.stdout)
    assert (score["scored"], {each["task"] for each in score["calls"] if each["passed"]}) == (4, {"0"})
    assert (done.stderr.count("runs its code"), done.stderr.count("will have no verdict")) == (1, 1)
