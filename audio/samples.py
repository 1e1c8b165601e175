"""Audio as the engine holds it: mono float32 in -1..1, at the telephone's 8 kHz.

These run several times in every tick, where np.mean and np.clip cost far more than the arithmetic.
"""

import numpy as np
import soxr
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 8000
FRAME_MS = 20  # one phone packet, and one frame of voice detection
# Every voice is set to this level within the telephone band, so a stated SNR is the real one.
SPEECH_DBFS = -24.0
_FULL_SCALE, _LOWEST, _HIGHEST = np.float32(32768), np.float32(-32768), np.float32(32767)


def sample_count(ms: int) -> int:
    return ms * RATE // 1000


def silence(count: int) -> Samples:
    return np.zeros(count, np.float32)


def level_dbfs(samples: Samples) -> float:
    """RMS level. Digital silence reads as -120."""
    energy = np.add.reduce(np.square(samples, dtype=np.float64), axis=None)
    return float(10 * np.log10(energy / samples.size + 1e-12))


def amplified(samples: Samples, gain_db: float) -> Samples:
    return samples * np.float32(10 ** (gain_db / 20))


def to_pcm16(samples: Samples) -> NDArray[np.int16]:
    # Clip first: 1.0 would wrap round to the most negative value.
    clipped: Samples = np.minimum(np.maximum(np.rint(samples * _FULL_SCALE), _LOWEST), _HIGHEST)
    return clipped.astype(np.int16)


def from_pcm16(pcm: NDArray[np.int16]) -> Samples:
    return pcm.astype(np.float32) / _FULL_SCALE


def resample(samples: Samples, from_rate: int, to_rate: int) -> Samples:
    """For whole clips only: resampling tick by tick leaves a click at each edge."""
    return np.asarray(soxr.resample(samples, from_rate, to_rate), np.float32)
