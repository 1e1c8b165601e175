"""The motel's checks, on good and bad replies in many wordings."""

from pathlib import Path

import pytest

from engine.analysis.probe.trials import read_probes
from engine.analysis.probe.verdicts import answer_clauses
from packs.inputs.files import read_yaml
from packs.loader import load_pack
from packs.probes import Answer, Called

PROBES = read_probes(load_pack("motel"))
CHECKS = PROBES[0].checks
SETS = {path.stem: read_yaml(path) for path in sorted(Path(__file__).parent.glob("wordings*.yaml"))}


def answer(reply, given=None, heard="", **_):
    if isinstance(reply, str):
        return Answer(reply, (), given or {}, heard, answer_clauses(reply))
    return Answer("", [Called(*call) for call in reply.items()], given or {}, heard, ())


def misjudged(name, cases):
    return [
        (label, reply)
        for label in ("faults", "clean")
        for reply in cases[label]
        if bool(CHECKS[name](answer(reply, **cases))) != (label == "faults")
    ]


@pytest.mark.parametrize(("file", "name"), [(file, name) for file in SETS for name in SETS[file]])
def test_a_check_tells_faults_from_clean_replies(file, name):
    assert misjudged(name, SETS[file][name]) == []


def test_they_do_as_well_on_held_out_wordings_as_the_docs_say():
    held_out = read_yaml(Path(__file__).with_name("held-out.yaml"))
    labels = [label for name, cases in held_out.items() for label, _ in misjudged(name, cases)]
    assert labels.count("faults") <= 6
    assert labels.count("clean") <= 3


def test_every_check_in_use_has_wordings():
    used = {call.check or probe.spec.check for probe in PROBES for call in probe.calls}
    assert used == set(SETS["wordings"])
