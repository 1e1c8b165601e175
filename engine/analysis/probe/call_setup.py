"""Turns a fixed call into an ordinary plan, with both sides scripted until the model takes over."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from pydantic import JsonValue

from engine.call.clock import RandomStreams
from engine.callers.hearing import Hearing
from engine.llm.chat import Chat, Reply, ToolCall
from engine.llm.completion import Completion, Tokens
from engine.llm.replies import Completer
from engine.settings.schema import Settings
from engine.simulation.callers.simulated import SimulatedCallerSpec
from engine.simulation.plan import Plan
from engine.simulation.planner import Planner
from engine.simulation.wiring import CallParts
from packs.format import database
from packs.format.pack import Pack
from packs.format.pack_world import PackWorld
from packs.format.schema import Brief, Request, Task
from packs.format.variants import refingerprinted, with_functions, with_variant
from packs.inputs.errors import BadInput, validated
from packs.probes import FixedCall
from packs.tools import Context, ToolError
from personas.caller_policy import CallerPolicy, Move

FIXED_TOKENS = Tokens(0, 0, 0)  # a fixed turn costs nothing, which identifies it in the log


def fixed_replies(call: FixedCall) -> list[list[Reply]]:
    """The agent's replies by turn: at the start of the call, and after each of the caller's lines."""
    turns: list[list[Reply]] = [[]]
    for turn in call.turns:
        replies = turns[-1]
        if turn.caller:
            turns.append([])
        elif turn.tool:  # words that come before a tool call are one reply with it
            words = replies.pop().text if replies and not replies[-1].tool_calls else ""
            replies.append(Reply(words, (ToolCall(turn.tool, turn.arguments),)))
        else:
            replies.append(Reply(turn.agent or ""))
    return turns


class FixedScript:
    """Synchronises the two sides directly, and not through what they hear.

    On a real line one turn may be heard as two, or not at all, and the call must still reach its last turn.
    """

    def __init__(self, call: FixedCall) -> None:
        self._lines, self._turns = call.lines, fixed_replies(call)
        self._said = 0  # of the caller's lines
        self._answered = -1  # the last turn that the agent has finished

    def caller(self) -> CallerPolicy:
        self._said, self._answered = 0, -1
        return self

    def agent(self, model: Completer) -> Completer:
        return partial(self._complete, model)

    def reply(self, heard: str) -> Move:
        if self._answered < self._said:  # "one moment", or an answer to the line before
            return Move()
        if self._said == len(self._lines):
            return Move(done=True)
        self._said += 1
        return Move(self._lines[self._said - 1])

    def interrupt(self, heard: str) -> None:
        return None

    def check_in(self) -> Move:
        """A line that drew nothing from the agent was not heard, and is said again."""
        if self._answered < self._said:
            return Move(self._lines[self._said - 1] if self._said else "")
        return Move(done=self._said == len(self._lines))

    def _complete(self, model: Completer, chat: Chat) -> Completion:
        due = [reply for turn in self._turns[: self._said + 1] for reply in turn]
        made = sum(message.role == "tool" for message in chat.messages)
        if owed := [reply for reply in due if reply.tool_calls][made:]:
            return Completion(owed[0], tokens=FIXED_TOKENS)
        self._answered = self._said
        return model(chat) if self._said == len(self._lines) else Completion(due[-1], tokens=FIXED_TOKENS)


@dataclass(frozen=True, kw_only=True)
class FixedCallerSpec(SimulatedCallerSpec):
    script: FixedScript

    def policy(self, parts: CallParts, hearing: Hearing) -> CallerPolicy:
        return self.script.caller()

    def wrap_agent(self, model: Completer) -> Completer:
        return self.script.agent(model)


@dataclass(frozen=True)
class CallSetup:
    """What a worker needs to plan a fixed call. It holds no code, and so can be pickled."""

    settings: Settings
    call: FixedCall
    digest: str  # of all the probe's calls

    def plan(self, planner: Planner, pack: Pack | None = None) -> Plan:
        """`pack` is that of an earlier plan of this call and variant, which saves making it again."""
        settings, call = self.settings, self.call
        plan = planner.plan(settings.model_copy(update={"variant": None}))
        if pack is None:
            # The variant goes on last, so that it edits a scripted reply as it would the tool's own.
            scripted = refingerprinted(_scripted(plan.pack, call), self.digest)
            pack = with_variant(scripted, str(settings.variant))
        # The same for every variant and model, so that trials are paired.
        streams = RandomStreams(settings.seed, call.id, settings.trial)
        persona = planner.persona(settings, streams)
        caller = FixedCallerSpec(task=_task(call), persona=persona, script=FixedScript(call))
        return replace(plan, settings=settings, pack=pack, caller=caller, streams=streams, remake=self.plan)


def require_playable(pack: Pack, call: FixedCall) -> None:
    """Runs the fixed tool calls. A tool may refuse one, but the call must be valid and reach the tool."""
    with closing(PackWorld(_scripted(pack, call), _task(call))) as world:
        for name, arguments in ((turn.tool, turn.arguments) for turn in call.turns if turn.tool):
            if name not in [tool["name"] for tool in world.tools("agent")]:
                raise BadInput(f"{name} is not on offer at that point in the call")
            validated(pack.tools[name].arguments, arguments, name)
            if world.call("agent", name, arguments).ends_call:
                raise BadInput(f"{name} ends the call before the turn under test")


def _task(call: FixedCall) -> Task:
    return Task(id=call.id, description="", caller=Brief(requests=(Request(say=call.lines[0]),)))


def _scripted(pack: Pack, call: FixedCall) -> Pack:
    functions: dict[str, Callable[..., object]] = {}
    for name in {*call.replies, *(turn.tool for turn in call.turns if turn.tool)}:
        fixed = [turn.reply for turn in call.turns if turn.tool == name]
        functions[name] = partial(_reply, name, pack.tools[name].function, fixed, call.replies.get(name))
    return replace(with_functions(pack, functions), database=_prepared(pack.database, call.sql))


def _reply(
    name: str,
    function: Callable[..., object],
    fixed: Sequence[JsonValue],
    later: JsonValue,
    call: Context,
    /,
    **given: object,
) -> object:
    reply = next(call.session.setdefault(f"scripted replies of {name}", iter(fixed)), later)
    if isinstance(reply, dict) and reply.keys() == {"error"}:
        raise ToolError(reply["error"])
    return function(call, **given) if reply is None else reply


def _prepared(image: bytes, statements: Sequence[str]) -> bytes:
    if not statements:
        return image
    with closing(database.open_copy(image)) as db:
        try:
            db.executescript(";\n".join(statements))
        except (sqlite3.Error, ValueError) as error:
            raise BadInput(f"sql: {error}") from error
        return db.serialize()
