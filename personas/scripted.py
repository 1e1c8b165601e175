"""The keyless caller. It pursues the requests in its brief, and says nothing that is not there."""

import copy
import re
from datetime import date, time

from audio.text import values
from audio.text.calendar import write_day, write_time
from packs.schema import Brief, PackSpec, Request
from personas import cues
from personas.cues import Turn
from personas.facts import Fact
from personas.mind import Move

Slot = tuple[date | None, time]

_QUANTITY_NAMES = {"date": "the day", "time": "the time", "money": "the amount"}
_GOODBYE = Move("No, that's everything. Thank you, goodbye.", done=True)


class ScriptedCaller:
    """All of its state is immutable values, so a shallow copy can try a reply out."""

    def __init__(self, brief: Brief, pack: PackSpec) -> None:
        self._brief, self._pack = brief, pack
        self._index = 0
        self._stated = False  # the current request has been made
        self._pressed = False  # and has been raised again, which happens only once
        self._told = ""  # all that the agent has said since it was made
        self._given: tuple[Fact, ...] = ()  # the facts last stated, which a read-back may be about
        self._last = Move()
        self._repeated: Move | None = None
        self._unanswered = ""  # statements that it let pass, which the next question may be about

    def reply(self, heard: str) -> Move:
        turn = Turn.of(f"{self._unanswered}\n{heard}".strip())
        self._told += f"\n{heard}"
        if self._last.done and (not turn.question or turn.says(cues.FAREWELL)):
            return Move(done=True)
        # In order of precedence: each gives a move, or passes.
        readings = (
            self._open, self._correct, self._take_offer, self._choose_slot, self._spell,
            self._give_facts, self._repeat, self._move_on, self._confirm, self._listen,
        )  # fmt: skip
        move = next(filter(None, (reading(turn) for reading in readings)), None) or self._puzzle(turn)
        if move.text:
            self._last = move
        self._unanswered = "" if move.text or turn.says(cues.HOLD_ON) else turn.text
        return move

    def interrupt(self, heard: str) -> Move | None:
        """As soon as the sentences so far call for an answer, or a time that suits has been named."""
        if self._last.done:
            return None
        whole_sentences = re.sub(r"(?<=[.?!]) [^.?!]*$|^[^.?!]*$", "", heard)  # half a number is no mistake
        if whole_sentences and self._has_answer(whole_sentences):
            return self.reply(whole_sentences)
        turn = Turn.of(heard)
        if not self._stated or turn.says(self._request.done_when):
            return None
        # Until the time asked for has come up, it may yet be offered.
        came_up = all(moment in values.times(heard) for _, moment in self._wanted())
        if came_up and turn.says(cues.OFFERING) and (suitable := self._suitable(turn)):
            self._last, self._unanswered = self._accept(*suitable[0]), ""
            return self._last
        return None

    def check_in(self) -> Move:
        if not self._stated:
            self._last = self._state_request()
        return Move(f"Hello? {self._last.text}")

    @property
    def _request(self) -> Request:
        return self._brief.requests[self._index]

    @property
    def _facts(self) -> dict[str, Fact]:
        known = self._brief.facts | self._request.facts
        return {
            name: Fact(name, self._pack.facts[name], text, self._pack.today) for name, text in known.items()
        }

    def _has_answer(self, heard: str) -> bool:
        trial = copy.copy(self)
        move = trial.reply(heard)
        # Before a question, the agent may yet take back or add to what it has said.
        turn = Turn.of(heard)
        too_soon = move.done or trial._index != self._index or turn.says(cues.REPEAT)
        return bool(move.text and not move.puzzled and (turn.question or not too_soon))

    def _open(self, turn: Turn) -> Move | None:
        if self._stated or self._asked_for(turn):
            return None
        return self._state_request()

    def _state_request(self) -> Move:
        self._stated, self._told, self._given = True, "", ()
        return Move(self._request.say)

    def _correct(self, turn: Turn) -> Move | None:
        facts = self._facts.values()
        for fact in sorted(facts, key=lambda fact: fact not in self._given):
            # A date that is not this fact may well be another one.
            rivals = [f for f in facts if f.spec.kind == fact.spec.kind != "digits"] or [fact]
            wrong = any(
                all(rival.is_misquoted(text) for rival in rivals) for text in (turn.text, turn.question)
            )
            if wrong and self._is_about(fact, turn):
                self._given = (fact,)
                spelling = f" {fact.spelled()}" if fact.spec.kind == "name" else ""
                return Move(f"No, that's not right. {fact.stated()}{spelling}")
        return None

    def _is_about(self, fact: Fact, turn: Turn) -> bool:
        if fact.spec.kind == "name":
            return True
        if fact.name in self._request.facts:  # unless the day and time are still open to offers
            return not self._request.suits and turn.asks(cues.CONFIRM)
        echoed = fact in self._given and turn.reads_back and not values.times(turn.text)
        return echoed or turn.says(fact.spec.asked_as)

    def _take_offer(self, turn: Turn) -> Move | None:
        request = self._request
        offered = [name for name, phrases in self._pack.offers.items() if turn.proposes(phrases)]
        if not offered or turn.asks(cues.ANYTHING_ELSE) or self._asked_for(turn) or self._suitable(turn):
            return None
        days = values.dates(turn.text, self._pack.today)
        wrong_day = request.suits and days and not any(request.suits.allows(day) for day in days)
        if any(name in request.accept for name in offered) and not wrong_day:
            return Move("Yes, please do that.")
        return Move(f"No, thank you. {request.otherwise or ''}".strip())

    def _choose_slot(self, turn: Turn) -> Move | None:
        request = self._request
        if not (request.suits and turn.question) or turn.asks(cues.ANYTHING_ELSE):
            return None
        if not all(map(self._is_about_the_slot, self._asked_for(turn))):
            return None
        if suitable := self._suitable(turn):
            return self._accept(*suitable[0])
        offered = values.slots(turn.text, self._pack.today)
        if (offered and not self._names_own_appointment(turn, offered)) or turn.asks(cues.OTHER_DAY):
            return Move(f"No, that won't work. {request.otherwise or request.say}")
        return None

    def _is_about_the_slot(self, fact: str) -> bool:
        return self._pack.facts[fact].kind in ("date", "time") and fact not in self._brief.facts

    def _names_own_appointment(self, turn: Turn, slots: list[Slot]) -> bool:
        own = len(slots) == 1 and str(slots[0][0]) in self._request.facts.values()
        return own and turn.says(cues.EXISTING) and not turn.says(cues.VACANT)

    def _wanted(self) -> list[Slot]:
        return values.slots(self._request.say, self._pack.today)

    def _suitable(self, turn: Turn) -> list[Slot]:
        """The times on offer that suit: the one asked for first, then the earliest."""
        window, today = self._request.suits, self._pack.today
        # A question that names a time is about that time alone.
        offered = values.slots(turn.question, today) or values.slots(turn.affirmed, today)
        day_named = next(reversed(values.dates(turn.text, today)), None)
        slots = [(day or day_named, moment) for day, moment in offered]
        wanted = self._wanted()
        wanted += [(None, moment) for _, moment in wanted]  # an offer may leave out the day
        return sorted(
            (slot for slot in slots if window and window.allows(*slot)),
            key=lambda slot: (slot not in wanted, slot[0] or today, slot[1]),
        )

    def _accept(self, day: date | None, moment: time) -> Move:
        self._given = ()
        return Move(f"Yes, {write_day(day) + ' at ' if day else ''}{write_time(moment)} works for me.")

    def _spell(self, turn: Turn) -> Move | None:
        if not turn.asks(cues.SPELL) or values.spellings(turn.text):
            return None
        asked = self._asked_for(turn)
        facts = [fact for name, fact in self._facts.items() if name in asked]
        self._given = tuple(facts or self._given)
        return Move(" ".join(fact.spelled() for fact in self._given)) if self._given else None

    def _give_facts(self, turn: Turn) -> Move | None:
        asked = self._asked_for(turn)
        if not asked:
            return None
        self._given = tuple(self._facts[name] for name in asked if name in self._facts)
        if self._given:
            return Move(" ".join(fact.stated() for fact in self._given))
        flexible = all(self._pack.facts[name].kind == "time" for name in asked)
        return Move("Any time is fine." if flexible else "Sorry, I don't have that.")

    def _asked_for(self, turn: Turn) -> list[str]:
        """A question that is a read-back names a fact without asking for it."""
        if turn.reads_back:
            return []
        return [name for name, spec in self._pack.facts.items() if turn.asks(spec.asked_as)]

    def _repeat(self, turn: Turn) -> Move | None:
        asks_something_else = turn.asks(cues.CONFIRM) and not turn.asks(cues.REPEAT)
        if not turn.says(cues.REPEAT) or asks_something_else:
            return None
        text, done = self._last.text, self._last.done
        if self._last is self._repeated and not done and self._request.say not in text:
            text += f" {self._request.say}"  # asked twice over, the agent has probably lost the thread
        self._repeated = Move(text, done)
        return self._repeated

    def _move_on(self, turn: Turn) -> Move | None:
        if turn.asks(cues.ANYTHING_ELSE) or turn.says(cues.FAREWELL):
            return self._press() or self._next_request()
        if turn.asks(cues.HOW_CAN_I_HELP):
            return self._state_request()
        if not turn.question and not turn.says(cues.HOLD_ON) and self._seems_done() and not self._missing():
            return self._next_request()
        return None

    def _press(self) -> Move | None:
        if self._pressed or (self._seems_done() and not self._missing()):
            return None
        self._pressed = True
        if not self._seems_done():
            return Move(f"Yes. {self._request.say}")
        return Move(f"Could you tell me {' and '.join(self._missing())}, please?")

    def _seems_done(self) -> bool:
        phrases = self._request.done_when
        return not phrases or values.mentions(Turn.of(self._told).reported, phrases)

    def _missing(self) -> list[str]:
        absent = (
            kind for kind in self._request.expects if not values.find(kind, self._told, self._pack.today)
        )
        return [_QUANTITY_NAMES[kind] for kind in absent]

    def _next_request(self) -> Move:
        if self._index + 1 == len(self._brief.requests):
            return _GOODBYE
        self._index, self._pressed = self._index + 1, False
        return self._state_request()

    def _confirm(self, turn: Turn) -> Move | None:
        checks_a_fact = turn.reads_back and any(
            turn.asks(fact.spec.asked_as) for fact in self._facts.values()
        )
        return Move("Yes, that's right.") if checks_a_fact or turn.asks(cues.CONFIRM) else None

    def _listen(self, turn: Turn) -> Move | None:
        """A statement needs no answer. If nothing follows it, the caller will check in."""
        return None if turn.question else Move()

    def _puzzle(self, turn: Turn) -> Move:
        return Move(f"Sorry, I'm not sure about that. {self._request.say}", puzzled=True)
