"""How the agent hears: voice detection, endpointing and streaming recognition."""

from collections import deque
from functools import partial
from typing import Literal, Protocol

import numpy as np

from audio.samples import FRAME_MS, Samples, sample_count
from audio.speech.asr import MAX_CLIP_MS, Recogniser
from audio.speech.vad import VoiceDetector
from engine.call.jobs import Job
from engine.call.party import Signal
from engine.call.stage import Stage
from engine.cascade.turns import Endpointer, Stretch
from engine.settings import AsrSettings
from verifier.log import Endpoint, Heard

_PRE_ROLL_MS = 300  # detection comes late, and without this the first digit of a number is lost
_PAUSE_MS = 200


class Ears(Protocol):
    stretch: Stretch | None  # the speech under way
    hears_voice: bool

    @property
    def busy(self) -> bool:
        """The caller is speaking, or a final transcript is on its way."""

    def listen(self, incoming: Signal) -> list[Heard]:
        """Take one tick, and return the final transcripts that it releases."""

    def stop(self) -> None: ...


class Transcripts:
    """Decodes under way. They are released in order, so a partial never follows its final."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._queue: deque[tuple[Job[str], Literal["partial", "final"], int, int]] = deque()

    def __bool__(self) -> bool:
        return bool(self._queue)

    def expect(self, job: Job[str], kind: Literal["partial", "final"], stretch: Stretch) -> None:
        self._queue.append((job, kind, stretch.start, stretch.end))

    def release(self) -> list[Heard]:
        finals = []
        while self._queue and self._queue[0][0].ready():
            job, kind, start, end = self._queue.popleft()
            heard = Heard(type=kind, side="agent", text=job.result(), start=start, end=end)
            self._stage.log(heard)
            if kind == "final":
                finals.append(heard)
        return finals

    def cancel(self) -> None:
        while self._queue:
            self._queue.popleft()[0].cancel()


class StreamingEars:
    """Makes a streaming recogniser of one that takes whole clips, by decoding the stretch so far."""

    def __init__(
        self,
        stage: Stage,
        vad: VoiceDetector,
        onset_ms: int,
        endpointer: Endpointer,
        recogniser: Recogniser,
        settings: AsrSettings,
    ) -> None:
        self._stage, self._vad, self._onset_ms = stage, vad, onset_ms
        self._endpointer, self._recogniser, self._settings = endpointer, recogniser, settings
        self._transcripts = Transcripts(stage)
        self._frames: list[Samples] = []
        self._run_ms = 0  # of unbroken voice
        self._undecoded_ms = 0  # of speech, since the last partial
        self._at_pause: Job[str] | None = None  # the partial that no voice has followed
        self.stretch: Stretch | None = None
        self.hears_voice = False

    @property
    def busy(self) -> bool:
        return bool(self.stretch or self._transcripts)

    def listen(self, incoming: Signal) -> list[Heard]:
        self.hears_voice = False
        for frame in incoming.audio.reshape(-1, sample_count(FRAME_MS)):
            voice = self._vad.is_voice(frame)
            self.hears_voice |= voice
            self._frames.append(frame)
            if self.stretch:
                self._follow(self.stretch, voice)
            else:
                self._await_onset(voice)
        return self._transcripts.release()

    def stop(self) -> None:
        self._transcripts.cancel()

    def _await_onset(self, voice: bool) -> None:
        self._run_ms = self._run_ms + FRAME_MS if voice else 0
        del self._frames[: -(_PRE_ROLL_MS + self._onset_ms) // FRAME_MS]
        if self._run_ms >= self._onset_ms:
            clock = self._stage.clock  # what arrives now was said in the tick before
            start = clock.now - 1 - (self._run_ms - 1) // clock.tick_ms
            self.stretch = Stretch(start, clock.now, voice_ms=self._run_ms)
            self._undecoded_ms, self._run_ms, self._at_pause = self._run_ms, 0, None

    def _follow(self, stretch: Stretch, voice: bool) -> None:
        self._undecoded_ms += FRAME_MS
        if voice:
            stretch.voice_ms += FRAME_MS
            stretch.silence_ms, stretch.end, self._at_pause = 0, self._stage.clock.now, None
        else:
            stretch.silence_ms += FRAME_MS
        # The length limit also ends a stretch that noise would hold open for ever.
        if self._endpointer.has_ended(stretch) or len(self._frames) * FRAME_MS >= MAX_CLIP_MS:
            self._finish(stretch)
        elif stretch.silence_ms == _PAUSE_MS:
            self._at_pause = self._partial(stretch)
        elif voice and self._undecoded_ms >= self._settings.partial_every_ms:
            self._partial(stretch)

    def _partial(self, stretch: Stretch) -> Job[str]:
        job, self._undecoded_ms = self._decode(), 0
        self._transcripts.expect(job, "partial", stretch)
        return job

    def _finish(self, stretch: Stretch) -> None:
        self._stage.log(Endpoint(side="agent"))
        job = self._at_pause.again(self._settings.delay_ms) if self._at_pause else self._decode()
        self._transcripts.expect(job, "final", stretch)
        self.stretch, self._frames = None, []

    def _decode(self) -> Job[str]:
        clip = np.concatenate(self._frames)
        return self._stage.start(partial(self._recogniser.transcribe, clip), self._settings.delay_ms)


class TextEars:
    """Reads the caller's words without error or delay, and knows when each utterance ends."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._words: list[str] = []
        self.stretch: Stretch | None = None
        self.hears_voice = False

    @property
    def busy(self) -> bool:
        return self.stretch is not None

    def listen(self, incoming: Signal) -> list[Heard]:
        clock, self.hears_voice = self._stage.clock, incoming.speaking
        if incoming.speaking:
            self.stretch = self.stretch or Stretch(clock.now - 1, clock.now)
            self.stretch.voice_ms += clock.tick_ms
            self.stretch.end = clock.now
            self._words += incoming.words
            return []
        if self.stretch is None:
            return []
        text = " ".join(self._words)
        heard = Heard(type="final", side="agent", text=text, start=self.stretch.start, end=self.stretch.end)
        self._stage.log(heard)
        self.stretch, self._words = None, []
        return [heard]

    def stop(self) -> None:
        """Nothing is ever under way."""
