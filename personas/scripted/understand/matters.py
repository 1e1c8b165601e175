"""Which request or offer an agent proposes, reports or refuses."""

import re
from dataclasses import dataclass

from audio.models.dialogue import Segment
from audio.text import dictation, values
from audio.text.mentions import has_phrase
from packs.format.kinds import Quantity
from personas.acts import Act, Confirm, Done, Offer, Proceed, Refuse, Situation, Slot, Tell, Unclear
from personas.scripted.understand.links import Link, Linker

_CURRENT, _NAMED = 2, 8  # the odds on the request at hand, and on an offer that is named as the pack has it
_SURE, _SURE_OF_SENSE = 0.6, 0.75
_FAILURE = re.compile(
    r"(?i)\b(?:fail|error|wrong|unsuccess|problem|glitch)|(?:was|did|could)(?:n't| not)\b|\bwas unable"
)
_NO_CHARGE = re.compile(r"(?i)\b(?:free|complimentary|no (?:\w+ )?(?:charge|cost|fee)|nothing to pay)\b")


@dataclass(frozen=True)
class MatterReader:
    linker: Linker[int | str]
    situation: Situation

    def proposal(self, segment: Segment, is_offer: bool) -> Act:
        """Of a segment that offers or asks leave."""
        link = self._link(segment)
        if isinstance(link.best, str) or (link.best is None and is_offer):
            return Offer(link.best)
        if link.best is None:
            return Proceed(as_requested=None)
        agrees = self.linker.agrees(segment, link.best, _SURE_OF_SENSE)
        return Unclear() if agrees is None else Proceed(as_requested=agrees)

    def confirmation(self, segments: list[Segment]) -> Confirm:
        return Confirm(as_requested=not any(map(self._names_another_action, segments)))

    def report(self, segment: Segment) -> Done:
        link, promised = self._link(segment), segment.act == "will"
        if isinstance(link.best, int) and self.linker.agrees(segment, link.best, _SURE_OF_SENSE) is not False:
            return Done(link.best, promised=promised or link.chance < _SURE)
        offer = link.best if isinstance(link.best, str) else None
        return Done(self.situation.current if self.settles(segment) else None, offer, promised)

    def refusal(self, segment: Segment, slots: tuple[Slot, ...]) -> Refuse:
        best, failed = self._link(segment).best, bool(_FAILURE.search(segment.text))
        settled = self.situation.current if self.settles(segment) and not slots else None
        return Refuse(best if isinstance(best, int) else settled, slots, failed)

    def information(self, segment: Segment) -> Tell:
        best = self._link(segment).best
        return Tell(quantities(segment, self.situation), best if isinstance(best, int) else None)

    def settles(self, segment: Segment) -> bool:
        """Whether it has one of the phrases by which the brief takes the request to be done."""
        return has_phrase(segment.text, self.situation.requests[self.situation.current].done_when)

    def _names_another_action(self, segment: Segment) -> bool:
        link = self._link(segment)
        if not isinstance(link.best, int) or link.chance < _SURE:
            return False
        return self.linker.agrees(segment, link.best, 0.9) is False

    def _link(self, segment: Segment) -> Link[int | str]:
        offers = self.situation.pack.offers
        priors: dict[int | str, float] = {
            name: _NAMED for name in offers if has_phrase(segment.text, offers[name])
        }
        return self.linker.link(segment, priors | {self.situation.current: _CURRENT})


def quantities(segment: Segment, situation: Situation) -> tuple[Quantity, ...]:
    text = dictation.with_clock_times(segment.text)
    found: dict[Quantity, object] = {
        "date": values.dates(text, situation.pack.today),
        "time": values.times(text),
        "money": values.amounts(segment.text) or _NO_CHARGE.search(segment.text),
    }
    return tuple(kind for kind, given in found.items() if given)
