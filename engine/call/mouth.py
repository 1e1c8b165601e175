"""Turns text into sound a tick at a time, and keeps count of the words that were played."""

from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from audio.samples import Samples, sample_count, silence
from audio.speech.tts import Speech, Synthesiser
from audio.text.script import sentences
from engine.call.clock import stable_seed
from engine.call.jobs import Job
from engine.call.stage import Stage
from packs.schema import Side
from verifier.log import Cut, Say, Speaking, SpeechKind

_SENTENCE_PAUSE_MS = 240


@dataclass(frozen=True)
class Voice:
    synthesiser: Synthesiser
    pace: float = 1.0
    seed: int = 0


@dataclass
class Utterance:
    number: int
    kind: SpeechKind
    words: list[str]
    sentences: deque[Job[Speech]]  # those still to come
    audio: Samples = field(default_factory=lambda: silence(0))  # synthesised but not yet played
    word_ends: list[int] = field(default_factory=list)
    position: int = 0  # samples played
    played: int = 0  # words played
    cut: bool = False

    @property
    def played_text(self) -> str:
        return " ".join(self.words[: self.played])


class Mouth:
    def __init__(self, stage: Stage, side: Side, voice: Voice) -> None:
        self._stage, self._side, self._voice = stage, side, voice
        self._queue: deque[Utterance] = deque()
        self._count = 0
        self._said: Counter[str] = Counter()
        self.finished_at = -1  # the last tick on which an utterance reached its own end

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    @property
    def speaking(self) -> bool:
        return self.busy and self._queue[0].position > 0

    def say(
        self, text: str, kind: SpeechKind = "turn", delay_ms: Callable[[str], float] = lambda _: 0
    ) -> Utterance | None:
        """Queue text, if it has anything to say. Each sentence waits `delay_ms(text up to its end)`."""
        utterance = Utterance(self._count + 1, kind, [], deque())
        written = ""
        for sentence in sentences(text):
            utterance.words += sentence
            written += " ".join(sentence) + " "
            utterance.sentences.append(self._stage.start(self._synthesis(sentence), delay_ms(written)))
        if not utterance.words:
            return None
        self._count += 1
        self._queue.append(utterance)
        self._stage.log(Say(side=self._side, utterance=utterance.number, text=written.strip()))
        return utterance

    def play(self) -> tuple[Samples, Speaking | None]:
        """This tick's sound."""
        size = self._stage.clock.tick_samples
        if not self._queue:
            return silence(size), None
        now = self._queue[0]
        while len(now.audio) < size and now.sentences and now.sentences[0].ready():
            _append(now, now.sentences.popleft().result())
        if not now.word_ends:  # still waiting for the first sentence
            return silence(size), None
        chunk, now.audio = now.audio[:size], now.audio[size:]
        now.position += size
        before = now.played
        while now.played < len(now.word_ends) and now.word_ends[now.played] <= now.position:
            now.played += 1
        if not (len(now.audio) or now.sentences):
            self._queue.popleft()
            self.finished_at = self._stage.clock.now
        speaking = Speaking(utterance=now.number, kind=now.kind, words=tuple(now.words[before : now.played]))
        return np.concatenate([chunk, silence(size - len(chunk))]), speaking

    def stop(self) -> None:
        """Fall silent at once, and drop all that was queued."""
        while self._queue:
            utterance = self._queue.popleft()
            utterance.cut = True
            for job in utterance.sentences:
                job.cancel()
            unplayed = " ".join(utterance.words[utterance.played :])
            self._stage.log(Cut(side=self._side, utterance=utterance.number, unplayed=unplayed))

    def _synthesis(self, sentence: list[str]) -> Callable[[], Speech]:
        # Seeded by the words and not by their place in the call, so that two agents hear the same
        # sentence alike. Said again it sounds different, or a mishearing would only recur.
        text = " ".join(sentence)
        self._said[text] += 1
        seed = stable_seed(self._voice.seed, text, self._said[text])
        return partial(self._voice.synthesiser.speak, sentence, self._voice.pace, seed)


def _append(utterance: Utterance, speech: Speech) -> None:
    pause = silence(sample_count(_SENTENCE_PAUSE_MS) if utterance.word_ends else 0)
    start = utterance.position + len(utterance.audio) + len(pause)
    utterance.word_ends += [start + end for end in speech.word_ends]
    utterance.audio = np.concatenate([utterance.audio, pause, speech.samples])
