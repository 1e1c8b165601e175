"""Voice detection and the screen, on the line's own noises and, where marked, on real synthesis."""

from functools import cache

import numpy as np
import pytest
from numpy.random import default_rng

from audio.band import BandPass
from audio.line.effects.loss import PacketLoss
from audio.line.effects.room import Background
from audio.line.noise.scenes import INDOOR_BURSTS, OUTDOOR_BURSTS, built_in_noises
from audio.line.noise.vocal_tics import TICS, off_mic, tic
from audio.samples import FRAME_MS, RATE, SPEECH_DBFS, amplified, level_dbfs, sample_count, silence
from audio.tts.piper import Piper
from audio.vad.detectors import NoiseGate, WebRtc
from audio.vad.non_speech import NonSpeechFilter
from audio.vad.silero import Silero
from engine.settings.schema import VadSettings

VAD = VadSettings()
FRAME = sample_count(FRAME_MS)
LEAD = 5 * RATE  # of noise alone, before the sound under test
VOICES = ("en_US-john-medium", "en_US-ljspeech-medium")


def detector(model):
    inner = WebRtc(VAD.aggressiveness) if model == "webrtc" else Silero(VAD.silero_threshold)
    return NoiseGate(inner, VAD.gate_db, VAD.near_dbfs)


def frames(sound, background="room", snr_db=15):
    loop = built_in_noises(background).scenes[0].background(default_rng(0))
    mixed = Background(background, loop, snr_db, 3, default_rng(1))(
        np.pad(sound, (LEAD, -len(sound) % FRAME))
    )
    return PacketLoss(0.02, 100, default_rng(2))(BandPass()(mixed)).reshape(-1, FRAME)


def voiced(model, heard):
    vad = detector(model)
    return np.array([vad.is_voice(frame) for frame in heard])[LEAD // FRAME :]


def source(sound, new_detector=lambda: Silero(VAD.silero_threshold)):
    vad, screen = detector("webrtc"), NonSpeechFilter(new_detector)
    for index, frame in enumerate(frames(sound)):
        if index == LEAD // FRAME:
            screen.begin()
        screen.hear(frame, vad.is_voice(frame))
    return screen.source()


@cache
def speech(voice):
    return Piper(voice).speak(["Could", "you", "book", "a", "cleaning", "for", "Tuesday?"], 1.0, 0).samples


@pytest.mark.parametrize("model", ["webrtc", "silero"])
@pytest.mark.parametrize("snr_db", [0, 10, 20])
def test_almost_no_drifting_noise_gets_through(model, snr_db):
    assert voiced(model, frames(silence(20 * RATE), snr_db=snr_db)).mean() < 0.01


@pytest.mark.models
@pytest.mark.parametrize("model", ["webrtc", "silero"])
@pytest.mark.parametrize("background", ["babble", "tv"])
def test_the_caller_is_voice_and_other_talkers_are_not(model, background):
    assert voiced(model, frames(silence(20 * RATE), background)).mean() < 0.03
    assert all(voiced(model, frames(speech(voice), background)).mean() > 0.4 for voice in VOICES)


@pytest.mark.models
def test_a_soft_caller_on_a_quiet_line_is_still_voice():
    assert voiced("webrtc", frames(amplified(speech(VOICES[0]), -10), snr_db=50)).mean() > 0.5


@pytest.mark.models
@pytest.mark.parametrize("voice", VOICES)
def test_the_screen_tells_speech_from_an_aside(voice):
    assert (source(speech(voice)), source(off_mic(speech(voice)))) == ("speech", "aside")


class Drifted:
    """Silero, in a state in which it hears nothing."""

    def is_voice(self, frame):
        return False


@pytest.mark.models
@pytest.mark.parametrize("voice", VOICES)
def test_the_screen_keeps_a_turn_that_the_running_detector_misses(voice):
    detectors = iter([Drifted(), Silero(VAD.silero_threshold)])
    assert source(speech(voice), lambda: next(detectors)) == "speech"


@pytest.mark.models
@pytest.mark.parametrize(("gap_ms", "kind"), [(500, "speech"), (160, "aside")])
def test_one_word_with_no_treble_is_no_aside_once_a_pause_has_ended_it(gap_ms, kind):
    word = off_mic(Piper(VOICES[1]).speak(["No."], 1.0, 0).samples)
    loudest = np.abs(word).argmax()
    word = word[max(0, loudest - RATE // 8) :][: RATE // 4]
    assert source(np.pad(word, (0, RATE * gap_ms // 1000))) == kind


@pytest.mark.slow
def test_the_filter_takes_most_tics_and_bursts_for_noise():
    rng = default_rng(0)
    bursts = [make(rng) for make in (INDOOR_BURSTS | OUTDOOR_BURSTS).values()]
    sounds = [
        *(tic(name, rng) for name in TICS * 2),
        *(amplified(b, SPEECH_DBFS - level_dbfs(b)) for b in bursts),
    ]
    assert [source(sound) for sound in sounds].count("noise") >= 8
