"""What earlier releases stored still opens whole."""

import json
import shutil

from engine.config import load_settings
from packs.loader import load_pack
from packs.world import expected_change
from personas.persona import load_persona
from tests.helpers import SAMPLES, tickline
from verifier.reader import read_log
from verifier.result import result

V1 = SAMPLES / "v1"


def test_a_version_1_log_opens_whole_and_keeps_its_result():
    log = read_log(V1 / "call/ticks.jsonl")
    stored = [json.loads(line) for line in (V1 / "call/ticks.jsonl").read_text("utf-8").splitlines()]
    assert [json.loads(record.line()) for record in (log.header, *log.ticks, log.closing)] == stored
    then, now = json.loads((V1 / "call/result.json").read_bytes()), result(log)
    assert then.keys() <= now.keys()
    assert all(then[key] == now[key] for key in ("passed", "checks", "transcript", "tool_calls"))


def test_a_version_1_run_resumes(tmp_path):
    shutil.copytree(V1, tmp_path, dirs_exist_ok=True)
    options = "--pack pack --agent idle --condition text --persona persona.yaml --tick-ms 200"
    done = tickline("batch", *options.split(), "--set", "limits.dead_air_s=2", "--out", "run", cwd=tmp_path)
    assert done.returncode == 0
    assert "1 of 1 calls are already in run" in done.stderr


def test_a_version_1_pack_loads():
    pack = load_pack(str(V1 / "pack"))
    assert expected_change(pack, pack.task(None))["orders"].added == (
        {"id": 1, "serial": "02134", "watts": 40},
    )


def test_a_version_1_persona_and_config_load():
    assert load_persona(str(V1 / "persona.yaml")).interrupt_chance == 0.8
    settings = load_settings(V1 / "config.yaml", [], {})
    assert (settings.line.snr_db, settings.endpoint.silence_ms, settings.tts.cache) == (10, 800, False)
