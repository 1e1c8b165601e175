"""Tells which heading a sentence belongs under, from examples of each."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from personas.encoder import Encoder

Examples = tuple[tuple[str, tuple[str, ...]], ...]

_SHARPNESS = 2.0
_RIDGE = 0.1
_DECIMALS = 6  # the last digits of a matrix product may follow the number of cores


@dataclass(frozen=True)
class Guess:
    label: str
    score: float  # against the other labels: near 1 for an example, and near 0 for no reason to think so
    likeness: float  # the cosine to the label's nearest example


class Classifier:
    """Kernel ridge regression, which unlike a nearest example learns what sets close labels apart."""

    def __init__(self, examples: Examples, encoder: Encoder) -> None:
        self._encoder = encoder
        self._labels = [label for label, _ in examples]
        self._vectors = np.vstack([encoder.encode(texts) for _, texts in examples]).astype(np.float64)
        self._truth = np.repeat(np.eye(len(examples)), [len(texts) for _, texts in examples], axis=0)
        kernel = _kernel(self._vectors @ self._vectors.T) + _RIDGE * np.eye(len(self._vectors))
        self._weights = np.linalg.solve(kernel, self._truth)
        self.guesses = lru_cache(maxsize=1024)(self._guesses)

    def _guesses(self, text: str) -> list[Guess]:
        """Best first."""
        cosines = self._vectors @ self._encoder.encode([text])[0]
        scores = (_kernel(cosines) @ self._weights).round(_DECIMALS)
        likeness = (cosines[:, None] * self._truth).max(axis=0).round(_DECIMALS)
        found = map(Guess, self._labels, scores.tolist(), likeness.tolist())
        return sorted(found, key=lambda guess: -guess.score)


@lru_cache(maxsize=16)
def classifier(examples: Examples, encoder: Encoder) -> Classifier:
    """Fitted once in a process, however many calls it places."""
    return Classifier(examples, encoder)


def _kernel(cosines: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.exp(_SHARPNESS * (cosines - 1))
