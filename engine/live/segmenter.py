"""Segments an external party's audio into utterances, and has them transcribed for the log and the caller."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from audio.asr.recogniser import MAX_CLIP_MS, Recogniser
from audio.samples import FRAME_MS, Samples
from audio.vad.detectors import VoiceDetector
from engine.call.jobs import Executor, Pending
from engine.call.party import Signal, TimedSignal
from engine.live.link import TranscribedSpan
from verifier.log.schema import Heard

SHORT_PAUSE_MS = 300  # a listener does not take so short a pause for the end of a turn

_ONSET = 60 // FRAME_MS  # a shorter sound is a click. These are in ticks, and a live tick is one frame.
_PRE_ROLL = 200 // FRAME_MS
_SHORT_PAUSE = SHORT_PAUSE_MS // FRAME_MS
_LONG = 8000 // FRAME_MS  # past this a short pause ends a clip, so little is left to decode at the end
_HANGOVER = 160 // FRAME_MS  # voice detection outlasts the sound
_SHORTEST_WORD = 120 // FRAME_MS  # on average. A transcript with more words means lost audio.
_LONGEST = MAX_CLIP_MS // FRAME_MS

_ONSET_TICKS = 10  # speech is noticed a little after it begins


@dataclass
class AsrClip:
    """The audio of one ASR decode, with voice from tick `start` to `end`."""

    start: int
    end: int
    frames: list[Samples]
    text: Pending[str] | None = None  # set when the clip is whole

    def timed(self, text: str) -> Iterator[tuple[int, str]]:
        """Each word with the tick in which it ends, estimated by spreading the words evenly."""
        words = text.split()
        for number, word in enumerate(words, 1):
            yield self.start + (self.end - 1 - self.start) * number // len(words), word


@dataclass
class DetectedUtterance:
    """One utterance, in as many clips as ASR needs."""

    number: int
    clips: list[AsrClip] = field(default_factory=list)
    cut: bool = False

    @property
    def span(self) -> range:
        return range(self.clips[0].start, self.clips[-1].end)


class SpeechSegmenter:
    def __init__(
        self,
        vad: VoiceDetector,
        recogniser: Recogniser,
        executor: Executor,
        pause_ms: int,
        gives_words: bool = False,
    ) -> None:
        self._vad, self._recogniser, self._executor = vad, recogniser, executor
        self._pause = pause_ms // FRAME_MS
        self._long = _LONGEST if gives_words else _LONG  # a span's text cannot be split
        self.transcribed_spans: list[TranscribedSpan] = []
        self._recent: deque[Samples] = deque(maxlen=_PRE_ROLL + _ONSET)
        self._run = 0  # of unbroken voice
        self._clip: AsrClip | None = None
        self.utterances: list[DetectedUtterance] = []
        self.current: DetectedUtterance | None = None  # may still continue
        self.now = 0  # the next tick
        self.fault: Exception | None = None  # the first ASR error

    @property
    def quiet_for(self) -> int:
        return self.now - (self.utterances[-1].span.stop if self.utterances else 0)

    @property
    def speaking(self) -> bool:
        """Whether the party is speaking, as far as can be told at this tick."""
        return self.current is not None and self.quiet_for < _SHORT_PAUSE

    @property
    def settled(self) -> int:
        """The tick before which the segmentation is final."""
        return self.current.span.start if self.current else self.now - self._run

    def hear(self, frame: Samples) -> None:
        self.now += 1
        self._run = self._run + 1 if self._vad.is_voice(frame) else 0
        self._recent.append(frame)
        if self._clip:
            self._follow(self._clip, frame)
        elif self._run >= _ONSET:
            self._begin()
        if self.quiet_for >= self._pause:
            self.finish()

    def finish(self) -> None:
        self._close_clip()
        self.current = None

    def transcription(self, clip: AsrClip) -> Callable[[], str]:
        if text := self._own_transcript(clip):
            return lambda: text
        return partial(self._transcribe, np.concatenate(clip.frames))

    def _own_transcript(self, clip: AsrClip) -> str:
        """The party's own transcript, if the clip consists of whole spans: spans have no word timings."""
        spans = [p for p in self.transcribed_spans if p.ticks.start < clip.end and clip.start < p.ticks.stop]
        if not (spans and all(span.text for span in spans)):
            return ""
        # Less than a pause lies outside the clip, so no other clip has a part of them.
        before, after = clip.start - spans[0].ticks.start, spans[-1].ticks.stop - clip.end
        if not (-_HANGOVER <= before < self._pause and -_HANGOVER <= after < self._pause):
            return ""
        text = " ".join(span.text for span in spans)
        return text if len(text.split()) * _SHORTEST_WORD <= clip.end - clip.start else ""

    def _transcribe(self, sound: Samples) -> str:
        """Errors are stored, not raised: this may run after the call, when raising would lose the log."""
        try:
            return self._recogniser.transcribe(sound)
        except Exception as error:
            self.fault = self.fault or error
            return ""

    def _begin(self) -> None:
        self._clip = AsrClip(self.now - self._run, self.now, list(self._recent))
        if self.current is None:
            self.current = DetectedUtterance(len(self.utterances) + 1, [self._clip])
            self.utterances.append(self.current)
        else:
            self.current.clips.append(self._clip)

    def _follow(self, clip: AsrClip, frame: Samples) -> None:
        clip.frames.append(frame)
        if self._run:
            clip.end = self.now
        if len(clip.frames) >= (self._long if self.quiet_for >= _SHORT_PAUSE else _LONGEST):
            self._close_clip()

    def _close_clip(self) -> None:
        if clip := self._clip:
            clip.text = self._executor.submit(self.transcription(clip))
            self._clip, self._run = None, 0
            self._recent.clear()


class LiveHearing:
    """Uses the same transcripts as the log. ASR starts at each pause, ahead of the caller's turn."""

    def __init__(self, speech: SpeechSegmenter) -> None:
        self._speech = speech

    def notices(self, signal: Signal) -> bool:
        return signal.speaking

    def understand(self, signals: Sequence[TimedSignal]) -> tuple[str, Sequence[Heard]]:
        if not signals:
            return "", ()
        first, last = signals[0][0], signals[-1][0]
        clips = [clip for utterances in tuple(self._speech.utterances) for clip in tuple(utterances.clips)]
        finals = [
            self._final(clip, first - _ONSET_TICKS)
            for clip in clips
            if first < clip.end and clip.start <= last
        ]
        return " ".join(final.text for final in finals).strip(), finals

    def _final(self, clip: AsrClip, since: int) -> Heard:
        clip = replace(clip, frames=list(clip.frames))  # the loop may still be adding to it
        text = clip.text.result() if clip.text else self._speech.transcription(clip)()
        words = " ".join(word for tick, word in clip.timed(text) if tick >= since)
        return Heard(type="final", side="caller", text=words, start=max(clip.start, since), end=clip.end)
