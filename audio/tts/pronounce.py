"""Rewrites a sentence's phonemes as a speaker with an accent would say them."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from audio.tts.accent import CONSONANTS, PHONEMES, VOWELS, Accent, Substitution

PRIMARY, SECONDARY = "ˈ", "ˌ"
_SOUND = re.compile(f"([{PRIMARY}{SECONDARY}]?)({'|'.join(sorted(PHONEMES, key=len, reverse=True))}|.)")

# These are noises more than words, and "uh-huh" without its h would mean no.
_FILLERS = ("uh", "huh", "um", "er", "hmm")
# What full syllable timing does to the length of a vowel, by its stress.
_EVENING = {PRIMARY: -0.25, SECONDARY: 0.0, "": 0.6}


class Phone(NamedTuple):
    symbol: str  # a phoneme, or what stands between them: a space or a punctuation mark
    stress: str  # the mark before a stressed vowel
    origin: int  # its place in espeak-ng's reading
    stretch: float = 1.0  # how much longer than usual it is held


def phones_in(reading: str) -> Iterator[Phone]:
    return (Phone(match[2], match[1], match.start()) for match in _SOUND.finditer(reading))


@dataclass(frozen=True)
class Pronunciation:
    """Character by character, as Piper takes it."""

    phonemes: Sequence[str]
    stretch: Sequence[float]
    origins: Sequence[int]  # where each stood before the accent


def plain(reading: Sequence[str]) -> Pronunciation:
    return Pronunciation(reading, [1.0] * len(reading), range(len(reading)))


def accented(
    reading: Sequence[str], words: Sequence[str], word_ends: Sequence[int], accent: Accent, seed: int
) -> Pronunciation:
    """`word_ends` says where each of the spoken words ends in `reading`."""
    sounds: list[Phone] = []
    for index, group in groupby(phones_in("".join(reading)), lambda s: bisect_left(word_ends[:-1], s.origin)):
        sounds += _word("".join(filter(str.isalpha, words[index].lower())), list(group), accent)
    characters = [
        (character, sound.stretch, sound.origin)
        for sound in _with_pauses(sounds, accent.pauses * accent.strength, seed)
        for character in sound.stress + sound.symbol
    ]
    return Pronunciation(*zip(*characters, strict=True))


def _word(word: str, sounds: list[Phone], accent: Accent) -> list[Phone]:
    if word in _FILLERS:
        return sounds
    rules = [
        rule
        for rule in accent.substitutions
        if _threshold(word, *rule.sound, rule.becomes) < accent.strength * rule.share
    ]
    if accent.stress and _threshold(word, "stress") < accent.strength:
        sounds = _restressed(sounds, accent.stress)
    changed = _evened(_substituted(sounds, rules), accent.syllable_timing * accent.strength)
    return changed if any(sound.symbol in PHONEMES for sound in changed) else sounds


def _threshold(word: str, *change: str) -> float:
    """The strength from which a word takes a change, spread evenly from 0 to 1.

    No seed is used, so a speaker always says a word alike, and a stronger accent only adds changes.
    """
    digest = hashlib.sha256(" ".join([word, *change]).encode()).digest()
    return int.from_bytes(digest[:4]) / 2**32


def _substituted(sounds: list[Phone], rules: list[Substitution]) -> Iterator[Phone]:
    """The first rule that fits a sound wins, and none sees what another has made."""
    symbols = ["", *(sound.symbol for sound in sounds), ""]
    for sound, previous, following in zip(sounds, symbols, symbols[2:], strict=False):
        fitting = (
            rule.becomes.split()
            for rule in rules
            if sound.symbol in rule.sound and _is(previous, rule.after) and _is(following, rule.before)
        )
        replacement = next(fitting, [sound.symbol])
        nucleus = next((index for index, symbol in enumerate(replacement) if symbol in VOWELS), 0)
        for index, symbol in enumerate(replacement):
            yield Phone(symbol, sound.stress if index == nucleus else "", sound.origin)


def _is(symbol: str, neighbours: tuple[str, ...]) -> bool:
    kind = "vowel" if symbol in VOWELS else "consonant" if symbol in CONSONANTS else "edge"
    return not neighbours or symbol in neighbours or kind in neighbours


def _restressed(sounds: list[Phone], syllable: str) -> list[Phone]:
    vowels = [sound for sound in sounds if sound.symbol in VOWELS]
    if len(vowels) < 2:
        return sounds
    strong = {"first": vowels[:1], "last": vowels[-1:], "every": vowels}[syllable]
    # A syllable that loses the stress keeps some weight, or the voice would swallow its vowel.
    return [s._replace(stress=PRIMARY if s in strong else s.stress and SECONDARY) for s in sounds]


def _evened(sounds: Iterable[Phone], amount: float) -> list[Phone]:
    return [s._replace(stretch=1 + amount * _EVENING[s.stress]) if s.symbol in VOWELS else s for s in sounds]


def _with_pauses(sounds: list[Phone], chance: float, seed: int) -> Iterator[Phone]:
    """A comma makes the voice pause, with the fall and the restart that go with it."""
    rng = np.random.default_rng([seed, 1])
    stressed = False
    for sound in sounds:
        if sound.symbol == " " and rng.random() < chance and stressed:
            yield Phone(",", "", sound.origin)
        stressed = sound.symbol in PHONEMES and (stressed or sound.stress == PRIMARY)
        yield sound
