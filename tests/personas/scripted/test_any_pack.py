"""The scripted caller on a pack that it was not developed on."""

import pytest

from packs.format.schema import Brief, PackSpec
from packs.loader import load_pack
from personas.scripted import ScriptedCaller
from tests.helpers import SAMPLES

SHOP = PackSpec.model_validate(
    {
        "version": 1,
        "name": "shop",
        "description": "The help line of Corner Kettles.",
        "today": "2027-03-01",
        "agents": {"desk": {"prompt": ["desk.md"]}},
        "facts": {
            "name": {"kind": "name", "asked_as": ["name"], "answer": "I'm {}."},
            "email": {"kind": "email", "asked_as": ["email"]},
            "order": {"kind": "code", "asked_as": ["order number"]},
            "address": {"kind": "address", "asked_as": ["address"]},
            "zip": {"kind": "digits", "asked_as": ["ZIP"]},
            "paid": {"kind": "money", "asked_as": ["amount", "you pay", "you paid"]},
        },
        "offers": {"refund": ["refund", "money back"], "voucher": ["voucher", "store credit"]},
    }
)
BRIEF = Brief.model_validate(
    {
        "facts": {
            "name": "Ida Brandt",
            "email": "ida.b7@mail.example",
            "order": "KT-48R27",
            "address": "418 Alder Street, Salem",
            "zip": "02134",
            "paid": "39.50",
        },
        "requests": [{"say": "My kettle leaks.", "accept": ["refund"], "done_when": ["refunded"]}],
    }
)
RIGHT, WRONG = "Yes, that's right.", "No, that's not right."


def answer(*turns, brief=BRIEF, pack=SHOP):
    customer = ScriptedCaller(brief, pack)
    return [customer.reply(turn) for turn in ("How can I help?", *turns)][-1].text


@pytest.mark.parametrize(
    ("agent", "expected"),
    [
        ("Who do I have the pleasure of speaking with?", "I'm Ida Brandt."),
        ("What's your email address?", "It's ida.b7@mail.example."),
        ("Could you spell your email?", "I-D-A, dot, B-7, at, M-A-I-L, dot, E-X-A-M-P-L-E."),
        ("Where should we ship the box?", "It's 418 Alder Street, Salem."),
        ("I'll need the order number and your postal code.", "It's KT-48R27. It's 02134."),
        ("Which purchase is this about? It's on your receipt.", "It's KT-48R27."),
        ("What's your date of birth?", "Sorry, I don't have that."),
        ("That's ida dot b seven at mail dot example?", RIGHT),
        ("That's ida dot d seven at mail dot example?", WRONG),
        ("I have aida.b7@mail.example. Correct?", WRONG),
        ("Kilo Tango four eight Romeo two seven, yes?", RIGHT),
        ("Order KT-48B27, is that right?", WRONG),
        ("Is that four eighteen Alder St?", RIGHT),
        ("I need:\n1. **Order number**\n2. **ZIP**", "It's KT-48R27. It's 02134."),
        ("What's your ZIP, and the last four digits of your card?", "It's 02134. I don't have the rest."),
        ("Is that oh two, um, one three four?", RIGHT),
        ("Their ZIP is 02199. What is your name?", "I'm Ida Brandt."),
        ("Is that 480 Alder Street?", WRONG),
        ("Is that 418 Elder Street?", WRONG),
        ("And the ZIP is oh two one three four?", RIGHT),
        ("And the ZIP is 02143?", WRONG),
        ("So the amount was $35.90?", WRONG),
        ("Would you like store credit?", "No, thank you."),
        ("Would you prefer store credit or your money back?", "Yes, the refund, please."),
        ("May I put you through to our returns desk?", "Yes, please do that."),
        ("Hi, this is Sam in returns. What can I do for you?", "My kettle leaks."),
        ("I've sent the money back to your card. Anything else?", "No, that's everything."),
    ],
)
def test_it_follows_another_line_of_business(agent, expected):
    assert answer(agent).startswith(expected)


def test_a_pack_with_one_phrase_for_a_fact_gains_other_wordings():
    lamps = load_pack(str(SAMPLES / "v1/pack"))
    said = answer("What's the serial printed on the base?", brief=lamps.task(None).caller, pack=lamps.spec)
    assert said == "The serial number is 02134."
