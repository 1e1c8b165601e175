"""What logs of earlier versions lack. The verifier compares a log's version nowhere else.

Each version only adds fields, so one schema reads them all. These are the cases where a field's default would
mislead. The engine's own files are migrated in engine/store/migration.py.
"""

import codecs
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from packs.format.checks import Checks
from verifier.log.schema import Header, LoggedFinding

_MAX_RESULT_BYTES = 16_000_000


class _StoredCheck(BaseModel):
    name: str
    passed: bool
    detail: str


class _StoredResult(BaseModel):
    checks: list[_StoredCheck]


def lacks_usage(header: Header) -> bool:
    """Before version 3 no request was logged with its usage, so the cost is unknown rather than zero."""
    return header.version < 3


def briefs_only_dollars(header: Header) -> bool:
    """Before version 6 the rubric kept only the prompts' dollar amounts, and "$13.4 million" as $13.4."""
    return header.version < 6


def earlier_findings(header: Header, folder: Path) -> dict[str, LoggedFinding]:
    """Before version 6, patterns judged claims and forbidden phrases. Only result.json has their findings."""
    if header.version >= 6 or header.rubric is None:
        return {}
    passes = _stored_passes(header.rubric.checks, _stored_checks(folder / "result.json"))
    return {key: LoggedFinding(verdict="pass" if passed else "fail") for key, passed in passes}


def _stored_checks(path: Path) -> list[_StoredCheck]:
    try:
        readable = 0 < path.stat().st_size <= _MAX_RESULT_BYTES  # a pipe, which would never end, has no size
        text = path.read_bytes().removeprefix(codecs.BOM_UTF8) if readable else b""
        return _StoredResult.model_validate_json(text).checks
    except (OSError, ValueError):
        return []


def _stored_passes(checks: Checks, stored: list[_StoredCheck]) -> Iterator[tuple[str, bool]]:
    unsaid = (check for check in stored if check.name.startswith("unsaid:"))
    for place, (entry, check) in enumerate(zip(checks.unsaid, unsaid, strict=False)):
        if entry.kind == "phrase":
            yield f"unsaid.{place}", check.passed
    for check in (check for check in stored if check.name == "claims"):
        for place, claim in enumerate(checks.claims):
            yield (
                f"claims.{place}",
                check.passed or not any(f'"{done}"' in check.detail for done in claim.done),
            )
