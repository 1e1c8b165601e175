import shutil

import pytest

from packs.format.solution import Blanks
from packs.inputs.errors import BadInput
from packs.loader import load_pack
from personas.inventions import inventions
from personas.persona import load_persona
from personas.role import role_prompt
from tests.helpers import SAMPLES, edit

FOLDER = SAMPLES / "briefs-v1/pack"
BISTRO = load_pack(str(FOLDER))
TASK = BISTRO.task("second-thoughts")


def test_an_offer_may_be_one_phrase_or_only_a_name():
    assert BISTRO.spec.offers == {"waitlist": ("a place on the waiting list",), "newsletter": ()}


def test_a_solution_gets_the_callers_last_word():
    assert Blanks(TASK).text("<party_size>, <phone>") == "6, 303 555 0164"
    assert Blanks(BISTRO.task(None)).text("<party_size>, <high_chair>") == "4, no"


def test_a_model_is_told_what_to_change_misstate_and_withhold():
    prompt = role_prompt(TASK.caller, BISTRO.spec, load_persona("calm-midwest"))
    assert "- party size (how many people are coming): 4\n" in prompt
    assert "make the party size 6." in prompt
    assert "first give your phone as 303 555 0146" in prompt
    assert "You will not give your email" in prompt
    assert "tom@example.com" not in prompt


def test_a_misstated_value_is_no_invention():
    said = "It's 303 555 0146. No, it's 720 555 0199."
    assert inventions(TASK.caller, BISTRO.spec, said, "") == ["7205550199"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("party_size: 4", "party_size: four people", "party_size: 'four people' is not a number"),
        ("party_size: 4", "party_size: 1.500", "may be 1500 or 1.5"),
        ("high_chair: yes", "high_chair: maybe", "high_chair: 'maybe' is not yes or no"),
        ("withholds: [email]", "withholds: [emial]", "withholds.*Did you mean 'email'"),
        ("withholds: [email]", "withholds: phone", "misstates: phone is also under withholds"),
        ("{party_size: 6}", "{party_size: 4.0}", "changes: party_size needs a different value"),
        ("{party_size: 6}", "{party_size: six}", "'six' is not a number"),
        ("{party_size: 6}", "{party: 6}", "unknown fact"),
        ("phone: 303 555 0164, ", "", "misstates: phone needs a different value"),
    ],
)
def test_a_brief_that_cannot_be_played_is_refused(tmp_path, old, new, cause):
    shutil.copytree(FOLDER, tmp_path / "pack")
    edit(tmp_path / "pack/tasks/tables.yaml", old, new)
    with pytest.raises(BadInput, match=cause):
        load_pack(str(tmp_path / "pack"))
