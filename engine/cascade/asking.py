"""The one request to the model that may be under way."""

from functools import partial
from itertools import count

from engine.agents.chat import Chat, ChatModel, Reply
from engine.call.jobs import Job
from engine.call.stage import Stage
from engine.cascade.replies import get_reply
from verifier.log import Asked, Cancelled


class Asker:
    def __init__(self, stage: Stage, model: ChatModel, first_token_ms: int) -> None:
        self._stage, self._model, self._first_token_ms = stage, model, first_token_ms
        self._numbers = count(1)
        self._chat: Chat | None = None
        self._job: Job[Reply] | None = None
        self.lead_ms = 0  # for how long the model had been writing already when it was last asked

    def ask(self, chat: Chat) -> None:
        """If this very chat was sent already, that request keeps its head start."""
        if self._job and chat == self._chat:
            clock = self._stage.clock
            self.lead_ms = max(0, clock.now - self._job.release) * clock.tick_ms
            return
        self.cancel()
        work = partial(get_reply, self._model, chat, next(self._numbers))
        self._chat, self._job = chat, self._stage.start(work, self._first_token_ms)
        self.lead_ms = 0
        self._stage.log(Asked(side="agent"))

    def reply(self) -> Reply | None:
        if not (self._job and self._job.ready()):
            return None
        reply, self._chat, self._job = self._job.result(), None, None
        return reply

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
            self._stage.log(Cancelled(side="agent"))
        self._chat = self._job = None
