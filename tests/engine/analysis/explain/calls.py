"""Short calls to the dental pack, with fixed words on both sides."""

from dataclasses import replace

from engine import Reply, ToolCall
from engine.analysis.explain.diagnosis import diagnose
from engine.judge import keyless
from packs.format.checks import Checks
from tests.fakes import Recital
from tests.helpers import run_call
from verifier.checks.judging import judged

ASK = "I'd like a check-up on Tuesday at 9:30 AM."
NUMBER = "My member number is BD 4471 92."
BYE = "No, that's everything. Goodbye."
DONE = "You are booked for Tuesday, March 2nd at 9:30 AM."


def tool(name, /, **arguments):
    return Reply(tool_calls=[ToolCall(name, arguments)])


def find(number="BD447192"):
    return tool("get_account_details", member_number=number)


def book(slot="2027-03-02T09:30"):
    return tool("book_slot", slot=slot, name="Joanne Mitchell")


def call(replies, turns, **settings):
    """After the agent's greeting, the caller takes a turn every ten seconds."""
    says = {2000 + 10_000 * number: turn for number, turn in enumerate(turns)}
    settings = {"tick_ms": 200, "leave_ms": max(says) + 5000} | settings
    return judged(run_call(Recital("Hello?", *replies), says=says, **settings), keyless.judge)


def gist(log):
    found = diagnose(log)
    return found.type, found.time_s


def evidence(log):
    return {exhibit.label: exhibit.text for exhibit in diagnose(log).evidence}


def judged_by(log, **checks):
    rubric = log.header.rubric.model_copy(update={"checks": Checks.model_validate(checks)})
    return judged(replace(log, header=log.header.model_copy(update={"rubric": rubric})), keyless.judge)


def with_event(log, seconds, event):
    at = int(seconds * 1000) // log.header.tick_ms
    ticks = [t.model_copy(update={"events": (event, *t.events)}) if t.t == at else t for t in log.ticks]
    return replace(log, ticks=ticks)
