"""What the scripted caller listens for in any pack. A pack adds its own facts and offers."""

import re
from dataclasses import dataclass

from audio.text.script import sentences
from audio.text.values import mentions

FAREWELL = ("goodbye", "bye", "have a good", "have a great", "have a nice", "take care")
HOLD_ON = ("one moment", "a moment", "a second", "hold on", "please hold", "let me", "bear with me")
REPEAT = (
    "repeat", "say that again", "say it again", "one more time", "once more", "come again", "pardon",
    "didn't catch", "didn't get that", "didn't hear", "didn't understand",
)  # fmt: skip
SPELL = ("spell", "spelling")
HOW_CAN_I_HELP = ("i help", "i assist", "do for you", "calling about", "help with", "like to do")
ANYTHING_ELSE = (
    "anything else", "something else", "what else", "anything more", "other questions", "be all", "that all",
    "that everything",
)  # fmt: skip
CONFIRM = (
    "right", "correct", "is that", "is this", "shall i", "should i", "go ahead", "okay", "confirm",
    "would you like me", "do you want me", "am i speaking", "does that", "would that", "sound good",
    "are you sure", "still there", "if you",
)  # fmt: skip
VACANT = ("available", "free", "open", "opening")
OFFERING = (*VACANT, "i have", "we have", "how about", "offer")
EXISTING = ("appointment on", "appointment is", "one on", "you down for", "currently")
OTHER_DAY = ("other day", "another day", "different day", "other time", "another time", "different time")

_REQUEST = re.compile(
    r"(?i)\b(please (give|tell|provide|spell|say|repeat|confirm)|i('ll| will| just)? need"
    r"|if you('d| would)? (like|want|prefer|wish))\b"
)
_PROPOSAL = re.compile(r"(?i)\b(can|could)\b(?!'t| not| confirm| see| tell)")
_REFUSAL = re.compile(r"(?i)\b(not|no longer|taken|gone|unavailable|full|already|currently)\b|n't\b")
_CLAUSE_BREAK = re.compile(r"(?i);|,? \b(?:but|however)\b|,(?: and| so)? (?=(?:I|we) )")
_READ_BACK = re.compile(r"(?i)\b(is (that|this) (right|correct)|did I get|(right|correct)\?)|^(is|are|am) ")


@dataclass(frozen=True)
class Turn:
    """What the agent said since the caller last spoke."""

    text: str
    question: str  # the part that wants an answer: empty if there is none
    affirmed: str  # without clauses such as "ten o'clock is taken"
    proposed: str  # the question, and clauses such as "I can put you on the waitlist"
    reported: str  # all but what is proposed

    @classmethod
    def of(cls, text: str) -> "Turn":
        parts = [" ".join(words) for words in sentences(text)]
        asking = [part for part in parts if part.rstrip("\"')").endswith("?") or _REQUEST.search(part)]
        clauses = [clause for part in parts for clause in _CLAUSE_BREAK.split(part)]
        proposed = [c for c in clauses if _PROPOSAL.search(c) or any(c in part for part in asking)]
        return cls(
            text,
            question=" ".join(asking),
            affirmed=" ".join(clause for clause in clauses if not _REFUSAL.search(clause)),
            proposed=" ".join(proposed),
            reported=" ".join(clause for clause in clauses if clause not in proposed),
        )

    @property
    def reads_back(self) -> bool:
        return bool(_READ_BACK.search(self.question))

    def says(self, phrases: tuple[str, ...]) -> bool:
        return mentions(self.text, phrases)

    def asks(self, phrases: tuple[str, ...]) -> bool:
        return mentions(self.question, phrases)

    def proposes(self, phrases: tuple[str, ...]) -> bool:
        return mentions(self.proposed, phrases)
