"""What earlier releases stored still opens whole."""

import json
import shutil

import pytest

from engine.analysis.soundness.check import check_pack
from engine.llm.recording import read_recording
from engine.settings.loading import load_settings
from engine.store.manifest import read_manifest
from engine.store.migration import current_settings
from packs.format.solution import expected_change
from packs.inputs.errors import BadInput
from packs.loader import load_pack
from personas.persona import load_persona
from tests.as_json import result
from tests.batches import json_of, stamps, status_of
from tests.helpers import SAMPLES
from verifier.log.reader import read_log

V1 = SAMPLES / "v1"
V6_CALL = "run-v3/openai-desk/text/price-question/trial-0"


@pytest.mark.parametrize(
    "version", ["v1/call", "v2/call", "v3/call", "v4/call", "documents-v5/call", V6_CALL]
)
def test_a_log_opens_whole_and_keeps_its_result(version):
    call = SAMPLES / version
    log = read_log(call / "ticks.jsonl")
    stored = [json.loads(line) for line in (call / "ticks.jsonl").read_text("utf-8").splitlines()]
    assert [json.loads(record.line()) for record in (log.header, *log.ticks, log.closing)] == stored
    then, now = json.loads((call / "result.json").read_bytes()), result(log)
    assert then.keys() <= now.keys()
    assert all(then[key] == now[key] for key in ("passed", "checks", "transcript", "tool_calls"))
    assert all(then.get(key) == now.get(key) for key in ("imported", "documents"))


@pytest.mark.parametrize("stored", ["kept", "deleted", "damaged"])
def test_a_log_with_no_findings_takes_them_from_its_result_or_is_unsure(tmp_path, stored):
    call = shutil.copytree(SAMPLES / "claims-v3", tmp_path / "call")
    then = json.loads((call / "result.json").read_bytes())
    failed = [check["name"] for check in then["checks"] if not check["passed"]]
    assert failed == ["unsaid:phrase", "claims"]
    if stored == "deleted":
        (call / "result.json").unlink()
    elif stored == "damaged":
        (call / "result.json").write_text('{"checks": [1]}')
    (now,) = json_of("score", call)[1]["calls"]
    if stored == "kept":
        assert [check["passed"] for check in now["checks"]] == [check["passed"] for check in then["checks"]]
        assert "Your repair is booked" in json_of("explain", call)[1]["evidence"][0]["text"]
    else:
        assert [check["name"] for check in now["checks"] if check.get("unsure")] == failed


def test_a_version_1_recording_opens_whole_and_its_settings_load():
    call = SAMPLES / "v3/call"
    recording = read_recording(call)
    stored = [json.loads(line) for line in (call / "replies.jsonl").read_text("utf-8").splitlines()]
    assert [json.loads(record.line()) for record in (recording.header, *recording.exchanges)] == stored
    assert load_settings(None, [], {}, current_settings(recording.header.settings)).llm.input_price == 2


def test_a_pack_with_spoken_solutions_stays_sound():
    assert [finding.problems for finding in check_pack(str(SAMPLES / "v3/pack"))] == [[]] * 3


@pytest.mark.parametrize(("sample", "calls", "missing"), [("v1/run", 1, 0), ("run-v2", 3, 1)])
def test_an_older_run_opens_whole_but_takes_no_more_calls(tmp_path, sample, calls, missing):
    run = shutil.copytree(SAMPLES / sample, tmp_path / "run")
    _, scored = json_of("score", run)
    assert (scored["scored"], scored["missing"]) == (calls, missing)
    before = stamps(run), (run / "run.json").read_bytes()
    with pytest.raises(BadInput, match="holds calls of an earlier release"):
        status_of("batch", "--pack", V1 / "pack", "--agent", "idle", "--condition", "text", "--out", run)
    assert (stamps(run), (run / "run.json").read_bytes()) == before


@pytest.mark.parametrize("sample", ["run-v2", "run-v3"])
def test_a_runs_list_of_calls_opens_whole(sample):
    stored = json.loads((SAMPLES / sample / "run.json").read_bytes())["calls"]
    assert [slot.model_dump(exclude_defaults=True) for slot in read_manifest(SAMPLES / sample)] == stored


def test_a_version_1_pack_loads():
    pack = load_pack(str(V1 / "pack"))
    assert expected_change(pack, pack.task(None))["orders"].added == (
        {"id": 1, "serial": "02134", "watts": 40},
    )


def test_a_version_1_persona_and_config_load():
    assert load_persona(str(V1 / "persona.yaml")).interrupt_chance == 0.8
    settings = load_settings(V1 / "config.yaml", [], {})
    assert (settings.line.snr_db, settings.endpoint.silence_ms, settings.tts.cache) == (10, 800, False)
