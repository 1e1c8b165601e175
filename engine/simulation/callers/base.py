"""What every kind of caller tells the planner, and how it joins a call."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self

from engine.call.lines import Line
from engine.call.party import Party
from engine.callers.hearing import Hearing
from engine.llm.replies import Completer
from engine.settings.schema import Settings
from packs.format.errors import BrokenTask
from packs.format.pack import Pack
from packs.format.schema import Task
from personas.persona import Persona
from verifier.log.schema import Recorded, Rubric

if TYPE_CHECKING:
    from engine.simulation.planner import Planner
    from engine.simulation.wiring import CallParts


@dataclass(frozen=True, kw_only=True)
class CallerSpec(ABC):
    """Who makes one call, and what for."""

    usage: ClassVar[str]  # such as "openai:MODEL", for a kind that --caller names
    is_live: ClassVar[bool] = False  # it cannot be paused
    is_confidential: ClassVar[bool] = False  # no speech or transcript of its call may be cached

    task: Task  # sets up the call's world
    rubric: Rubric | None = None  # None if the call gets no verdict
    broken: BrokenTask | None = None  # why the task's rubric could not be made
    persona: Persona | None = None  # None for a real voice
    recorded: Recorded | None = None

    @classmethod
    def load(cls, planner: "Planner", settings: Settings, pack: Pack) -> Self:
        """Refuses the settings that this kind cannot follow. Only the kinds in the registry need it."""
        raise NotImplementedError

    @property
    def task_id(self) -> str | None:
        return self.task.id

    def logged_name(self, settings: Settings) -> str:
        return settings.caller.model

    def fingerprints(self) -> dict[str, str]:
        return {}

    def free_brief(self, pack: Pack) -> str:
        """The brief of a caller that chooses its own words, and so may make things up."""
        return ""

    def wrap_agent(self, model: Completer) -> Completer:
        """Lets a caller whose lines are fixed fix the agent's earlier turns too."""
        return model

    @abstractmethod
    def connect(self, parts: "CallParts", hearing: Hearing) -> tuple[Party, Line]:
        """The caller's end of the call, and the line that carries the agent's speech to it."""
