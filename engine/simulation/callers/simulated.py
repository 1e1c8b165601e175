"""Callers that play a task's brief in a persona's voice."""

from abc import abstractmethod
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, ClassVar, Self

from audio.models.dialogue import load_dialogue_model
from audio.models.files import fingerprint
from engine.call.clock import RandomStreams
from engine.call.lines import Line, PerfectLine
from engine.call.party import Party
from engine.call.speech_output import SpeechOutput, Voice
from engine.call.tools import ToolRunner
from engine.callers.hearing import ExactHearing, Hearing
from engine.callers.model import ModelCaller
from engine.callers.simulated import SimulatedCaller
from engine.settings.schema import TEXT_PRICES, Settings
from engine.simulation.agents.chat import remote_model
from engine.simulation.callers.base import CallerSpec
from engine.simulation.header import without_path
from engine.simulation.wiring import CallParts
from packs.format.pack import Pack
from packs.inputs.errors import BadInput
from personas.caller_policy import CallerPolicy
from personas.inventions import inventions
from personas.persona import Persona
from personas.role import role_prompt
from personas.scripted import ScriptedCaller
from personas.turns import CallerTurns, Habits

if TYPE_CHECKING:
    from engine.simulation.planner import Planner


@dataclass(frozen=True, kw_only=True)
class SimulatedCallerSpec(CallerSpec):
    overlaps_at_random: ClassVar[bool] = True  # or its policy chooses when to speak over the agent

    persona: Persona = field()

    @abstractmethod
    def policy(self, parts: CallParts, hearing: Hearing) -> CallerPolicy:
        """Decides what the caller says, for one call."""

    @classmethod
    def load(cls, planner: "Planner", settings: Settings, pack: Pack) -> Self:
        if stray := list(settings.recording.model_dump(exclude_defaults=True)):
            raise BadInput(f"recording.{stray[0]} and its option are for --caller recording:FILE")
        task = pack.task(settings.task)
        persona = planner.persona(settings, RandomStreams(settings.seed, task.id, settings.trial))
        rubric, broken = planner.rubric(settings, task.id)
        return cls(task=task, persona=persona, rubric=rubric, broken=broken)

    def fingerprints(self) -> dict[str, str]:
        voice = {"voice": without_path(self.persona.voice)}
        return {"persona": fingerprint(self.persona.model_dump(exclude_defaults=True) | voice)}

    def connect(self, parts: CallParts, hearing: Hearing) -> tuple[Party, Line]:
        context, settings, streams = parts.context, parts.plan.settings, parts.plan.streams
        habits = disfluencies = None
        if "turn-taking" in parts.plan.condition.factors:
            from engine.callers.disfluency import Disfluencies  # needs scipy, which is slow to load

            disfluencies = Disfluencies(settings.caller, streams, settings.tick_ms)
            interrupts, backchannels = streams.stream("interrupts"), streams.stream("backchannels")
            habits = Habits(self.persona, interrupts, backchannels, self.overlaps_at_random)
        assert parts.models.caller_voice
        voice = Voice(parts.models.caller_voice, self.persona.pace, streams.seed_for("caller voice"))
        caller = SimulatedCaller(
            context,
            self.policy(parts, hearing),
            hearing,
            CallerTurns(settings.caller, settings.tick_ms, habits, self.persona.patience),
            SpeechOutput(context, "caller", voice),
            ToolRunner(context, parts.world, "caller", settings.tools.delay_ms),
            disfluencies,
        )
        return caller, PerfectLine()


class ScriptedCallerSpec(SimulatedCallerSpec):
    """--caller scripted: rules that follow the task's structured brief."""

    usage = "scripted"

    @classmethod
    def load(cls, planner: "Planner", settings: Settings, pack: Pack) -> Self:
        if pack.task(settings.task).caller.prose:
            raise BadInput(
                f"the briefs of {pack.spec.name} are prose, which the scripted caller cannot follow. "
                "Give --caller openai:MODEL, with --base-url for a server of your own."
            )
        return super().load(planner, settings, pack)

    def fingerprints(self) -> dict[str, str]:
        return super().fingerprints() | {"caller": load_dialogue_model().fingerprint}

    def policy(self, parts: CallParts, hearing: Hearing) -> CallerPolicy:
        by_ear = not isinstance(hearing, ExactHearing)
        seed = parts.plan.streams.seed_for("wording")
        return ScriptedCaller(self.task.caller, parts.plan.pack.spec, seed=seed, by_ear=by_ear)


class ModelCallerSpec(SimulatedCallerSpec):
    """--caller openai:MODEL: a language model that plays the task's brief."""

    usage = "openai:MODEL"
    prices = TEXT_PRICES
    overlaps_at_random = False

    def free_brief(self, pack: Pack) -> str:
        return role_prompt(self.task.caller, pack.spec, self.persona)

    def policy(self, parts: CallParts, hearing: Hearing) -> CallerPolicy:
        plan, brief = parts.plan, self.task.caller
        name, endpoint = plan.settings.caller.model, plan.settings.caller_endpoint
        target = name.partition(":")[2]
        model = None if plan.replies else remote_model(target, endpoint, "caller_llm", plan.ledger)
        return ModelCaller(
            parts.recorder.source("caller", name, endpoint, model),
            self.free_brief(plan.pack),
            partial(inventions, brief, plan.pack.spec),
            partial(parts.world.tools, "caller"),
            plan.settings.limits.tool_rounds,
            parts.context.log,
        )
