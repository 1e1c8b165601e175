"""The settings of the judge."""

from typing import Annotated

from pydantic import AfterValidator

from engine.settings.llm import ModelSettings
from packs.inputs.errors import unknown

KEYLESS = "rules"


def _judge(given: str) -> str:
    kind, _, target = (part.strip() for part in given.partition(":"))
    if given.strip().lower() == KEYLESS:
        return KEYLESS
    if not (target and kind.lower() in ("openai", "python")):
        raise ValueError(unknown("judge", given, [KEYLESS, "openai:MODEL", "python:MODULE:NAME"]))
    return f"{kind.lower()}:{target}"


class JudgeSettings(ModelSettings):
    model: Annotated[str, AfterValidator(_judge)] = KEYLESS
    """What judges the meaning of speech: the keyless `rules`, `openai:MODEL` or `python:MODULE:NAME`."""

    @property
    def is_keyless(self) -> bool:
        return self.model == KEYLESS

    @property
    def is_remote(self) -> bool:
        return self.model.startswith("openai:")

    @property
    def is_users_code(self) -> bool:
        return self.model.startswith("python:")
