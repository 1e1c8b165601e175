"""Stand-ins that honour the real seams, so that a whole audio call takes a fraction of a second."""

from itertools import groupby

import numpy as np

from audio.samples import RATE, SPEECH_DBFS, amplified, level_dbfs, sample_count, silence
from audio.speech.tts import Speech
from engine import Reply
from engine.call.mouth import Mouth, Voice
from engine.call.party import Output

WORD_MS = 300
_GAP_MS = 60
_LOWEST_HZ, _STEP_HZ = 500, 10


class Whistle:
    """A voice that whistles each word at its own pitch, and the recogniser that understands it."""

    fingerprint = "whistle"

    def __init__(self):
        self.vocabulary = []
        self.decodes = 0

    def speak(self, words, pace, seed):
        self.vocabulary += [word for word in dict.fromkeys(words) if word not in self.vocabulary]
        phase = np.random.default_rng(seed).uniform(0, 6)
        sounds = [self._tone(self.vocabulary.index(word), phase) for word in words]
        step = sample_count(WORD_MS)
        return Speech(np.concatenate(sounds), tuple(range(step, step * len(words) + 1, step)))

    def transcribe(self, clip):
        self.decodes += 1
        frames = clip.reshape(-1, sample_count(20))
        runs = groupby(frames, lambda frame: level_dbfs(frame) > SPEECH_DBFS - 5)
        tones = [np.concatenate(list(run)) for loud, run in runs if loud]
        pitches = [np.abs(np.fft.rfft(tone, RATE)).argmax() for tone in tones if len(tone) > RATE / 10]
        return " ".join(self.vocabulary[round((hertz - _LOWEST_HZ) / _STEP_HZ)] for hertz in pitches)

    def _tone(self, index, phase):
        seconds = np.arange(sample_count(WORD_MS - _GAP_MS)) / RATE
        tone = np.sin(2 * np.pi * (_LOWEST_HZ + _STEP_HZ * index) * seconds + phase).astype(np.float32)
        return np.concatenate([amplified(tone, SPEECH_DBFS + 3), silence(sample_count(_GAP_MS))])


class Recital:
    """A model that gives its replies in order, then nothing, and keeps what it was shown."""

    def __init__(self, *replies):
        self.replies = list(replies)
        self.chats = []

    def __call__(self, chat):
        self.chats.append(chat)
        return self.replies.pop(0) if self.replies else Reply()

    @property
    def history(self):
        return [(message.role, message.content) for message in self.chats[-1].messages]


class Puppet:
    """A caller that speaks at set times, whatever the agent does, and then wants to hang up."""

    def __init__(self, stage, voice, lines, leave_ms):
        self._clock, self._lines, self._leave_ms = stage.clock, dict(lines), leave_ms
        self._mouth = Mouth(stage, "caller", Voice(voice))

    def step(self, incoming):
        now_ms = self._clock.now * self._clock.tick_ms
        if line := self._lines.get(now_ms):
            self._mouth.say(line, "backchannel" if line == "Uh-huh." else "turn")
        return Output(*self._mouth.play(), leaving="caller_hung_up" if now_ms >= self._leave_ms else None)

    def stop(self):
        self._mouth.stop()
