"""The settings of search."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from packs.inputs.errors import unknown
from packs.inputs.fields import Strict

RETRIEVERS = ("bm25", "embeddings", "grep", "gold")
_OWN = "python:MODULE:NAME"


def _retriever(given: str) -> str:
    kind, _, target = given.strip().partition(":")
    if kind.lower() == "python":
        if not re.fullmatch(r"[^\W\d][\w-]*(\.[^\W\d][\w-]*)*:\w+", target):
            raise ValueError(f"should look like {_OWN}, such as python:my_search:find")
        return f"python:{target}"
    if given.strip().lower() not in RETRIEVERS:
        raise ValueError(unknown("retriever", given, [*RETRIEVERS, _OWN]))
    return kind.lower()


class KnowledgeSettings(Strict):
    retriever: Annotated[str, AfterValidator(_retriever)] = "bm25"
    """`bm25`, `embeddings`, `grep`, `gold` or `python:MODULE:NAME`."""
    results: int = Field(5, ge=1, le=20)
    """How many documents a search returns."""
