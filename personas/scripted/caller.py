"""Joins a reader to the policy. The agent's words stop here, and only its acts go on."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from audio.text import values
from packs.format.schema import Brief, PackSpec
from personas import acts
from personas.acts import Act, Reader, Situation
from personas.caller_policy import Move, UseTool
from personas.scripted.decide import device, respond
from personas.scripted.decide.state import State, Turn
from personas.scripted.decide.wording import Wording
from personas.scripted.understand.reader import RulesReader

MAX_CHARS = 3000  # of a longer turn only the end is taken in, as it would be by a person
_TURNS_KEPT = 2


class ScriptedCaller:
    def __init__(
        self,
        brief: Brief,
        pack: PackSpec,
        reader: Reader | None = None,
        seed: int | None = None,
        by_ear: bool = False,
    ) -> None:
        """`seed` varies its wording. `by_ear` is for a caller that hears transcripts."""
        self._state, self._by_ear = State(brief, pack, Wording(seed)), by_ear
        self._reader = reader or RulesReader()
        self._unanswered = ""  # statements left unanswered, which the next question may be about
        self._is_cut_off = False  # they stop in the middle of a sentence
        self._earlier: tuple[str, ...] = ()

    def reply(self, heard: str) -> Move | UseTool:
        text = self._with_unanswered(heard)
        return device.carry_out(self._state, self._read(text), partial(self._respond, text))

    def interrupt(self, heard: str) -> Move | None:
        """As soon as the sentences so far call for an answer, or a time that suits has been named.

        It hears out whatever is said about its device.
        """
        if self._state.last.done:
            return None
        heard = heard[-MAX_CHARS:]
        ends = [end.end() for end in re.finditer(r"[.?!](?= |$)", heard)]
        if ends:  # half a number is no mistake
            text = self._with_unanswered(heard[: ends[-1]])
            if device.concerns_device(self._state, found := self._read(text)):
                return None
            if respond.would_cut_in(self._state, found):
                return self._respond(text, found)
        if not (said_in_full := values.times(heard)):  # "9" may yet turn out to be 9:30
            return None
        found = [
            replace(act, slots=tuple(slot for slot in act.slots if slot.time in said_in_full))
            if isinstance(act, acts.Offer)
            else act
            for act in self._read(self._with_unanswered(f"{heard.rstrip(' ,.')}."))
            if isinstance(act, acts.Offer | acts.Refuse)
        ]
        return self._respond(heard, found) if respond.would_take_slot(self._state, found) else None

    def check_in(self) -> Move | UseTool:
        if self._is_cut_off:  # the agent was not cut off after all, but left out a full stop
            self._unanswered += "."
            if isinstance(move := self.reply(""), UseTool) or move.text:
                return move
        return respond.check_in(self._state)

    def _with_unanswered(self, heard: str) -> str:
        return f"{self._unanswered} {heard}".strip()[-MAX_CHARS:]

    def _respond(self, text: str, found: Sequence[Act], report: str = "", puzzled: bool = False) -> Move:
        move, turn = respond.respond(self._state, found, report), Turn(found)
        self._unanswered = "" if move.text or move.done or turn.has(acts.Hold) else text
        self._is_cut_off = bool(self._unanswered) and turn.has(acts.Unfinished)
        if not self._unanswered:
            self._earlier = (*self._earlier, text)[-_TURNS_KEPT:]
        return replace(move, puzzled=move.puzzled or puzzled)

    def _read(self, text: str) -> Sequence[Act]:
        state = self._state
        given = tuple(dict.fromkeys(ask.fact for ask in state.last.given if ask.fact))
        situation = Situation(
            state.pack,
            state.brief.requests,
            state.current,
            state.facts,
            given,
            state.last.move.text,
            self._by_ear,
            self._earlier,
            state.pending,
        )
        return self._reader.read(text[-MAX_CHARS:], situation) if text.strip() else ()
