"""The G.711 μ-law codec."""

import numpy as np
from numpy.typing import NDArray

from audio.samples import Samples, from_pcm16, to_pcm16

_BIAS = 0x84
_SIGN = 0x80


def _encoding_table() -> NDArray[np.uint8]:
    """The code of each 16-bit sample, indexed by the sample's bits."""
    pcm = np.arange(1 << 16, dtype=np.uint16).view(np.int16).astype(np.int32)
    magnitude = np.minimum(np.abs(pcm) + _BIAS, 0x7FFF)
    segment = np.frexp(magnitude)[1] - 8
    step = (magnitude >> (segment + 3)) & 0xF
    return np.asarray(0xFF - (np.where(pcm < 0, _SIGN, 0) | segment << 4 | step), np.uint8)


def _decoding_table() -> Samples:
    code = 0xFF - np.arange(256)
    magnitude = ((((code & 0xF) << 3) + _BIAS) << (code >> 4 & 7)) - _BIAS
    return from_pcm16(np.where(code & _SIGN, -magnitude, magnitude).astype(np.int16))


_ENCODE = _encoding_table()
_DECODE = _decoding_table()


def encode(samples: Samples) -> NDArray[np.uint8]:
    return _ENCODE[to_pcm16(samples).view(np.uint16)]


def decode(codes: NDArray[np.uint8]) -> Samples:
    return _DECODE[codes]
