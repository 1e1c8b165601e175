import csv
import errno
import json
import os
import re
from pathlib import Path

import pytest

from engine.analysis.report.document import build_report
from engine.analysis.report.formatting import cautions
from engine.analysis.report.page import page
from engine.analysis.report.spreadsheet import spreadsheet
from engine.cli.commands.report import report
from engine.cli.output.report import show_report
from packs.inputs.errors import BadInput
from tests.as_json import read_result
from tests.batches import tickline_here
from tests.engine.analysis.report.runs import CALL, add, costing, document
from tests.helpers import SAMPLES


def cells(run):
    return list(csv.DictReader(spreadsheet(document(run)).decode("utf-8-sig").splitlines(keepends=True)))


def test_the_command_prints_one_document_and_writes_its_files(tmp_path):
    add(tmp_path / "run", "PPP PPF")
    files = ("--csv", "rows.csv", "--html", "new/page.html")
    done = tickline_here("report", "run", SAMPLES / "v4/call", "--k", 3, "--json", *files, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    printed = json.loads(done.stdout)
    assert (printed["version"], printed["rows"][0]["pass_hat_k"]["value"]) == (1, 0.5)
    assert (tmp_path / "rows.csv").read_bytes().startswith(b"\xef\xbb\xbfpack,agent,condition,")
    assert "<svg" in (tmp_path / "new/page.html").read_text("utf-8")


def test_a_report_repeats_byte_for_byte(tmp_path, capsys):
    run, pages = add(tmp_path / "run", "PF PP"), [tmp_path / "1.html", tmp_path / "2.html"]
    for file in pages:
        report([run], 2, None, file, as_json=False)
    assert pages[0].read_bytes() == pages[1].read_bytes()


def test_tables_fit_80_columns_and_say_what_is_amiss(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    for condition in ("clean", "accents+turn-taking"):
        add(tmp_path, "PP PP", "oracle", condition)
        for ms in (300, 900):
            slow = {"first_tokens_ms": [1500], "usage": costing(0.25), "sweep": {"endpoint.silence_ms": ms}}
            add(tmp_path, "PF PE", "openai:[red]a-long-model-name\x1b[2J", condition, **slow)
    show_report(document(tmp_path))
    shown = capsys.readouterr().out
    assert max(map(len, shown.splitlines())) <= 80
    assert "\x1b" not in shown
    for part in (
        "24 planned, 20 scored, 4 errored. INCOMPLETE",
        "(ceiling)",
        "[red]a-long-model-name",
    ):
        assert part in shown
    for part in (
        "1,500 ms slow measured",
        "$0.50",
        "--trials 5",
        "cost over clean",
        "Sweep of endpoint.silence_ms",
    ):
        assert part in " ".join(shown.split())


@pytest.mark.parametrize("agent", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1", '=A1,"b"\nc'])
def test_text_like_a_formula_stays_text(tmp_path, agent):
    [row] = cells(add(tmp_path, "P", agent, sweep={"asr.model": agent}))
    assert row["agent"] == row["sweep.asr.model"] == f"'{agent}"


def test_numbers_stay_numbers_and_the_unknown_stays_empty(tmp_path):
    [row] = cells(add(tmp_path, "P F", "Zoë", sweep={"line.snr_db": -5}, usage=costing(None)))
    assert (row["agent"], row["sweep.line.snr_db"], row["pass_at_1"], row["complete"]) == (
        "Zoë",
        "-5",
        "0.5",
        "TRUE",
    )
    assert 0 < float(row["pass_at_1.low"]) < 0.5
    assert row["pass_hat_k"] == row["cost.per_hour_usd"] == ""


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("call-0", "a folder"),
        ("call-0/result.json", "keep their own"),
        ("run.json", "keep their own"),
        ("link.html", "keep their own"),
        ("call-0/ticks.jsonl/page.html", "is a file"),
        ("rows.csv", "both name"),
        ("loop", "not one"),
        pytest.param("x" * 300, "too long", id="long"),
    ],
)
def test_a_bad_destination_is_refused_before_anything_is_written(tmp_path, name, cause):
    add(tmp_path, "P")
    (tmp_path / "link.html").symlink_to("call-0/ticks.jsonl")
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(BadInput, match=cause):
        report([tmp_path], 5, tmp_path / "rows.csv", tmp_path / name, as_json=False)
    assert not (tmp_path / "rows.csv").exists()


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    run, sheet = add(tmp_path / "run", "P"), tmp_path / "rows.csv"
    sheet.write_text("earlier")
    monkeypatch.setattr(os, "access", lambda path, _: path != sheet)  # no mode would stop root
    with pytest.raises(BadInput, match="read-only"):
        report([run], 5, sheet, None, as_json=False)


def test_more_trials_are_not_advised_where_calls_are_still_to_come(tmp_path):
    said = list(cautions(document(add(tmp_path, "PPP.. ....."))))
    assert said[1:] == ["pass^5 is n/a until every task has 5 scored trials."]


def test_tables_and_charts_name_the_same_latency_and_silence_has_none(tmp_path, capsys):
    sample = read_result(CALL)
    waits = sample["latency"] | {"yield": {"mean": 0.5, "p50": 0.5, "p95": 0.5, "count": 2}}
    for agent, seconds, answered in (("quick", 1.5, 1), ("slow", 2.5, 1), ("mute", 7, 0)):
        timed = {"response_latency_mean": seconds, "yield_latency_mean": 0.5, "response_rate": answered}
        add(tmp_path, "P", agent, metrics=sample["metrics"] | timed, latency=waits)
    built = build_report([tmp_path], 5)
    show_report(built.document)
    shown, html = " ".join(capsys.readouterr().out.split()), page(built).decode()
    assert re.search(r"quick 1\.50 s \(\d+\) 0\.50 s \(2\)", shown)
    assert "mute no answer" in shown
    assert re.findall(r"(\w+), at response latency ([\d.]+) s", html) == [("quick", "1.5"), ("slow", "2.5")]
    assert re.findall(r'<th scope="col">([^<]*latency)', html) == ["response latency", "yield latency"]
    assert "7.00 s" not in shown + html


def test_failures_with_caller_trouble_stand_beside_the_pass_rate(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    add(tmp_path, {"plain": "PFF."})
    add(tmp_path, {"odd": "PF"}, caller_counts={"turns": 5, "troubles": 2, "faults": 0})
    built = build_report([tmp_path], 5)
    show_report(built.document)
    shown = capsys.readouterr().out
    assert "1/3" in shown
    assert max(map(len, shown.splitlines())) <= 80
    assert "1 failed call had a turn" in shown
    (row,) = csv.DictReader(spreadsheet(built.document).decode("utf-8-sig").splitlines())
    assert row["troubled_failures"] == "1"
    assert b"troubled failures" in page(built)


def test_an_estimated_cost_is_marked(tmp_path, capsys):
    show_report(document(add(tmp_path, "PP", usage=costing(0.5, unsent_cost_usd=0.125))))
    shown = " ".join(capsys.readouterr().out.split())
    assert ("~$0.50" in shown, "an estimate, $0.25 in all" in shown) == (True, True)


def test_the_pass_rate_of_survivors_is_shown_with_its_range(tmp_path, capsys):
    show_report(document(add(tmp_path, "PEEE PPE.")))
    assert "38-100%" in capsys.readouterr().out
    [row] = cells(tmp_path)
    assert (row["pass_at_1"], row["pass_range.low"], row["pass_range.high"]) == ("1.0", "0.375", "1.0")


def test_a_full_disk_leaves_the_earlier_file(tmp_path, monkeypatch):
    run, sheet = add(tmp_path / "run", "P"), tmp_path / "rows.csv"
    sheet.write_text("earlier")

    def fill_up(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(OSError, match=r"cannot write .*rows\.csv: No space"):
        report([run], 5, sheet, None, as_json=False)
    assert (sheet.read_text(), sorted(tmp_path.iterdir())) == ("earlier", [sheet, run])


@pytest.mark.parametrize(
    ("name", "cause"), [("nowhere", "does not exist"), ("file", "not a folder"), (".", "no calls")]
)
def test_a_bad_run_is_named(tmp_path, name, cause):
    (tmp_path / "file").touch()
    with pytest.raises(BadInput, match=cause):
        document(tmp_path / name)
