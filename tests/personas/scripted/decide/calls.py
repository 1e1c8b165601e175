"""A caller whose reader is told the acts, so that the policy is tested alone."""

from datetime import date, time

from packs.format.schema import Brief, FactSpec
from packs.loader import load_pack
from personas.acts import AskPurpose, Slot
from personas.scripted import ScriptedCaller
from tests.helpers import SAMPLES

BISTRO = load_pack(str(SAMPLES / "briefs-v1/pack")).spec
MORE_FACTS = {
    "zip": "digits", "card": "digits", "opened": "yes_no", "story": "text", "stylist": "name",
    "old_day": "date", "pickup_day": "date", "return_day": "date",
    "pickup_time": "time", "return_time": "time",
}  # fmt: skip
REMARK = {"pharmacy": FactSpec(kind="text", answer="{}")}
PACK = BISTRO.model_copy(
    update={"facts": BISTRO.facts | {name: FactSpec(kind=kind) for name, kind in MORE_FACTS.items()} | REMARK}
)
TOM = {
    "name": "Tom Baker", "phone": "303 555 0164", "party_size": "4", "day": "2027-03-05", "time": "19:00",
    "seating": "patio", "allergy": "peanuts", "high_chair": "no", "zip": "97205", "card": "4821",
}  # fmt: skip
SAY = "I'd like to book a table."


def slot(day=None, at=None, **more):
    """On that day of March 2027."""
    return Slot(day and date(2027, 3, day), at and time.fromisoformat(at), **more)


class GivenActs:
    """Reads each of the turns that it holds as its acts, also where several are run together."""

    def __init__(self, turns=()):
        self.turns, self.situations = dict(turns), []

    def read(self, turn, situation):
        self.situations.append(situation)
        found = sorted((turn.index(text), text) for text in self.turns if text in turn)
        return [act for _, text in found for act in self.turns[text]]


class Call:
    def __init__(
        self, facts=TOM, *, later=(), seed=None, opens=True, withholds=(), misstates=None, **request
    ):
        requests = [{"say": SAY} | request, *later]
        brief = {"facts": facts, "requests": requests, "withholds": withholds, "misstates": misstates}
        self.reader = GivenActs()
        self.caller = ScriptedCaller(Brief.model_validate(brief), PACK, self.reader, seed)
        if opens:
            self.move(AskPurpose())

    def move(self, *acts):
        text = f"Turn {len(self.reader.turns)}."
        self.reader.turns[text] = acts
        return self.caller.reply(text)

    def says(self, *acts):
        return self.move(*acts).text
