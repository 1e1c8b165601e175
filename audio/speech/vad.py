"""Voice activity detection, one 20 ms frame at a time."""

from collections import deque
from typing import Protocol

import webrtcvad

from audio.samples import FRAME_MS, RATE, Samples, level_dbfs, to_pcm16

_FLOOR_WINDOW_MS = 5000
_FLOOR_QUANTILE = 0.05  # even unbroken speech is near silent for this share of its frames
_INAUDIBLE_DBFS = -60.0


class VoiceDetector(Protocol):
    def is_voice(self, frame: Samples) -> bool: ...


class GatedVad:
    """webrtcvad calls steady noise speech, so a frame must also stand out from the noise floor.

    Keeps state: use one for each channel of each call.
    """

    def __init__(self, aggressiveness: int, gate_db: float) -> None:
        self._vad = webrtcvad.Vad(aggressiveness)
        self._gate_db = gate_db
        self._levels: deque[float] = deque(maxlen=_FLOOR_WINDOW_MS // FRAME_MS)

    def is_voice(self, frame: Samples) -> bool:
        level = level_dbfs(frame)
        self._levels.append(level)
        # Asked about every frame, gated or not, because it adapts to what it hears.
        if not self._vad.is_speech(to_pcm16(frame).tobytes(), RATE):
            return False
        floor = sorted(self._levels)[int(len(self._levels) * _FLOOR_QUANTILE)]
        return level > max(floor + self._gate_db, _INAUDIBLE_DBFS)
