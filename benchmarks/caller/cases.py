"""A case, and the files in which cases are written."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from packs.format.kinds import Day, typed_strictly
from packs.format.schema import Brief, FactSpec, OfferPhrases, PackAgentSpec, PackSpec
from packs.inputs.errors import BadInput, validated
from packs.inputs.fields import Name, Strict
from packs.inputs.files import read_yaml, yaml_files
from packs.loader import load_pack

GREETING = "Hello, how can I help you?"
Lead = str | tuple[str, ...]


@dataclass(frozen=True)
class Case:
    kind: str
    source: str
    pack: PackSpec
    brief: Brief
    lead: tuple[str, ...]  # the agent's earlier turns, whose replies are not scored
    label: str
    turn: str
    then: str = ""  # if the caller only waits, the agent asks for anything else, and this is the label


class _CaseFile(Strict):
    pack: str | None = None
    today: Day | None = None
    facts: dict[Name, FactSpec] = {}
    offers: dict[Name, OfferPhrases] = {}
    briefs: dict[str, Brief] = {}
    leads: dict[str, tuple[str, ...]] = {}
    cases: dict[str, tuple[tuple[str, Lead, str, str], ...]]


def minimal_pack(today: Day, facts: Mapping[str, FactSpec], **more: object) -> PackSpec:
    agents = {"agent": PackAgentSpec(prompt=("unused",))}
    given = {"version": 1, "name": "minimal", "description": "", "agents": agents}
    return PackSpec.model_validate(given | {"today": today, "facts": facts} | more)


def read_cases(path: Path) -> list[Case]:
    """From a file, or from those in a folder."""
    cases = [case for file in (yaml_files(path) if path.is_dir() else [path]) for case in _read_file(file)]
    if not cases:
        raise BadInput(f"{path} holds no cases")
    return cases


def _read_file(path: Path) -> Iterator[Case]:
    file = validated(_CaseFile, read_yaml(path), path)
    if file.pack:
        whole = load_pack(file.pack)
        pack, briefs = whole.spec, {name: task.caller for name, task in whole.tasks.items()} | file.briefs
    elif file.today:
        pack, briefs = minimal_pack(file.today, file.facts, offers=file.offers), file.briefs
    else:
        raise BadInput(f"{path}: give `today` and `facts`, or else `pack`")
    for name, brief in file.briefs.items():
        _check_brief(brief, pack, f"{path}, brief {name}")
    for kind, rows in file.cases.items():
        for name, lead, label, turn in rows:
            if name not in briefs:
                raise BadInput(f"{path}: there is no brief '{name}'")
            if isinstance(lead, str) and lead not in ("start", "open", *file.leads):
                raise BadInput(f"{path}: there is no lead-in '{lead}'")
            turns = _turns([lead] if isinstance(lead, str) else lead, file.leads)
            opening = () if lead == "start" else (GREETING, *turns)
            yield Case(kind, f"{path.stem}/{name}", pack, briefs[name], opening, label, turn)


def _turns(lines: Sequence[str], leads: Mapping[str, Sequence[str]]) -> Iterator[str]:
    for line in lines:
        if line in leads:
            yield from _turns(leads[line], {name: leads[name] for name in leads if name != line})
        elif line != "open":
            yield line


def _check_brief(brief: Brief, pack: PackSpec, where: str) -> None:
    facts = [*brief.all_facts, *brief.misstates.items()]
    unknown = {*dict(facts), *brief.withholds} - set(pack.facts)
    unknown |= {offer for request in brief.requests for offer in request.accept} - set(pack.offers)
    if unknown:
        raise BadInput(f"{where}: the file does not declare {', '.join(sorted(unknown))}")
    for name, text in facts:
        try:
            typed_strictly(pack.facts[name].kind, text)
        except ValueError as error:
            raise BadInput(f"{where}, {name}: {error}") from None
