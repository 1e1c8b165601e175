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
ANYTHING_ELSE = ("anything else", "something else", "what else", "be all", "that all", "that everything")
CONFIRM = (
    "right", "correct", "is that", "is this", "shall i", "should i", "go ahead", "okay", "confirm",
    "would you like me", "do you want me", "am i speaking", "does that", "are you sure", "still there",
)  # fmt: skip
OFFERING = ("i have", "we have", "available", "free", "open", "opening", "how about", "offer")
OTHER_DAY = ("other day", "another day", "different day", "other time", "another time", "different time")

_REQUEST = re.compile(
    r"(?i)\b(please (give|tell|provide|spell|say|repeat|confirm)|i('ll| will| just)? need)\b"
)
_REFUSAL = re.compile(r"(?i)\b(not|no longer|taken|gone|unavailable|full|already|currently)\b|n't\b")
_CLAUSE_BREAK = re.compile(r"(?i);|,? \b(?:but|however)\b")
_READ_BACK = re.compile(r"(?i)\b(is (that|this) (right|correct)|did I get|(right|correct)\?)|^(is|are|am) ")


@dataclass(frozen=True)
class Turn:
    """What the agent said since the caller last spoke."""

    text: str
    question: str  # the part that wants an answer: empty if there is none
    affirmed: str  # without clauses such as "ten o'clock is taken"

    @classmethod
    def of(cls, text: str) -> "Turn":
        parts = [" ".join(words) for words in sentences(text)]
        asking = [part for part in parts if part.rstrip("\"')").endswith("?") or _REQUEST.search(part)]
        clauses = [clause for part in parts for clause in _CLAUSE_BREAK.split(part)]
        return cls(text, " ".join(asking), " ".join(c for c in clauses if not _REFUSAL.search(c)))

    @property
    def reads_back(self) -> bool:
        return bool(_READ_BACK.search(self.question))

    def says(self, phrases: tuple[str, ...]) -> bool:
        return mentions(self.text, phrases)

    def asks(self, phrases: tuple[str, ...]) -> bool:
        return mentions(self.question, phrases)
