"""Whole calls on the real Piper and Whisper, each in a process of its own."""

import json

import pytest

from audio.models.dialogue import load_dialogue_model
from audio.models.files import cache_root
from engine.simulation.models import load_models
from tests.helpers import plan_for, tickline

pytestmark = pytest.mark.models


def test_a_call_repeats_bit_for_bit_offline_with_and_without_the_cache(tmp_path):
    load_models(plan_for())
    load_dialogue_model()
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache/models").symlink_to(cache_root() / "models")  # but no speech from earlier tests
    offline = {"TICKLINE_CACHE": tmp_path / "cache", "HF_HUB_OFFLINE": 1, "HF_HUB_CACHE": tmp_path / "none"}

    def call(name, *options):
        done = tickline(
            "simulate", "--task", "price-question", "--out", name, *options, cwd=tmp_path, **offline
        )
        assert done.returncode == 0, done.stderr
        return [(tmp_path / name / file).read_bytes() for file in ("ticks.jsonl", "call.wav")]

    uncached = call("uncached", "--seed", 7, "--no-cache")
    assert not {"speech", "transcripts"} & {path.name for path in (tmp_path / "cache").iterdir()}
    assert call("cold", "--seed", 7) == call("warm", "--seed", 7) == uncached
    opening = call("other", "--seed", 8, "--set", "limits.call_s=9")[1][100:]  # past the WAV header
    assert opening not in uncached[1]


def test_rules_books_an_appointment_by_ear(tmp_path):
    done = tickline("simulate", "--condition", "clean", "--tick-ms", 200, "--json", cwd=tmp_path)
    outcome = json.loads(done.stdout)
    assert outcome["passed"]
    assert any(line["heard"] not in (None, line["text"]) for line in outcome["transcript"])
