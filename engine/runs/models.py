"""The speech models that a call needs. A process loads each only once."""

from dataclasses import dataclass
from functools import cache

from audio.speech.asr import CachedRecogniser, Recogniser
from audio.speech.tts import SilentSynthesiser, Synthesiser
from engine.runs.plan import Plan
from engine.runs.voices import agent_voice, caller_voice
from engine.settings import AsrSettings


@dataclass(frozen=True)
class Models:
    caller_voice: Synthesiser
    agent_voice: Synthesiser
    recogniser: Recogniser | None  # None in a text call

    def fingerprints(self) -> dict[str, str]:
        if self.recogniser is None:
            return {}
        return {name: model.fingerprint for name, model in vars(self).items()}


def load_models(plan: Plan) -> Models:
    if not plan.condition.has_audio:
        return Models(SilentSynthesiser(), SilentSynthesiser(), None)
    recogniser = _recogniser(plan.settings.asr)
    return Models(caller_voice(plan), agent_voice(plan), recogniser)


@cache
def _recogniser(settings: AsrSettings) -> Recogniser:
    from audio.speech.whisper import Whisper

    whisper = Whisper(settings.model, settings.threads, settings.short_window)
    return CachedRecogniser(whisper) if settings.cache else whisper
