"""Comparisons that forgive what a recogniser does to names and identifiers."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz import fuzz

# Out of 100. It takes Jon Smyth for John Smith, so a name should never open an account alone.
_NAME_SIMILARITY = 75
_SAME_SOUND = [("ph", "f"), ("ck|q|c(?![eiyh])", "k"), ("c(?=[eiy])|z", "s"), ("y", "i"), (r"(.)\1+", r"\1")]


def digits(text: str) -> str:
    """Without the US country code, if there is one."""
    return re.sub(r"^1(?=\d{10}$)", "", re.sub("[^0-9]", "", text))


def code(text: str) -> str:
    """Capitals and digits alone: "ke 48-29" is KE4829."""
    return re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKD", text).upper())


def same_name(heard: str, name: str) -> bool:
    return bool(code(heard)) and fuzz.ratio(heard, name, processor=_sound) >= _NAME_SIMILARITY


@lru_cache(maxsize=4096)
def _sound(name: str) -> str:
    letters = code(name).lower()
    for spelling, sound in _SAME_SOUND:
        letters = re.sub(spelling, sound, letters)
    return letters
