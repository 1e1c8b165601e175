"""The model's turn: ask it, speak its reply, run its tools, and ask again."""

import copy
from collections import deque
from dataclasses import asdict
from functools import partial

from engine.agents.chat import Chat, ChatModel, Reply, ToolCall
from engine.call.jobs import Job
from engine.call.mouth import Mouth
from engine.call.stage import Stage
from engine.call.tools import ToolRunner
from engine.cascade.history import History
from engine.cascade.replies import as_written, get_reply, writing_ms
from engine.settings import Settings
from packs.world import World
from verifier.log import Asked, Cancelled, EndReason, Replied


class Mind:
    def __init__(
        self, stage: Stage, model: ChatModel, world: World, mouth: Mouth, settings: Settings
    ) -> None:
        self._stage, self._model, self._world = stage, model, world
        self._mouth, self._settings = mouth, settings
        self._tools = ToolRunner(stage, world, "agent", settings.tools.delay_ms)
        self._history = History()
        self._held: list[str] = []  # heard, and kept back so that nothing parts a tool from its result
        self._owes_reply = True  # the greeting
        self._thinking: Job[Reply] | None = None
        self._planned: tuple[ToolCall, ...] = ()  # still being written, so they can be cancelled
        self._planned_for = 0
        self._running: deque[ToolCall] = deque()  # these finish whatever happens
        self._replies = self._rounds = 0
        self.ending: EndReason | None = None  # once set, the agent leaves when it has had its say

    @property
    def busy(self) -> bool:
        return bool(self._owes_reply or self._thinking or self._planned or self._running)

    def hear(self, text: str) -> None:
        self._held.append(text)
        self._owes_reply, self._rounds = True, 0

    def give_way(self) -> None:
        """Drop the reply under way. It is owed again, in case the interruption turns out to be noise."""
        if self._thinking or self._planned:
            self._stage.log(Cancelled(side="agent"))
        if self._thinking:
            self._thinking.cancel()
        self._owes_reply |= bool(self._thinking or self._planned or self._mouth.busy)
        self._thinking, self._planned = None, ()
        self._mouth.stop()

    def step(self, may_reply: bool) -> None:
        self._collect_result()
        if may_reply and self._owes_reply and not (self._thinking or self._planned or self._running):
            self._ask()
        if self._thinking and self._thinking.ready():
            reply, self._thinking = self._thinking.result(), None
            self._take(reply)
        if self._planned and self._stage.clock.now >= self._planned_for:
            self._start_tools()

    def stop(self) -> None:
        self.give_way()
        self._tools.cancel()

    def _ask(self) -> None:
        while self._held:
            self._history.add_heard(self._held.pop(0))
        tools = () if self.ending else tuple(self._world.tools("agent"))
        chat = Chat(self._world.prompt(), copy.deepcopy(self._history.messages()), tools)
        self._replies += 1
        work = partial(get_reply, self._model, chat, self._replies)
        self._thinking, self._owes_reply = self._stage.start(work, self._settings.llm.first_token_ms), False
        self._stage.log(Asked(side="agent"))

    def _take(self, reply: Reply) -> None:
        llm, tts = self._settings.llm, self._settings.tts
        self._stage.log(
            Replied(side="agent", text=reply.text, tool_calls=tuple(map(asdict, reply.tool_calls)))
        )
        utterance = self._mouth.say(reply.text, delay_ms=lambda text: writing_ms(text, llm) + tts.delay_ms)
        self._history.add_reply(utterance)
        if self.ending or not reply.tool_calls:  # after end_call there is only a goodbye to say
            return
        if self._rounds == self._settings.limits.tool_rounds:
            self.ending = "tool_round_limit"
            return
        self._planned = tuple(reply.tool_calls)
        self._planned_for = self._stage.clock.after(writing_ms(as_written(reply), llm))

    def _start_tools(self) -> None:
        self._history.add_tool_calls(self._planned)
        self._running, self._planned = deque(self._planned), ()
        self._rounds += 1
        self._start_next_tool()

    def _start_next_tool(self) -> None:
        if self._running:
            call = self._running[0]
            self._tools.start(call.id, call.name, call.arguments)

    def _collect_result(self) -> None:
        if outcome := self._tools.finished():
            self._history.add_result(self._running.popleft(), outcome.result)
            self._owes_reply = True
            if outcome.ends_call:
                self.ending = "agent_hung_up"
            self._start_next_tool()
