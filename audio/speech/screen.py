"""Tells speech into the phone from a cough, a horn, or words to someone in the room.

Whisper finds words in all of them, so this goes by the sound alone.
"""

from typing import Literal

import numpy as np

from audio.samples import FRAME_MS, RATE, Samples, sample_count
from audio.speech.recent import Recent
from audio.speech.vad import VoiceDetector

Source = Literal["speech", "noise", "aside"]

_WINDOW = np.hanning(sample_count(FRAME_MS))
_TREBLE = slice(1500 * len(_WINDOW) // RATE, None)  # the bins from 1,500 Hz up
# Treble does not carry round the head. Speech into a phone has about a tenth of its energy there.
_OFF_MIC_SHARE = 10 ** (-25 / 10)
_LAPSE_MS = 300


class Screen:
    def __init__(self, second_opinion: VoiceDetector) -> None:
        self._second_opinion = second_opinion
        self._background_treble = Recent(0.0)
        self._doubted_ms = 0  # since the second opinion last heard speech
        self.restart()

    def restart(self) -> None:
        """A new stretch of sound begins."""
        self._agreed = False
        self._energy = self._treble = 0.0
        self._frames = 0

    def hear(self, frame: Samples, voice: bool) -> None:
        self._doubted_ms = 0 if self._second_opinion.is_voice(frame) else self._doubted_ms + FRAME_MS
        self._agreed |= not self._doubted_ms
        power = np.abs(np.fft.rfft(frame * _WINDOW)) ** 2
        if voice:
            self._energy += power.sum()
            self._treble += power[_TREBLE].sum()
            self._frames += 1
        else:
            self._background_treble.add(float(power[_TREBLE].sum()))

    @property
    def has_lapsed(self) -> bool:
        """The speech is over, and whatever sound goes on is something else, such as a siren."""
        return self._agreed and self._doubted_ms > _LAPSE_MS

    def source(self) -> Source:
        """Of the stretch so far."""
        if not self._agreed:
            return "noise"
        own_treble = self._treble - self._frames * self._background_treble.quantile(0.5)
        return "aside" if own_treble < _OFF_MIC_SHARE * self._energy else "speech"
