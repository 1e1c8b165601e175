"""The two voices of a call. A process loads each only once."""

from functools import cache

from audio.speech.tts import CachedSynthesiser, Synthesiser
from engine.runs.plan import Plan
from engine.settings import TtsSettings


def caller_voice(plan: Plan) -> Synthesiser:
    return _voice(plan.persona.voice, plan.settings.tts)


def agent_voice(plan: Plan) -> Synthesiser:
    return _voice(plan.agent_voice, plan.settings.tts)


@cache
def _voice(name: str, settings: TtsSettings) -> Synthesiser:
    from audio.speech.piper import Piper

    piper = Piper(name, settings.threads)
    return CachedSynthesiser(piper) if settings.cache else piper
