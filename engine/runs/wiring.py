"""Puts a call together from its parts."""

from audio.speech.vad import GatedVad
from engine.call.caller import Caller
from engine.call.clock import Clock
from engine.call.jobs import Executor
from engine.call.lines import Line, PerfectLine, PhoneLine
from engine.call.loop import Call
from engine.call.mouth import Mouth, Voice
from engine.call.referee import Referee
from engine.call.stage import Stage
from engine.call.tools import ToolRunner
from engine.cascade.agent import Cascade
from engine.cascade.ears import Ears, StreamingEars, TextEars
from engine.cascade.mind import Mind
from engine.cascade.turns import BargeInOnDuration, EndOnSilence
from engine.runs.models import Models
from engine.runs.plan import Plan
from packs.world import World
from personas.scripted import ScriptedCaller
from personas.turns import CallerTurns, Habits


def wire(plan: Plan, models: Models, world: World, executor: Executor) -> Call:
    stage = Stage(Clock(plan.settings.tick_ms), executor)
    return Call(
        stage=stage,
        caller=_caller(plan, models, world, stage),
        agent=_agent(plan, models, world, stage),
        line_to_agent=_phone_line(plan) if plan.condition.has_audio else PerfectLine(),
        line_to_caller=PerfectLine(),
        referee=Referee(stage.clock, plan.settings.limits),
    )


def _caller(plan: Plan, models: Models, world: World, stage: Stage) -> Caller:
    settings, chance = plan.settings, plan.chance
    habits = None
    if "turn-taking" in plan.condition.factors:
        habits = Habits(plan.persona, chance.stream("interrupts"), chance.stream("backchannels"))
    voice = Voice(models.caller_voice, plan.persona.pace, chance.seed_for("caller voice"))
    return Caller(
        stage,
        ScriptedCaller(plan.task.caller, plan.pack.spec),
        CallerTurns(settings.caller, settings.tick_ms, habits),
        Mouth(stage, "caller", voice),
        ToolRunner(stage, world, "caller", settings.tools.delay_ms),
    )


def _agent(plan: Plan, models: Models, world: World, stage: Stage) -> Cascade:
    mouth = Mouth(stage, "agent", Voice(models.agent_voice, seed=plan.chance.seed_for("agent voice")))
    mind = Mind(stage, plan.agent.create(), world, mouth, plan.settings)
    barge_in = BargeInOnDuration(plan.settings.barge_in.voice_ms)
    return Cascade(stage, _ears(plan, models, stage), mind, mouth, barge_in)


def _ears(plan: Plan, models: Models, stage: Stage) -> Ears:
    if models.recogniser is None:
        return TextEars(stage)
    settings = plan.settings
    return StreamingEars(
        stage,
        GatedVad(settings.vad.aggressiveness, settings.vad.gate_db),
        settings.vad.onset_ms,
        EndOnSilence(settings.endpoint.silence_ms),
        models.recogniser,
        settings.asr,
    )


def _phone_line(plan: Plan) -> Line:
    from audio.line.effects import Background, BandPass, Effect, MuLaw, room_noise  # scipy is slow to load

    room: list[Effect] = []
    if "noise" in plan.condition.factors:
        room.append(Background(room_noise(plan.chance.stream("background")), plan.settings.line.snr_db))
    return PhoneLine([*room, BandPass(), MuLaw()])
