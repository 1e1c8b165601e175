"""The seam for speech recognition."""

from typing import Protocol

from audio.samples import Samples
from audio.speech.cache import cached

MAX_CLIP_MS = 30_000  # Whisper's window


class Recogniser(Protocol):
    @property
    def fingerprint(self) -> str:
        """Changes whenever the same clip could be read differently."""

    def transcribe(self, clip: Samples) -> str: ...


class CachedRecogniser:
    def __init__(self, inner: Recogniser) -> None:
        self._inner = inner
        self.fingerprint = inner.fingerprint

    def transcribe(self, clip: Samples) -> str:
        key = self.fingerprint.encode() + clip.tobytes()
        return cached("transcripts", key, lambda: self._inner.transcribe(clip).encode()).decode()
