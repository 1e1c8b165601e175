"""Whole calls in which a model played the agent. One replays only while the caller says the same words."""

import pytest

from tests.batches import json_of
from tests.helpers import SAMPLES

CALLS = sorted((SAMPLES / "played/calls").iterdir())


@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.name)
def test_a_good_agent_passes_with_no_caller_trouble(call, tmp_path, monkeypatch):
    monkeypatch.chdir(SAMPLES / "played")
    pack = ("--pack", "wine-club") * call.name.startswith("wine-club")
    status, result = json_of("simulate", "--replay", call, *pack, "--out", tmp_path / "call")
    assert (status, result["passed"], result["caller_troubles"]) == (0, True, [])
