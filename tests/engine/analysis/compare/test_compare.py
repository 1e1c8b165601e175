"""compare, on real text calls."""

import shutil
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from engine.analysis.compare.comparison import compare
from engine.analysis.compare.gate import Gate
from packs.inputs.errors import BadInput
from tests.batches import json_of, status_of
from tests.helpers import SAMPLES

NINE = ["new-patient", "book-next-week", "slot-taken", "slot-taken-afternoon", "waitlist", "move", "cancel"]
NINE += ["price-question", "appointment-question"]


def batch(out, *options, tasks=("price-question",)):
    tasks = [word for task in tasks for word in ("--task", task)]
    status_of(
        "batch", "--condition", "text", "--tick-ms", 200, "--workers", 1, *tasks, *options, "--out", out
    )
    return out


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compare")
    batch(folder / "both", "--agent", "rules", "--agent", "idle", tasks=NINE)
    batch(folder / "swept", "--sweep", "llm.first_token_ms=400,1400", tasks=NINE)
    batch(folder / "one")
    return folder


@pytest.fixture
def copy(runs, tmp_path):
    return shutil.copytree(runs / "both", tmp_path / "copy")


def figure(comparison, name, group=0):
    return next(figure for figure in comparison.groups[group].figures if figure.name == name)


def test_failures_with_caller_trouble_are_counted_for_each_side(runs, tmp_path, capfd):
    failed = next((runs / "both").glob("idle*/**/ticks.jsonl")).parent
    troubled = shutil.copytree(failed, tmp_path / "troubled")
    (troubled / "result.json").unlink()
    rewrite(troubled, '"events":[', '"events":[{"type":"trouble","side":"caller","text":"Eh?"},')
    _, compared = json_of("compare", failed, troubled)
    assert [compared[side]["troubled_failures"] for side in "ab"] == [0, 1]
    status_of("compare", failed, troubled)
    assert "0 failed calls of A's and 1 of B's" in capfd.readouterr().out
    assert json_of("score", troubled)[1]["troubled_failures"] == 1


def rewrite(call, old, new):
    log = call / "ticks.jsonl"
    assert old in log.read_text()
    log.write_text(log.read_text().replace(old, new))


@pytest.mark.slow
def test_a_worse_agent_exits_3_and_a_better_one_0(runs, capfd):
    good, bad = runs / "both/rules", runs / "both/idle"
    assert (status_of("compare", good, bad), status_of("compare", bad, good)) == (3, 0)
    assert "WORSE: B is significantly worse than A in pass rate" in capfd.readouterr().out
    assert status_of("compare", good, bad, "--alpha", 0.001) == 3
    assert "WORSE: 9 tasks went from always passing to always failing" in capfd.readouterr().out
    status, document = json_of("compare", good, bad)
    assert status == 3
    (group,) = document["groups"]
    rate = group["figures"][0]
    assert (rate["a"], rate["b"], rate["difference"], rate["p"]) == (1, 0, -1, 2 / 2**9)
    assert rate["p_holm"] == document["tests"] * rate["p"]
    assert rate["interval"][0] == -1 < rate["interval"][1] < 0
    assert {flip["task"] for flip in group["flipped"]} == {*NINE}
    assert all("/idle/" in flip["call"] and flip["failed_checks"] for flip in group["flipped"])
    assert document["differences"] == [{"name": "agent", "a": ["rules"], "b": ["idle"]}]


def test_only_the_named_figures_gate(runs):
    quick, slow = (runs / f"swept/llm.first_token_ms={ms}" for ms in (400, 1400))
    comparison = compare(quick, slow, Gate())
    latency = figure(comparison, "latency")
    assert (comparison.outcome, latency.verdict, latency.difference > 0.9) == ("not_worse", "worse", True)
    assert [difference.name for difference in comparison.differences] == ["llm.first_token_ms"]
    assert status_of("compare", quick, slow, "--gate", "Latency") == 3
    assert status_of("compare", slow, quick, "--gate", "latency", "--gate", "pass-rate") == 0


def test_several_agents_are_paired_like_with_like_and_also_taken_together(runs, copy):
    comparison = compare(runs / "both", copy, Gate())
    assert [(group.of, group.pairs) for group in comparison.groups] == [
        ({}, 18),
        ({"agent": "idle"}, 9),
        ({"agent": "rules"}, 9),
    ]
    assert (figure(comparison, "pass_rate").tasks, figure(comparison, "pass_rate").p) == (9, 1)
    assert (comparison.outcome, comparison.differences) == ("not_worse", [])


def test_too_few_tasks_are_pointed_out(runs, tmp_path, capfd):
    assert status_of("compare", runs / "one", batch(tmp_path / "idle", "--agent", "idle")) == 3
    assert "Too few tasks" in capfd.readouterr().out


def test_a_gate_does_not_pass_because_calls_are_gone(runs, copy, tmp_path):
    a, b = runs / "both/rules", copy / "rules"
    shutil.rmtree(b / "text/move")
    broken = b / "text/cancel/trial-0"
    rewrite(broken, '"end_reason":"agent_hung_up"', '"end_reason":"error","error":"Outage"')
    (broken / "result.json").unlink()
    comparison = compare(a, b, Gate())
    assert (comparison.b.planned, comparison.b.errored, comparison.b.missing, comparison.pairs) == (
        9,
        1,
        1,
        7,
    )
    assert status_of("compare", a, b, "--junit", tmp_path / "gate.xml") == status_of("compare", b, a) == 1
    assert ElementTree.parse(tmp_path / "gate.xml").getroot().get("errors") == "1"
    assert status_of("compare", a, b, "--allow-incomplete") == 1
    assert status_of("compare", b, a, "--allow-incomplete", "--junit", tmp_path / "gate.xml") == 0
    assert ElementTree.parse(tmp_path / "gate.xml").getroot().get("errors") == "0"
    shutil.rmtree(b / "text")
    assert status_of("compare", a, b, "--allow-incomplete") == 1


def test_errors_are_listed_before_other_gaps_and_a_narrow_terminal_folds_no_folder(copy, capfd, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    for folder in [*copy.glob("idle/text/*"), *copy.glob("rules/text/[a-s]*")]:
        shutil.rmtree(folder)
    broken = copy / "rules/text/waitlist/trial-0"
    for name in ("ticks.jsonl", "result.json"):
        (broken / name).write_text("{")
    assert status_of("compare", copy, copy) == 1
    assert f"errored  {broken}\n" in capfd.readouterr().out


def test_tasks_that_b_never_planned_count_against_it_but_new_ones_do_not(runs):
    assert compare(runs / "both/rules", runs / "one", Gate()).b.unplanned == 8
    assert status_of("compare", runs / "both/rules", runs / "one") == 1
    assert status_of("compare", runs / "one", runs / "both/rules") == 0


@pytest.mark.parametrize(
    ("options", "name", "message"),
    [
        (["--seed", 1], "seed", "seed is 0 in A and 1 in B"),
        (["--persona", "bengali"], "persona", "persona is .* in A and bengali in B"),
        (["--set", "caller.answer_after_ms=600"], "caller.answer_after_ms", "is 1000 in A and 600 in B"),
    ],
)
def test_another_caller_is_refused_unless_it_is_meant(runs, tmp_path, options, name, message):
    other = batch(tmp_path / "other", *options)
    with pytest.raises(BadInput, match=f"{message}.* add --vary {name}$"):
        status_of("compare", runs / "one", other)
    assert status_of("compare", runs / "one", other, "--vary", name) == 0


def test_a_caller_setting_that_was_swept_is_meant(tmp_path):
    run = batch(tmp_path / "run", "--sweep", "caller.answer_after_ms=600,1000")
    assert status_of("compare", *sorted(run.glob("caller.*"))) == 0


def test_conditions_may_differ_within_a_run_but_not_between_runs_by_accident(runs, tmp_path):
    run = shutil.copytree(runs / "one", tmp_path / "run")
    (run / "run.json").write_text('{"version": 1}')
    clean = shutil.copytree(run / "rules/text", run / "rules/clean")
    rewrite(clean / "price-question/trial-0", '"condition":"text"', '"condition":"clean"')
    (clean / "price-question/trial-0/result.json").unlink()
    assert status_of("compare", run / "rules/text", clean) == 0
    with pytest.raises(BadInput, match="condition is text in A and clean in B"):
        status_of("compare", runs / "one", clean)


def test_an_edited_pack_is_refused_unless_it_is_meant(tmp_path, lamps):
    before = batch(tmp_path / "before", "--pack", lamps, "--agent", "idle", tasks=())
    (lamps / "prompts/shop.md").write_text("Be brief.")
    after = batch(tmp_path / "after", "--pack", lamps, "--agent", "idle", tasks=())
    with pytest.raises(BadInput, match=r"the pack's files differ.*--vary pack"):
        status_of("compare", before, after)
    assert [each.name for each in compare(before, after, Gate(), ["pack"]).differences] == [
        "fingerprint.pack"
    ]
    with pytest.raises(BadInput, match="scripted caller is from another release"):
        status_of("compare", SAMPLES / "v1/run", before)


def test_bad_input_is_named(runs, copy, tmp_path):
    shutil.copytree(runs / "one", tmp_path / "twice/first")
    shutil.copytree(runs / "one", tmp_path / "twice/second")
    one = runs / "one"
    for arguments, message in [
        (
            [runs / "swept", one],
            "which llm.first_token_ms goes with which.*swept/llm.first_token_ms=1400 for A",
        ),
        ([one, tmp_path / "twice"], "B holds dental/price-question trial 0 twice"),
        ([one, copy / "rules/text/cancel"], "no call of A has the task and trial of a call of B"),
        ([one, tmp_path / "nowhere"], "does not exist"),
        ([one, one, "--alpha", "nan"], "--alpha must be"),
        ([one, one, "--margin", 0.1], "--margin takes percentage points"),
        ([one, one, "--gate", "speed"], "unknown figure"),
        ([one, one, "--vary", "sead"], "Did you mean 'seed'"),
        ([one, one, "--markdown", tmp_path], "needs a file"),
        ([one, one, "--junit", one / "run.json"], "keep their own"),
        ([one, one, "--junit", tmp_path / "x", "--markdown", tmp_path / "x"], "both name"),
    ]:
        with pytest.raises(BadInput, match=message):
            status_of("compare", *arguments)


def test_users_text_stays_text_in_markdown_junit_and_the_terminal(runs, copy, tmp_path, capfd):
    odd = copy.rename(tmp_path / "<b>|`x` [a](b) @all & \x1b[31m\n# h")
    page, xml = tmp_path / "out/compare.md", tmp_path / "out/compare.xml"
    assert status_of("compare", runs / "both/rules", odd / "idle", "--markdown", page, "--junit", xml) == 3
    html = MarkdownIt("commonmark").enable("table").render(page.read_text())
    assert "&lt;b&gt;|`x` [a](b) @all &amp;  [31m # h/idle</code></td>" in html
    assert not any(tag in html for tag in ("<b>", "<a ", "<h1>"))
    root = ElementTree.parse(xml).getroot()
    assert (root.get("failures"), root.find(".//failure/..").get("name")) == ("1", "pass rate")
    assert "<b>|`x`" in root.find(".//failure/../system-out").text
    assert "\x1b" not in capfd.readouterr().out
    assert sorted(page.parent.iterdir()) == [page, xml]
