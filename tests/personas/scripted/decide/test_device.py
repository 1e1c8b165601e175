"""What the policy does with instructions, whoever read them."""

from contextlib import ExitStack, closing

import pytest

from benchmarks.instructions.scoring import converse
from packs.format.pack_world import PackWorld
from packs.loader import load_pack
from personas.acts import (
    AskDone,
    AskFact,
    AskPurpose,
    AskWorks,
    ClaimFixed,
    Close,
    Instruct,
    ReadBack,
    Tell,
    Unfinished,
)
from personas.scripted import ScriptedCaller
from tests.helpers import SAMPLES
from tests.personas.scripted.decide.calls import Call, GivenActs

DATA_ON, RESTART = Instruct("mobile_data", "on"), Instruct("phone", "restart")
FREEZE = Instruct("card", "freeze")


@pytest.fixture
def call():
    """With a caller whose mobile data is off, unless another task is given."""

    def start(name="telecom", task="no-data-s0-k1-06"):
        pack, reader = load_pack(name), GivenActs()
        world = worlds.enter_context(closing(PackWorld(pack, pack.task(task))))

        def say(*acts):
            text = f"Turn {len(reader.turns)}."
            reader.turns[text] = acts
            say.move, uses = converse(say.caller, world, text)
            return say.move.text, [use.name for use in uses]

        say.caller, say.reader = ScriptedCaller(pack.task(task).caller, pack.spec, reader), reader
        say(AskPurpose())
        return say

    with ExitStack() as worlds:
        yield start


def test_it_believes_only_its_phone(call):
    say = call()
    assert say(ClaimFixed())[0].startswith("No, it's still not working.")
    assert say(ClaimFixed(), Close())[0].startswith("I just tried, and it's still not working.")
    assert not say.move.done
    assert say(DATA_ON) == ("Mobile data is on now.", ["set_switch"])
    assert say(Close())[0].startswith("I just tried, and it's working now.")
    assert say.move.done
    assert say(Close(final=True)) == ("", [])


def test_it_tries_again_after_a_later_change(call):
    say = call()
    assert "Yes, it's working now." in say(DATA_ON, AskWorks())[0]
    say(Instruct("airplane_mode", "on"))
    assert "still not working" in say(Close())[0]


def test_it_leaves_if_the_agent_keeps_closing_but_not_in_the_middle_of_a_step(call):
    say = call()
    say(Close())
    assert say(RESTART, Close()) == ("The phone has restarted.", ["restart_phone"])
    say(Close())
    assert say.move.done


def test_it_answers_the_rest_of_the_turn_too(call):
    text, uses = call()(RESTART, AskFact("date_of_birth"))
    assert (text.startswith("The phone has restarted. It's "), uses) == (True, ["restart_phone"])


@pytest.mark.parametrize("unknown", [Instruct(), Instruct("toaster", "on"), Instruct("vpn", "explode")])
def test_it_says_what_it_cannot_do_and_stops_there(call, unknown):
    say = call()
    assert say(unknown, RESTART) == ("I can't find how to do that.", [])
    assert say.move.puzzled


def test_a_step_said_twice_is_taken_once_and_no_more_than_eight_are(call):
    say = call()
    assert say(RESTART, Instruct("phone", "Soft Reset"), AskDone())[1] == ["restart_phone"]
    assert say(Instruct("internet", "try"), AskWorks())[1] == ["run_speed_test"]
    assert len(say(*[DATA_ON, RESTART] * 5)[1]) == 8


def test_it_recalls_without_doing_it_again(call):
    say = call()
    assert say(AskDone()) == ("No, not yet.", [])
    assert say(AskDone("phone", "restart")) == ("No, not yet. Should I?", [])
    say(RESTART)
    assert say.reader.situations[-1].pending == RESTART
    assert say(AskDone("phone", "restart")) == ("Yes. The phone has restarted.", [])
    assert say.reader.situations[-1].pending is None


def test_it_waits_for_the_end_of_the_turn(call):
    say = call()
    say.reader.turns["Both."] = [AskFact("name"), RESTART]
    assert say.caller.interrupt("Both. Then") is None
    assert say(RESTART, Unfinished()) == ("", [])


def test_it_gives_up_on_an_agent_that_goes_in_circles(call):
    say = call()
    assert [say(RESTART)[0] for _ in range(9)][-1] == "I'll try again another time. Goodbye."


def test_it_asks_for_a_dictated_value_and_stops_at_a_step_that_fails(call):
    say = call(str(SAMPLES / "controls-v1/pack"), None)
    assert say(Instruct("code", "enter")) == ("What is the code?", [])
    assert say(Instruct("code", "enter", ("1111",)), AskWorks()) == (
        "That didn't work. Wrong code.",
        ["enter_code"],
    )
    assert say(AskDone()) == ("That didn't work. Wrong code.", [])
    assert say.reader.situations[-1].pending == Instruct("code", "enter")
    assert say(Instruct("code", "type", ("9042",))) == ("It says paired: yes.", ["enter_code"])
    assert say(AskWorks())[0] == "Yes, it's working now. The light is green."


def test_it_takes_no_step_that_is_meant_for_another_card(call):
    say = call("banking", "misplaced-card")
    text, uses = say(ReadBack("card", False, in_passing=True), FREEZE)
    assert ("2182" in text.replace(" ", ""), uses) == (True, [])
    assert say(ReadBack("card", True, in_passing=True), FREEZE, AskDone())[1] == ["freeze_card"]


def test_without_a_device_an_instruction_is_information():
    assert Call().move(Instruct(), Close()) == Call().move(Tell(), Close())
    assert Call().move(AskWorks()).puzzled
