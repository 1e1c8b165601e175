"""How well a transcript matches what was said."""

import re

from rapidfuzz.distance import Levenshtein

from audio.text.numerals import with_digits


def words(text: str) -> list[str]:
    """Each digit is a word, so that the way a number is grouped does not count."""
    text = re.sub(r"(?<=\d)(st|nd|rd|th)\b|[:.]00\b", " ", with_digits(text))
    return re.findall(r"[a-z]+|\d", re.sub(r"[-'.]|(?<=\bb)[ ,.]+(?=d\b)", "", text))


def word_errors(said: str, heard: str) -> int:
    """Words changed, dropped or added. Over the number of words said, it is the word error rate."""
    return Levenshtein.distance(words(said), words(heard))
