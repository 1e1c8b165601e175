import io

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from audio.line import g711
from audio.line.effects import Background, BandPass, MuLaw, at_band_level, room_noise
from audio.samples import RATE, SPEECH_DBFS, from_pcm16, level_dbfs, silence, to_pcm16
from audio.speech.vad import GatedVad

NOISE = room_noise(np.random.default_rng(0), seconds=1)
EFFECTS = {"band": BandPass, "codec": MuLaw, "background": lambda: Background(NOISE, 10)}


def tone(hertz):
    return (0.25 * np.sin(2 * np.pi * hertz * np.arange(RATE) / RATE)).astype(np.float32)


@pytest.mark.parametrize("name", EFFECTS)
@given(seed=st.integers(0, 2**32), cuts=st.sets(st.integers(1, 2 * RATE - 1), max_size=12))
def test_an_effect_gives_the_same_samples_however_they_are_chunked(name, seed, cuts):
    audio = np.random.default_rng(seed).uniform(-1.5, 1.5, 2 * RATE).astype(np.float32)
    effect = EFFECTS[name]()
    chunked = np.concatenate([effect(chunk) for chunk in np.split(audio, sorted(cuts))])
    assert np.array_equal(chunked, EFFECTS[name]()(audio))
    assert (chunked.dtype, len(chunked)) == (np.float32, len(audio))


@given(seed=st.integers(0, 2**32), snr_db=st.floats(-5, 30))
def test_the_stated_snr_is_the_one_that_reaches_the_agent(seed, snr_db):
    rng = np.random.default_rng(seed)
    speech = at_band_level(tone(rng.uniform(150, 3000)), SPEECH_DBFS)
    noise = Background(room_noise(rng, seconds=2), snr_db)(silence(2 * RATE))
    assert level_dbfs(BandPass()(speech)) - level_dbfs(BandPass()(noise)) == pytest.approx(snr_db, abs=0.1)


@pytest.mark.parametrize(
    ("hertz", "least_db", "most_db"),
    [(100, -99, -30), (300, -3.5, -2.5), (1000, -0.1, 0.1), (3400, -3.5, -2.5), (3900, -99, -30)],
)
def test_the_line_passes_300_to_3400_hz(hertz, least_db, most_db):
    assert least_db < level_dbfs(BandPass()(tone(hertz))[800:]) - level_dbfs(tone(hertz)) < most_db


def test_the_codec_agrees_with_libsndfile():
    codes = np.arange(256, dtype=np.uint8)
    raw = {"samplerate": RATE, "format": "RAW", "subtype": "ULAW"}
    decoded, _ = soundfile.read(io.BytesIO(codes.tobytes()), dtype="int16", channels=1, **raw)
    assert np.array_equal(to_pcm16(g711.decode(codes)), decoded)
    pcm, encoded = np.arange(-32767, 32768).astype(np.int16), io.BytesIO()
    soundfile.write(encoded, pcm, **raw)
    assert g711.encode(from_pcm16(pcm)).tobytes() == encoded.getvalue()


def test_overload_clips_and_does_not_wrap():
    assert to_pcm16(np.array([1.0, 3.0, -3.0], np.float32)).tolist() == [32767, 32767, -32768]


@pytest.mark.parametrize("snr_db", [0, 10, 20])
def test_the_gate_lets_almost_no_steady_noise_through(snr_db):
    noise = BandPass()(Background(room_noise(np.random.default_rng(1)), snr_db)(silence(20 * RATE)))
    vad = GatedVad(aggressiveness=2, gate_db=6)
    assert np.mean([vad.is_voice(frame) for frame in noise.reshape(-1, 160)]) < 0.01
