"""Splits text into clauses, and finds the negation in each. Every reader of negation uses this parser."""

import re
from collections.abc import Sequence

from audio.text.sentences import written_sentences

# Clause boundaries. Every parser has these: a semicolon, a contrast, and a new first-person subject.
_BOUNDARIES = (
    r";\s",
    r",? \b(?:but|however|though)\b,?",
    r"(?:,|,? and|,? (?<!just )so) (?=(?:i|we)(?:'\w+)? )",
)
COLON = r":\s"
NEW_SUBJECT = r"(?:,|,? and|,? so) (?=(?:i|we|your?|it)\b)"
CONCESSION = r",? \b(?:although|whereas)\b,?"

NEGATION = r"\b(?:not|no(?!-)|never|nothing|none|nobody|neither|nor|cannot|unable)\b|n't\b"
# Pleasantries that contain a negation and deny nothing.
_IDIOMS = (r"\b(?:no (?:problem|worries|trouble|doubt)|not (?:a problem|to worry)|don't worry)\b",)


class ClauseParser:
    """Each option holds regular expressions, which are matched without regard to case.

    `boundaries` and `idioms` add to the common ones. `negations` replaces `NEGATION`, so a reader that
    widens it lists it too.
    """

    def __init__(
        self,
        boundaries: Sequence[str] = (),
        negations: Sequence[str] = (NEGATION,),
        idioms: Sequence[str] = (),
    ) -> None:
        self._boundary = _any_of([*_BOUNDARIES, *boundaries])
        self._negation = _any_of(negations)
        self._idiom = _any_of([*_IDIOMS, *idioms])

    def clauses(self, text: str) -> list[str]:
        return [clause for sentence in written_sentences(text) for clause in self.split(sentence)]

    def split(self, sentence: str) -> list[str]:
        """Gives at least one clause. A clause may be empty."""
        return [clause.strip() for clause in self._boundary.split(sentence)]

    def negation(self, clause: str) -> re.Match[str] | None:
        """The first negation outside an idiom, with offsets into `clause`."""
        return self._negation.search(self._idiom.sub(lambda idiom: "_" * len(idiom[0]), clause))

    def asserted(self, clause: str) -> str:
        """The clause up to its first negation, whose scope is all the rest."""
        negation = self.negation(clause)
        return clause[: negation.start()] if negation else clause


def _any_of(patterns: Sequence[str]) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)
