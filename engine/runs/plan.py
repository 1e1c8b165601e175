"""A call's settings with every name looked up, so that bad input is refused before any work."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from audio.speech.files import fingerprint
from engine.agents.loader import Agent, load_agent
from engine.call.clock import Chance
from engine.config import flattened
from engine.llm import recording
from engine.llm.recording import Preamble, Recording, read_recording
from engine.settings import Settings
from packs.errors import BadInput
from packs.loader import Pack, load_pack
from packs.schema import Task
from personas.conditions import Condition, parse_condition
from personas.encoder import load_encoder
from personas.persona import Persona, draw_persona, load_persona
from verifier.log import FORMAT, VERSION, Header, Rubric
from verifier.rubric import rubric_for

_STOCK_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
# These change nothing in a call, so they stay out of its log.
_CONNECTION = {"base_url", "api_key_env", "timeout_s", "retries"}
_HOST_SETTINGS: dict[str, Any] = {
    "device": True,
    "replay": True,
    "asr": {"cache"},
    "tts": {"cache"},
    "llm": _CONNECTION,
    "caller_llm": _CONNECTION,
}
_PROFILE = {"first_token_ms", "tokens_per_s"}


@dataclass(frozen=True)
class Plan:
    settings: Settings
    pack: Pack
    task: Task
    agent: Agent
    persona: Persona
    condition: Condition
    chance: Chance
    rubric: Rubric
    recording: Recording | None  # to take the models' replies from

    @property
    def agent_name(self) -> str:
        name = self.agent.name
        return f"local:{_without_path(name.removeprefix('local:'))}" if self.agent.kind == "local" else name

    @property
    def caller_listens(self) -> bool:
        return self.settings.caller.hears == "asr" and self.condition.has_audio

    @property
    def measures(self) -> bool:
        """Whether the model's own time is charged. Whoever gives a profile means it to be used."""
        llm = self.settings.llm
        if llm.timing == "auto":
            return self.agent.kind == "openai" and not _PROFILE & llm.model_fields_set
        return llm.timing == "measured"

    @property
    def agent_voice(self) -> str:
        return self.settings.tts.voice or next(v for v in _STOCK_VOICES if v != self.persona.voice)

    def header(self, model_fingerprints: dict[str, str]) -> Header:
        call: dict[str, Any] = {
            "pack": self.pack.spec.name,
            "task": self.task.id,
            "trial": self.settings.trial,
            "agent": self.agent_name,
            "persona": self.persona.name,
            "condition": self.condition.name,
            "seed": self.settings.seed,
            "tick_ms": self.settings.tick_ms,
        }
        settings = self.settings.model_dump(exclude=_HOST_SETTINGS) | call
        settings["asr"]["model"] = _without_path(self.settings.asr.model)
        settings["llm"]["timing"] = "measured" if self.measures else "declared"
        settings["tts"]["voice"] = _without_path(self.agent_voice)
        if self.settings.line.noise_dir:
            settings["line"]["noise_dir"] = _without_path(self.settings.line.noise_dir)
        persona = self.persona.model_dump(exclude_defaults=True) | {
            "voice": _without_path(self.persona.voice)
        }
        fingerprints = {"pack": self.pack.fingerprint, "persona": fingerprint(persona)}
        if self.agent.fingerprint:
            fingerprints["agent"] = self.agent.fingerprint
        if self.settings.caller.model == "scripted":
            fingerprints["caller"] = load_encoder().fingerprint
        return Header(
            format=FORMAT,
            version=VERSION,
            **call,
            settings=settings,
            fingerprints=fingerprints | model_fingerprints,
            rubric=self.rubric,
        )

    def preamble(self, header: Header) -> Preamble:
        """With the settings that place this call again, whatever the defaults are by then."""
        unset = {f"llm.{name}" for name in _PROFILE - self.settings.llm.model_fields_set}
        settings = flattened(self.settings.model_dump(exclude=_HOST_SETTINGS))
        return Preamble(
            format=recording.FORMAT,
            version=recording.VERSION,
            settings={name: value for name, value in settings if name not in unset},
            fingerprints=header.fingerprints,
        )


class Planner:
    """Reads each pack, agent and persona once, however many calls use it."""

    def __init__(self) -> None:
        self.pack = cache(load_pack)
        self._agent = cache(load_agent)
        self._persona = cache(load_persona)
        self._rubric = cache(self._make_rubric)

    def plan(self, settings: Settings) -> Plan:
        pack = self.pack(settings.pack)
        task = pack.task(settings.task)
        chance = Chance(settings.seed, task.id, settings.trial)
        condition = parse_condition(settings.condition)
        drawn = draw_persona(chance.stream("persona"), accented="accents" in condition.factors)
        agent = self._agent(settings.agent, pack.spec.name)
        return Plan(
            settings=settings,
            pack=pack,
            task=task,
            agent=agent,
            persona=self._persona(settings.persona or drawn),
            condition=condition,
            chance=chance,
            rubric=self._rubric(settings.pack, task.id),
            recording=_recording(Path(settings.replay).expanduser(), agent) if settings.replay else None,
        )

    def _make_rubric(self, pack_name: str, task_id: str) -> Rubric:
        pack = self.pack(pack_name)
        return rubric_for(pack, pack.tasks[task_id])


def _recording(folder: Path, agent: Agent) -> Recording:
    found = read_recording(folder)
    # A Python agent may keep a prompt of its own, where no request shows it.
    if agent.fingerprint and found.preamble.fingerprints.get("agent") != agent.fingerprint:
        raise BadInput(f"cannot replay {folder}: the agent's code has changed since it was recorded")
    return found


def _without_path(model: str) -> str:
    """Where a model lies is the host's business. Its fingerprint says which it was."""
    path = Path(model).expanduser()
    return path.name if path.exists() else model
