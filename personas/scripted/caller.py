"""What the caller says. It pursues the requests in its brief, and says nothing that is not there."""

import copy
import re
from dataclasses import dataclass, replace

from packs.schema import Brief, PackSpec, Request
from personas.encoder import load_encoder
from personas.facts import Fact
from personas.mind import Move
from personas.scripted import answers, offers
from personas.scripted.answers import Asking
from personas.scripted.asks import Want
from personas.scripted.booking import Booking, Plan
from personas.scripted.clauses import MAX_CHARS, unfinished
from personas.scripted.meaning import Meanings, bare
from personas.scripted.progress import Progress
from personas.scripted.readback import Checker
from personas.scripted.reading import Reader
from personas.scripted.turn import Turn

_GOODBYE = Move("No, that's everything. Thank you, goodbye.", done=True)
_GIVING_UP = Move("I'll try again another time. Goodbye.", done=True)
_RIGHT, _WRONG = "Yes, that's right.", "No, that's not right."
_SMALL_TALK = {"wait": "Sure, I'll wait.", "chat": "Fine, thank you.", "presence": "Yes, I'm here."}
# It drops a request that is going nowhere.
_MAX_SAME_REPLIES = 8
_MAX_TURNS = 60


@dataclass(frozen=True)
class _Heard:
    turn: Turn
    asking: Asking
    wants: list[Want]
    booking: Booking


class ScriptedCaller:
    """All of its state is immutable values, so a shallow copy can try a reply out."""

    def __init__(self, brief: Brief, pack: PackSpec, by_ear: bool = False) -> None:
        """`by_ear` is for a caller that hears transcripts, in which a name's spelling is a guess."""
        self._brief, self._pack, self._by_ear = brief, pack, by_ear
        self._meanings = Meanings(pack, load_encoder())
        self._index = 0
        self._progress = Progress(brief.requests[0])
        self._given: tuple[Want, ...] = ()  # the facts last stated, which a read-back may be about
        self._last = Move()
        self._times_said = 0
        self._repeated: Move | None = None
        self._unanswered = ""  # statements that it let pass, which the next question may be about

    def reply(self, heard: str) -> Move:
        now = self._hear(f"{self._unanswered}\n{heard}".strip()[-MAX_CHARS:])
        turn = now.turn
        if self._last.done and (not turn.questions or turn.does("farewell")):
            return Move(done=True)
        # In order of precedence: each gives a move, or passes.
        policies = (
            self._correct, self._open, self._take_offer, self._choose_slot, self._give_facts,
            self._repeat, self._move_on, self._agree, self._make_small_talk, self._listen,
        )  # fmt: skip
        move = next(filter(None, (policy(now) for policy in policies)), None) or self._puzzle()
        move = self._unless_stuck(move)
        if move.text:
            self._last = move
        self._unanswered = "" if move.text or turn.does("hold") else turn.text
        return move

    def interrupt(self, heard: str) -> Move | None:
        """As soon as the sentences so far call for an answer, or a time that suits has been named."""
        if self._last.done:
            return None
        heard = heard[-MAX_CHARS:]
        ends = [end.end() for end in re.finditer(r"[.?!](?= |$)", heard)]
        whole_sentences = heard[: max(ends, default=0)]  # half a number is no mistake
        if whole_sentences and self._has_answer(whole_sentences):
            return self.reply(whole_sentences)
        return self._seize_slot(heard)

    def check_in(self) -> Move:
        if not self._progress.stated:
            self._last = self._state_request()
        elif unfinished(self._unanswered):  # the agent was not cut off after all, but left out a full stop
            self._unanswered += "."
            if (move := self.reply("")).text:
                return move
        return Move(f"Hello? {self._last.text}")

    @property
    def _request(self) -> Request:
        return self._progress.request

    @property
    def _facts(self) -> dict[str, Fact]:
        known = self._brief.facts | self._request.facts
        return {
            name: Fact(name, self._pack.facts[name], text, self._pack.today) for name, text in known.items()
        }

    @property
    def _topical(self) -> list[str]:
        """The facts that the request names, such as a phone number that is to be changed."""
        named = self._meanings.facts_in(bare(self._request.say))
        return [mention.name for mention in named if mention.name in self._facts]

    def _hear(self, text: str) -> _Heard:
        facts = self._facts
        names = bare(" ".join(fact.text for fact in facts.values() if fact.spec.kind == "name")).split()
        turn = Reader(self._meanings, facts, self._topical, names).read(text)
        plan = Plan.of(self._request, list(facts.values()), self._pack.today)
        diary = plan.read(turn)
        self._progress = self._progress.after(turn, diary)
        booking = Booking(plan, self._progress, turn, diary)
        self._progress = replace(self._progress, refused=self._progress.refused or booking.rules_out_wanted)
        given, context = [want.fact for want in self._given], f"{self._pack.description} {self._request.say}"
        checks = Checker(facts.values(), given, context, self._by_ear).checks(turn)
        asking = Asking(turn, checks, facts, self._given)
        return _Heard(turn, asking, self._wants(asking, booking), booking)

    def _wants(self, asking: Asking, booking: Booking) -> list[Want]:
        wants = asking.wants()
        asks_when = any(want.fact in self._meanings.scheduling for want in wants)
        return (booking.appointment_wanted(asks_when) if asks_when or not wants else []) or wants

    def _has_answer(self, heard: str) -> bool:
        trial = copy.copy(self)
        now, move = trial._hear(heard), copy.copy(self).reply(heard)
        # Before a question, the agent may yet take back or add to what it has said.
        asked = "?" in heard or any(not line.guessed for line in now.turn.questions)
        misquoted = any(
            not c.right and (c.line.names(c.fact.name) or c.fact.spec.kind == "name")
            for c in now.asking.checks
        )
        sure = asked or misquoted or not self._progress.stated or bool(trial._take_offer(now))
        return bool(move.text and not move.puzzled and sure)

    def _seize_slot(self, heard: str) -> Move | None:
        trial = copy.copy(self)
        booking = trial._hear(f"{heard}.").booking
        if not self._progress.stated or trial._progress.done or not (entry := booking.worth_seizing):
            return None
        text, self._progress = booking.accept(entry)
        self._last, self._given, self._unanswered = Move(text), (), ""
        return self._last

    def _correct(self, now: _Heard) -> Move | None:
        wrong = list(dict.fromkeys(check.fact for check in now.asking.checks if not check.right))
        said = [answers.put_right(fact) for fact in wrong]
        if self._progress.stated and (mistake := now.booking.mistake()):
            said.append(mistake)
        if not said:
            return None
        self._progress = replace(self._progress, done=False)  # whatever was done, it was done wrongly
        self._given = tuple(Want(fact.name) for fact in wrong)
        return Move(" ".join([_WRONG, *said]))

    def _open(self, now: _Heard) -> Move | None:
        held = [want for want in now.wants if want.fact in self._brief.facts]
        if self._progress.stated or held or now.turn.does("wait"):
            return None
        return self._state_request()

    def _state_request(self) -> Move:
        self._progress, self._given = replace(self._progress, stated=True, told=frozenset()), ()
        return Move(self._request.say)

    def _take_offer(self, now: _Heard) -> Move | None:
        if any(want.fact in self._facts for want in now.wants) and not now.turn.does("other_slot"):
            return None
        text = offers.answer_offer(now.turn, self._progress, now.booking)
        if text.startswith("Yes"):
            self._progress = replace(self._progress, consented=True)
        return Move(text) if text else None

    def _choose_slot(self, now: _Heard) -> Move | None:
        if self._progress.done or not all(map(self._is_about_the_slot, now.wants)):
            return None
        if not (answer := now.booking.answer(asks_when=bool(now.wants))):
            return None
        (text, self._progress), self._given = answer, ()
        return Move(text)

    def _is_about_the_slot(self, want: Want) -> bool:
        spec = self._pack.facts.get(want.fact)
        diary_fact = spec is not None and spec.kind in ("date", "time") and want.fact not in self._brief.facts
        return diary_fact or want.fact in self._meanings.scheduling

    def _give_facts(self, now: _Heard) -> Move | None:
        if not now.wants:
            return None
        self._given = tuple(want for want in now.wants if want.fact in self._facts)
        if any(want.fact in self._topical for want in self._given):  # what the request was to hand over
            self._progress = replace(self._progress, consented=True)
        said = [answers.give(now.wants, self._facts, self._pack)]
        if self._given and now.asking.checks and now.turn.does("confirm"):
            said.insert(0, _RIGHT)
        if not (self._given or self._request.suits) and now.wants[0].fact in self._meanings.scheduling:
            said = ["I don't have a time in mind.", self._request.say]  # it has not come to book anything
        return Move(" ".join(said))

    def _repeat(self, now: _Heard) -> Move | None:
        turn = now.turn
        if not (
            turn.does("again", "spell")
            or (turn.does("unheard") and not turn.does("confirm", "proceed", "more", "purpose"))
        ):
            return None
        if (now.asking.checks and turn.does("confirm")) or turn.is_holding:
            return None
        text, done = self._last.text, self._last.done
        if self._last is self._repeated and not done and self._request.say not in text:
            text += f" {self._request.say}"  # asked twice over, the agent has probably lost the thread
        self._repeated = Move(text, done)
        return self._repeated

    def _move_on(self, now: _Heard) -> Move | None:
        turn = now.turn
        if turn.does("more", "farewell") or (turn.does("purpose") and self._progress.finished):
            return self._press() or self._next_request()
        if turn.does("purpose"):
            return self._state_request()
        waiting = turn.questions or turn.is_holding
        return self._next_request() if self._progress.finished and not waiting else None

    def _press(self) -> Move | None:
        progress = self._progress
        if progress.pressed or progress.finished:
            return None
        self._progress = replace(progress, pressed=True)
        if progress.missing and (progress.done or not self._request.done_when):
            return Move(f"Could you tell me {' and '.join(progress.missing)}, please?")
        return Move(f"Yes. {self._request.say}")

    def _next_request(self, farewell: Move = _GOODBYE) -> Move:
        if self._index + 1 == len(self._brief.requests):
            return farewell
        self._index += 1
        self._progress = Progress(self._brief.requests[self._index])
        return self._state_request()

    def _agree(self, now: _Heard) -> Move | None:
        turn, dated = now.turn, [entry.line for entry in now.booking.diary]
        checked = any(
            now.asking.reads_back(line) or (line in dated and not line.is_open and line.act != "proceed")
            for line in turn.questions
        )
        echoed = now.asking.checks and not (turn.questions or turn.is_holding or turn.is_cut_off)
        if not (checked or echoed or turn.does("confirm", "proceed")):
            return None
        if dated or turn.does("proceed"):
            self._progress = replace(self._progress, consented=True)
        return Move(_RIGHT if checked or echoed or turn.does("confirm") else offers.YES)

    def _make_small_talk(self, now: _Heard) -> Move | None:
        act = next((line.act for line in now.turn.questions if line.act in _SMALL_TALK), None)
        if not act:
            return None
        back_to_it = act != "wait" and not self._progress.done
        return Move(f"{_SMALL_TALK[act]} {self._request.say}" if back_to_it else _SMALL_TALK[act])

    def _listen(self, now: _Heard) -> Move | None:
        """A pleasantry needs no answer. If nothing follows it, the caller will check in."""
        turn = now.turn
        if (turn.is_cut_off and not turn.questions) or turn.is_holding or not turn.lines:
            return Move()
        if turn.questions or all(line.act == "unknown" for line in turn.lines):
            return None
        if self._progress.done:
            return self._press() or self._next_request()
        last = turn.lines[-1]
        drifts = last.act in ("news", "refusal", "unknown") and not (
            last.clause.promises or now.booking.diary
        )
        return Move(self._request.say if drifts else "")

    def _puzzle(self) -> Move:
        back_to_it = "" if self._progress.finished else f" {self._request.say}"
        return Move(f"Sorry, I'm not sure about that.{back_to_it}", puzzled=True)

    def _unless_stuck(self, move: Move) -> Move:
        if move.text:
            self._times_said = self._times_said + 1 if move.text == self._last.text else 1
        if move.done or (self._times_said <= _MAX_SAME_REPLIES and self._progress.turns <= _MAX_TURNS):
            return move
        self._times_said = 0
        return replace(self._next_request(_GIVING_UP), puzzled=move.puzzled)
