"""Which facts a turn calls for, and the words that give them."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from audio.text import dictation, values
from packs.format.schema import PackSpec
from personas.facts import Fact
from personas.scripted.understand import asks, cues
from personas.scripted.understand.asks import Choice, FactRequest
from personas.scripted.understand.meaning import bare
from personas.scripted.understand.readback import ReadBack
from personas.scripted.understand.turn import AgentTurn, ClauseAct

Facts = Mapping[str, Fact]


@dataclass(frozen=True)
class FactSelector:
    turn: AgentTurn
    checks: Sequence[ReadBack]
    facts: Facts
    given: Sequence[FactRequest]  # in the caller's last turn, and so what "that" may stand for
    known: Collection[str]  # every fact stated so far, which an agent mentions without asking again

    def wants(self) -> list[FactRequest]:
        asking = [line for line in self.turn.questions if line.wants and not self.reads_back(line)]
        if not all(line.guessed for line in asking):  # "I need all the digits. What is your ZIP?"
            asking = [line for line in asking if line.is_open or not line.guessed]
        if len(asking) > 1 and asking[0].has(cues.ANNOUNCING):  # "I need a few names. What is yours?"
            asking = asking[1:]
        lines = [line for line in self.turn.lines if line in asking or self._hints(line, asking)]
        # A fact that a statement names is surer than one guessed from the question that follows.
        named = [line for line in lines if not line.asks or not line.guessed]
        wants = self._pick(lines if lines == asking else named)
        if any(map(self._asks_for_letters, self.turn.questions)):
            return self._with_spelling(wants, said_too=bool(asking))
        return self._part_of_given(wants) or wants

    def _asks_for_letters(self, line: ClauseAct) -> bool:
        has_them = dictation.spellings(line.text) or (line.guessed and self.reads_back(line))
        return line.act == "spell" and not has_them

    def reads_back(self, line: ClauseAct) -> bool:
        """Whether a question only has a value confirmed, even if it names the fact."""
        if line.is_open or not self.checks:
            return not line.is_open and self._is_about_what_was_given(line)
        own = [check for check in self.checks if check.line is line]
        if line.guessed or not line.wants:
            return bool(own) or (len(line.words.split()) <= 4 and line.act not in ("more", "again", "spell"))
        checked = {check.fact.name for check in self.checks}
        if any(want.fact not in checked for want in line.named) or line.has(cues.SPELL_IT):
            return False
        return bool(own) or line.has(cues.YES_OR_NO) or line.has(cues.QUESTIONS["confirm"])

    def _is_about_what_was_given(self, line: ClauseAct) -> bool:
        """As in "Is that your full name?"."""
        is_given = all(want in self.given and not self._is_text(want) for want in line.named)
        is_plain = not (line.guessed or line.has(cues.EITHER) or re.search(r"\d", line.text))
        return bool(line.wants) and is_given and is_plain and line.has(cues.THAT_IS)

    def _hints(self, line: ClauseAct, asking: list[ClauseAct]) -> bool:
        """Whether a statement asks for the facts that it names, as in "I can look you up by phone."."""
        turn = self.turn
        has_value = any(check.line is line and line.names(check.fact.name) for check in self.checks)
        if line.asks or not line.wants or has_value or line.has(cues.THANKS):
            return False
        if any(not other.guessed for other in asking):
            return line.has(cues.ALTERNATIVE) and turn.lines.index(line) > turn.lines.index(asking[0])
        if turn.does("again", "spell") or line.act == "unheard" or (turn.does("choose") and line.wants[1:]):
            return True
        is_away = turn.is_holding and any(other.act == "hold" and not other.guessed for other in turn.lines)
        if is_away or any(not other.guessed and other.act != "proceed" for other in turn.questions):
            return False
        if line.denies:
            return line.has(cues.LACKING)
        if all(want.fact in self.known for want in line.named):
            return False
        reports = any(map(line.has, (cues.COMPLETED, cues.UNDERTAKING, cues.NOT_YOURS, cues.OBSERVING)))
        names_mine = any(map(line.names, self.facts))
        is_the_point = line is turn.lines[-1] or (line.has(cues.YOURS) and not self._says_more(line))
        return (line.has(cues.HINT) and not turn.is_holding) or (names_mine and is_the_point and not reports)

    def _says_more(self, line: ClauseAct) -> bool:
        """Whether the turn has a point other than the facts that this statement names."""
        turn = self.turn
        is_worded = all(self._is_text(want) for want in line.named)
        return bool(is_worded or turn.questions or turn.does("done", "farewell") or values.times(turn.text))

    def _pick(self, lines: Sequence[ClauseAct]) -> list[FactRequest]:
        """From each set of alternatives, the first that the caller has in full, or else the fullest."""
        choices: list[Choice] = []
        for line in lines:
            if choices and line.has(cues.ALTERNATIVE):
                choices[-1] += line.wants
            else:
                choices.append(line.wants)

        def share_held(group: Sequence[FactRequest]) -> float:
            return sum(want.fact in self.facts for want in group) / len(group)

        def answer(choice: Choice) -> Sequence[FactRequest]:
            """ "Did you pay, or let them in?" is two questions."""
            every = [want for group in choice for want in group]
            return every if all(map(self._is_text, every)) else max(choice, key=share_held)

        best = [want for choice in choices for want in answer(choice)]
        if not any(line.asks for line in lines):  # what a statement says in passing is no question
            best = [want for want in best if not self._is_text(want)] or best
            best = [want for want in best if want.fact not in self.known] or best
        return list(dict.fromkeys(best))

    def _is_text(self, want: FactRequest) -> bool:
        return want.fact in self.facts and self.facts[want.fact].spec.kind == "text"

    def _with_spelling(self, wants: list[FactRequest], said_too: bool) -> list[FactRequest]:
        held = [want for want in wants or self.given if want.fact in self.facts]
        words = [want for want in held if self.facts[want.fact].spec.kind in ("name", "email", "address")]
        names = [FactRequest(name) for name, fact in self.facts.items() if fact.spec.kind == "name"]
        spelled = [
            FactRequest(want.fact, self._part_named(self.facts[want.fact]) or want.part, spell=True)
            for want in words or held or names[:1]
        ]
        return [*wants, *spelled] if said_too else spelled

    def _part_named(self, fact: Fact) -> str:
        """As in "Castillo? How is that spelled?". A first name alone is only a way to address someone."""
        *others, last = bare(fact.text).split() or [""]
        heard = bare(self.turn.text).split()
        is_name = fact.spec.kind == "name"
        is_last = is_name and last in heard and not set(others) & set(heard)
        if is_name and others and f"spell {others[0]}" in " ".join(heard) and last not in heard:
            return "first"
        return "last" if is_last else asks.part_in(self.turn.questions[-1].words)

    def _part_of_given(self, wants: list[FactRequest]) -> list[FactRequest]:
        """As in "Which month was that?" and "What were the last four again?"."""
        line = self.turn.lines[-1] if self.turn.lines else None
        if not line or not (part := asks.part_in(line.words)) or (line.asks and self.reads_back(line)):
            return []
        if wants[1:] or (wants and not (line.has(cues.SAME_AGAIN) and not line.has(cues.OF_SOMETHING))):
            return []
        candidates = [want.fact for want in self.given] + list(self.facts) * (line.asks and not wants)
        having = [name for name in candidates if name in self.facts and self.facts[name].piece(part)]
        return [FactRequest(name, part, line.has(cues.SPELL)) for name in having[:1]]


def give(wants: Sequence[FactRequest], facts: Facts, pack: PackSpec) -> str:
    held = [want for want in wants if want.fact in facts]
    lacking = [pack.facts.get(want.fact) for want in wants if want not in held]
    flexible = all(spec and spec.kind == "time" for spec in lacking)
    if not held:
        return "Any time is fine." if flexible else "Sorry, I don't have that."
    said = ((w.spell and facts[w.fact].spelled(w.part)) or facts[w.fact].stated(w.part) for w in held)
    return " ".join(dict.fromkeys(said)) + ("" if flexible else " I don't have the rest.")


def correction(fact: Fact) -> str:
    return f"{fact.stated()} {fact.spelled()}" if fact.spec.kind in ("name", "email") else fact.stated()
