"""A call's settings with every name looked up, so that bad input is refused before any work."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from audio.speech.files import fingerprint
from engine.agents.loader import Agent, load_agent
from engine.call.clock import Chance
from engine.settings import Settings
from packs.loader import Pack, load_pack
from packs.schema import Task
from packs.world import expected_change
from personas.conditions import Condition, parse_condition
from personas.persona import Persona, draw_persona, load_persona
from verifier.log import FORMAT, VERSION, Header, Rubric

_STOCK_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
# These change nothing in a call, so they stay out of its log.
_HOST_SETTINGS: dict[str, Any] = {"device": True, "asr": {"cache"}, "tts": {"cache"}}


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

    @property
    def agent_voice(self) -> str:
        return self.settings.tts.voice or next(v for v in _STOCK_VOICES if v != self.persona.voice)

    def header(self, model_fingerprints: dict[str, str]) -> Header:
        call: dict[str, Any] = {
            "pack": self.pack.spec.name,
            "task": self.task.id,
            "trial": self.settings.trial,
            "agent": self.agent.name,
            "persona": self.persona.name,
            "condition": self.condition.name,
            "seed": self.settings.seed,
            "tick_ms": self.settings.tick_ms,
        }
        settings = self.settings.model_dump(exclude=_HOST_SETTINGS) | call
        settings["asr"]["model"] = _without_path(self.settings.asr.model)
        settings["tts"]["voice"] = _without_path(self.agent_voice)
        if self.settings.line.noise_dir:
            settings["line"]["noise_dir"] = _without_path(self.settings.line.noise_dir)
        persona = self.persona.model_dump(exclude_defaults=True) | {
            "voice": _without_path(self.persona.voice)
        }
        fingerprints = {"pack": self.pack.fingerprint, "persona": fingerprint(persona)}
        if self.agent.fingerprint:
            fingerprints["agent"] = self.agent.fingerprint
        return Header(
            format=FORMAT,
            version=VERSION,
            **call,
            settings=settings,
            fingerprints=fingerprints | model_fingerprints,
            rubric=self.rubric,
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
        return Plan(
            settings=settings,
            pack=pack,
            task=task,
            agent=self._agent(settings.agent, pack.spec.name),
            persona=self._persona(settings.persona or drawn),
            condition=condition,
            chance=chance,
            rubric=self._rubric(settings.pack, task.id),
        )

    def _make_rubric(self, pack_name: str, task_id: str) -> Rubric:
        pack = self.pack(pack_name)
        task = pack.tasks[task_id]
        facts = [task.caller.facts, *(request.facts for request in task.caller.requests)]
        names = (
            text for known in facts for name, text in known.items() if pack.spec.facts[name].kind == "name"
        )
        return Rubric(
            today=pack.spec.today,
            checks=task.checks,
            ignore=pack.spec.ignore,
            expected_change=expected_change(pack, task),
            names=tuple(dict.fromkeys(names)),
        )


def _without_path(model: str) -> str:
    """Where a model lies is the host's business. Its fingerprint says which it was."""
    path = Path(model).expanduser()
    return path.name if path.exists() else model
