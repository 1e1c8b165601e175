"""Tells speech into the phone from a cough, a horn, or words to someone in the room.

Whisper finds words in all of them, so this goes by the sound alone.
"""

from collections import deque
from collections.abc import Callable
from typing import Literal

import numpy as np

from audio.samples import FRAME_MS, RATE, Samples, sample_count
from audio.vad.detectors import RunningQuantile, VoiceDetector

SoundKind = Literal["speech", "noise", "aside"]

_WINDOW = np.hanning(sample_count(FRAME_MS))
_TREBLE = slice(1500 * len(_WINDOW) // RATE, None)  # the bins from 1,500 Hz up
# Treble does not carry round the head. Speech into a phone has about a tenth of its energy there,
# and a dull voice a few thousandths.
_OFF_MIC_SHARE = 10 ** (-33 / 10)
_BACKGROUND_QUANTILE = 0.8  # noise swells, and its treble must not pass for the speaker's
_MIN_ASIDE_MS = 400  # one word, such as "no" or "four", may have no treble at all
_WORD_END_MS = 200  # in noise, the closure of a "p" or "t" within an aside can last over 100 ms
_LAPSE_MS = 300
_LEAD_IN_MS = 360
_MIN_SPEECH_MS = 100  # a new detector also fires for a moment on a cough


class NonSpeechFilter:
    """Speech is what either of two detectors hears: one has followed the call, and one starts with the sound.

    Silero is recurrent. Minutes into a call, its state can hide a whole turn that a new one hears well,
    while a new one misses some short words.
    """

    def __init__(self, new_detector: Callable[[], VoiceDetector]) -> None:
        self._new_detector, self._running = new_detector, new_detector()
        self._fresh: VoiceDetector | None = None
        self._lead_in: deque[Samples] = deque(maxlen=_LEAD_IN_MS // FRAME_MS)
        self._background_treble = RunningQuantile(0.0)
        self._doubted_ms = 0  # since either detector last heard speech
        self.end()

    def begin(self) -> None:
        """Starts a new segment of sound."""
        self.end()
        self._fresh = self._new_detector()
        for frame in self._lead_in:
            self._fresh.is_voice(frame)

    def end(self) -> None:
        self._fresh = None
        self._agreed = False
        self._energy = self._treble = 0.0
        self._frames = self._fresh_ms = self._quiet_ms = 0

    def hear(self, frame: Samples, voice: bool) -> None:
        self._lead_in.append(frame)
        self._doubted_ms = 0 if self._is_speech(frame) else self._doubted_ms + FRAME_MS
        self._agreed |= not self._doubted_ms
        self._quiet_ms = 0 if voice else self._quiet_ms + FRAME_MS
        power = np.abs(np.fft.rfft(frame * _WINDOW)) ** 2
        if voice:
            self._energy += power.sum()
            self._treble += power[_TREBLE].sum()
            self._frames += 1
        else:
            self._background_treble.add(float(power[_TREBLE].sum()))

    def _is_speech(self, frame: Samples) -> bool:
        fresh_hears = self._fresh is not None and self._fresh.is_voice(frame)
        self._fresh_ms += FRAME_MS * fresh_hears
        return self._running.is_voice(frame) or (fresh_hears and self._fresh_ms >= _MIN_SPEECH_MS)

    @property
    def has_lapsed(self) -> bool:
        """The speech is over, and whatever sound goes on is something else, such as a siren."""
        return self._agreed and self._doubted_ms > _LAPSE_MS

    def source(self) -> SoundKind:
        """What the segment so far is."""
        if not self._agreed:
            return "noise"
        own_treble = self._treble - self._frames * self._background_treble.quantile(_BACKGROUND_QUANTILE)
        is_one_word = self._quiet_ms >= _WORD_END_MS and self._frames * FRAME_MS < _MIN_ASIDE_MS
        return "aside" if own_treble < _OFF_MIC_SHARE * self._energy and not is_one_word else "speech"
