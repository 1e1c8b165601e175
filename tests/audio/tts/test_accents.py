"""What an accent does to phonemes, and what age does to a wave."""

import numpy as np
import pytest
from scipy import signal

from audio.samples import RATE, level_dbfs
from audio.tts.accent import Accent
from audio.tts.piper import aged
from audio.tts.pronounce import accented

TH = {"sound": "θ", "becomes": "t"}
THIRTY_WORDS = {f"word{'x' * count}": "θˈɪŋ" for count in range(30)}


def pronounce(readings, seed=0, **accent):
    """`readings` maps each word to its phonemes."""
    lasts = np.cumsum([len(reading) + 1 for reading in readings.values()]) - 2
    return accented(" ".join(readings.values()), list(readings), lasts.tolist(), Accent(**accent), seed)


def said(readings, seed=0, **accent):
    return "".join(pronounce(readings, seed, **accent).phonemes)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ({"sound": "t", "becomes": "d"}, "sdˈeɪd dˈiːtʃ."),
        ({"sound": "t", "becomes": "", "before": "edge"}, "stˈeɪ tˈiːtʃ."),
        ({"sound": "t", "becomes": "d", "after": "edge"}, "stˈeɪt dˈiːtʃ."),
        ({"sound": "t", "becomes": "d", "after": "consonant", "before": "vowel"}, "sdˈeɪt tˈiːtʃ."),
        ({"sound": "s", "becomes": "ɪ s", "before": ["p", "t"]}, "ɪstˈeɪt tˈiːtʃ."),
        ({"sound": ["eɪ", "i:"], "becomes": "j ɛ"}, "stjˈɛt tjˈɛtʃ."),
        ({"sound": ["ɪ", "ʃ"], "becomes": "g"}, "stˈeɪt tˈiːtʃ."),
    ],
)
def test_a_substitution_changes_whole_phonemes_in_its_context(rule, expected):
    assert said({"state": "stˈeɪt", "teach.": "tˈiːtʃ."}, substitutions=[rule]) == expected


def test_two_sounds_can_change_places():
    swap = [{"sound": "v", "becomes": "w"}, {"sound": "w", "becomes": "v"}]
    assert said({"wave": "wˈeɪv"}, substitutions=swap) == "vˈeɪw"


def test_a_stronger_accent_only_adds_changes():
    readings = [said(THIRTY_WORDS, substitutions=[TH], strength=s).split() for s in (0, 0.3, 0.7, 1)]
    none, few, many, every = ({i for i, word in enumerate(words) if word[0] == "t"} for words in readings)
    assert set() == none < few < many < every == set(range(30))


def test_a_share_scales_the_strength_for_one_substitution():
    halved = said(THIRTY_WORDS, substitutions=[TH | {"share": 0.5}])
    assert halved == said(THIRTY_WORDS, substitutions=[TH], strength=0.5)


def test_a_word_is_said_alike_in_any_sentence_and_under_any_seed():
    accent = {"substitutions": [TH], "strength": 0.5}
    alone = [said({f"{word.title()},": reading}, 1, **accent) for word, reading in THIRTY_WORDS.items()]
    assert alone == said(THIRTY_WORDS, 2, **accent).split()


def test_no_word_vanishes_and_uh_huh_stays_a_yes():
    drop = [{"sound": ["h", "ɐ"], "becomes": ""}]
    assert said({"huh": "hˈʌ", "a": "ɐ", "hat": "hˈat"}, substitutions=drop) == "hˈʌ ɐ ˈat"


@pytest.mark.parametrize(
    ("stress", "expected"),
    [("first", "dˈɪsˌɛmbə ðə"), ("last", "dɪsˌɛmbˈə ðə"), ("every", "dˈɪsˈɛmbˈə ðə")],
)
def test_stress_moves_within_longer_words(stress, expected):
    assert said({"December": "dɪsˈɛmbə", "the": "ðə"}, stress=stress) == expected


def test_syllable_timing_shortens_strong_vowels_and_lengthens_weak_ones():
    word = pronounce({"number": "nˈʌmbə"}, syllable_timing=1)
    stretch = dict(zip(word.phonemes, word.stretch, strict=True))
    assert stretch["ʌ"] < stretch["m"] == 1 < stretch["ə"]


def test_pauses_follow_stressed_words_that_have_none():
    readings = {"yes,": "jˈɛs,", "the": "ðə", "first": "fˈɜːst", "one.": "wˈɒn."}
    assert said(readings, pauses=1) == "jˈɛs, ðə fˈɜːst, wˈɒn."


def tone(hertz):
    return np.sin(2 * np.pi * hertz * np.arange(2 * RATE) / RATE).astype(np.float32)


def test_tremor_has_the_stated_depth():
    shaken = aged(tone(200), RATE, tremor=1, breathiness=0, seed=0)
    hertz = np.diff(np.unwrap(np.angle(signal.hilbert(shaken))))[800:-800] * RATE / (2 * np.pi)
    assert 12 * np.log2(np.percentile(hertz, [1, 99]) / 200) == pytest.approx([-1, 1], abs=0.15)


def test_breath_has_the_stated_level_and_leaves_pauses_silent():
    wave = tone(200) * (np.arange(2 * RATE) < RATE)
    breath = aged(wave, RATE, tremor=0, breathiness=0.1, seed=0) - wave
    assert level_dbfs(breath) == pytest.approx(level_dbfs(wave) - 20, abs=0.5)
    assert level_dbfs(breath[RATE + 100 :]) < -100
