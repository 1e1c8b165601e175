"""The two voices of a call. A process loads each only once."""

from functools import cache

from audio.speech.accent import Accent
from audio.speech.tts import CachedSynthesiser, Synthesiser
from engine.runs.plan import Plan
from engine.settings import TtsSettings
from personas.persona import Persona


def caller_voice(plan: Plan) -> Synthesiser:
    return persona_voice(plan.persona, plan.settings.tts, plan.settings.caller.accent_strength)


def agent_voice(plan: Plan) -> Synthesiser:
    return _voice(plan.agent_voice, plan.settings.tts)


def persona_voice(persona: Persona, settings: TtsSettings, accent_strength: float | None) -> Synthesiser:
    accent = persona.accent and persona.accent.at(accent_strength)
    return _voice(persona.voice, settings, persona.speaker, persona.pitch, accent)


@cache
def _voice(
    name: str, settings: TtsSettings, speaker: int = 0, pitch: float = 0.0, accent: Accent | None = None
) -> Synthesiser:
    from audio.speech.piper import Piper

    piper = Piper(name, settings.threads, speaker, pitch, accent)
    return CachedSynthesiser(piper) if settings.cache else piper
