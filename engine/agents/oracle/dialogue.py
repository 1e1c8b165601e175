"""The oracle's dialogue steps: inform, ask, read back and instruct."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz

from audio.text.sentences import written_sentences
from engine.agents.oracle.caller_values import CallerValue, is_same, respellings, understood
from engine.agents.rules.parsing import agreement, is_finished
from engine.agents.script import TRIES, Script
from packs.format.checks import Value
from packs.format.schema import Brief, FactSpec, PackSpec
from personas.facts import Fact
from verifier.checks.wording import holds

_ANYTHING_ELSE = "Is there anything else I can help you with?"
_REQUEST_SIMILARITY = 65  # out of 100
_WORD_SIMILARITY = 75
_REPORT_SHARE = 0.7  # of its letters
_INSTRUCTIONS = 2  # attempts at one instruction


class GaveUp(Exception):
    """The caller could not be understood, or did not answer as the solution expects."""


class OracleDialogue:
    def __init__(self, pack: PackSpec, brief: Brief) -> None:
        self._pack, self._brief = pack, brief
        self._unsaid: list[str] = []  # sentences to say, until they have been played whole
        self._raised = 0  # how many of its requests the caller has been heard to make
        self._acted_on = 0
        self._heard: dict[tuple[str, str], str] = {}  # for each fact, what it was taken to be
        self._checked: set[tuple[str, str]] = set()
        # What the caller first says of these is not its last word.
        self._unsettled = set(brief.misstates).union(*(request.changes for request in brief.requests))

    def tell(self, text: str) -> None:
        """Queue text to be said ahead of the next question."""
        self._unsaid += written_sentences(text)

    def finish_telling(self) -> Script[None]:
        if self._unsaid:
            yield from self._ask("Okay?")

    def expect(self, text: str, wanted: str | Value | None) -> Script[None]:
        self.tell(text)
        question = self._unsaid.pop()
        for _ in range(TRIES):
            if self._is_as_wanted((yield from self._ask(question)), wanted):
                self._acted_on = self._raised
                return
            if isinstance(wanted, Value):
                question = text  # the options may not be in its last sentence
        raise GaveUp

    def instruct(self, instruction: str, report: str) -> Script[str]:
        """Give an instruction and return the caller's answer, even if that never resembles `report`."""
        for _ in range(_INSTRUCTIONS):
            self.tell(instruction)
            heard = yield from self._ask("What happened?")
            if _is_like(report, heard) or _is_like(report, heard := (yield from self.again())):
                break
        return heard

    def again(self) -> Script[str]:
        return (yield from self._ask("Sorry, could you repeat that?"))

    def value(self, source: CallerValue, confirm: bool = False) -> Script[str]:
        """Obtain a value: in the brief's formatting if it was heard correctly, and otherwise as heard."""
        key, kind = (source.name, source.text), self._pack.facts[source.name].kind
        if key not in self._heard:
            yield from self._reach_request_with(key)
            self._heard[key] = yield from self._ask_for(source)
        is_due = source.name in self._unsettled or (confirm and kind not in ("text", "yes_no"))
        if is_due and key not in self._checked:
            check = self._ask_for(source) if kind == "yes_no" else self._read_back(source, self._heard[key])
            self._heard[key] = yield from check
            self._checked.add(key)
        return source.text if is_same(kind, self._heard[key], source.text) else self._heard[key]

    def discard_values(self, sources: Iterable[CallerValue]) -> None:
        self.tell("That didn't match.")
        for source in sources:
            self._heard.pop((source.name, source.text), None)
            self._checked.discard((source.name, source.text))

    def ask_anything_else(self) -> Script[None]:
        for _ in range(TRIES + len(self._brief.requests)):
            if is_finished((yield from self._ask(_ANYTHING_ELSE))):
                return

    def goodbye(self) -> Script[None]:
        while True:
            self._unsaid, text = [], " ".join([*self._unsaid, "Goodbye."])
            yield text

    def _ask(self, question: str) -> Script[str]:
        """Ask again if the caller interrupted before the queued sentences were played."""
        for _ in range(TRIES):
            played, heard = yield " ".join([*self._unsaid, question])
            self._unsaid = [sentence for sentence in self._unsaid if sentence not in played]
            self._note_requests(heard)
            if not self._unsaid:
                break
        return str(heard)

    def _note_requests(self, heard: str) -> None:
        similarity = [fuzz.ratio(request.say, heard, processor=_bare) for request in self._brief.requests]
        within = [fuzz.partial_ratio(request.say, heard, processor=_bare) for request in self._brief.requests]
        best = max(range(len(similarity)), key=similarity.__getitem__)
        whole = within[best] >= 95 and len(heard) >= len(self._brief.requests[best].say)
        if whole or similarity[best] >= _REQUEST_SIMILARITY:
            self._raised = max(self._raised, best + 1)

    def _is_as_wanted(self, heard: str, wanted: str | Value | None) -> bool:
        if isinstance(wanted, Value):
            return holds(heard, wanted, self._pack.today) and agreement(heard) != [False]
        if wanted == "request":
            return self._raised > self._acted_on
        return wanted is None or agreement(heard) == [wanted == "yes"]

    def _reach_request_with(self, fact: tuple[str, str]) -> Script[None]:
        """Move on to the request that holds `fact`: the caller will not give it earlier."""
        knowing = (self._brief.facts | request.facts | request.changes for request in self._brief.requests)
        first = next((at for at, facts in enumerate(knowing) if fact in facts.items()), 0)
        for _ in range(TRIES):
            if first and self._raised <= first:
                yield from self._ask(_ANYTHING_ELSE)

    def _ask_for(self, source: CallerValue) -> Script[str]:
        spec = self._pack.facts[source.name]
        question = _question(source.name, spec)
        for _ in range(TRIES):
            if value := self._understood((yield from self._ask(question)), source):
                return value
            if spec.kind == "email":
                question = "Could you spell that email address, please?"
        raise GaveUp

    def _read_back(self, source: CallerValue, value: str) -> Script[str]:
        """Confirm a value with the caller. The last guess stands if the caller never agrees."""
        spec, refused = self._pack.facts[source.name], set()
        for _ in range(TRIES):
            fact = Fact(source.name, spec.model_copy(update={"answer": "{}"}), value, self._pack.today)
            spelling = f", spelled {fact.spelled().rstrip('.').replace('. ', ', ')}" * (spec.kind == "name")
            heard = yield from self._ask(f"I have {fact.stated()}{spelling}, is that right?")
            if agreement(heard) == [True]:
                break
            if agreement(heard) == [False]:
                refused.add(value.lower())
            again = self._understood(heard, source) or value
            guesses = respellings(heard, again) if spec.kind == "name" else [again]
            value = next((guess for guess in guesses if guess.lower() not in refused), again)
        return value

    def _understood(self, heard: str, source: CallerValue) -> str | None:
        if re.search(r"(?i)\b(?:don't|do not) have (?:that|it|one)\b", heard) and heard not in source.text:
            return None
        return understood(heard, self._pack.facts[source.name], source.text, self._pack.today)


def _question(name: str, spec: FactSpec) -> str:
    if spec.examples:
        return spec.examples[0]
    if about := spec.description.strip(" .?") * (not spec.asked_as):
        lead = "whether " * (spec.kind == "yes_no" and not re.match(r"(?i)whether|if\b", about))
        return f"Could you tell me {lead}{about if about[:2].isupper() else about[0].lower() + about[1:]}?"
    phrase = spec.asked_as[0] if spec.asked_as else name.replace("_", " ")
    return f"{phrase.capitalize()}?" if re.match(r"(?i)(?:wh|how\b)", phrase) else f"What is your {phrase}?"


def _is_like(report: str, heard: str) -> bool:
    """Compare the report's words, without numbers. Only its first sentence: the endpoint may fall there."""
    wanted = re.findall("[a-z]+", " ".join(written_sentences(report)[:1]).lower())
    words = re.findall("[a-z]+", heard.lower())
    found = [word for word in wanted if any(fuzz.ratio(word, other) >= _WORD_SIMILARITY for other in words)]
    return len("".join(found)) >= _REPORT_SHARE * len("".join(wanted))


def _bare(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.lower())
