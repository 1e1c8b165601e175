"""Loads an industry folder as a pack."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from datetime import date
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from packs.external.assembly import ExternalAgent, assemble, caller_brief, own_ids
from packs.external.child import RestartingChild, announce_code
from packs.external.mivas import files
from packs.external.mivas.checks import rules_for
from packs.external.mivas.world import Industry, MivasWorld, Offers
from packs.format.checks import Step
from packs.format.errors import as_broken_task
from packs.format.pack import Benchmark, Pack
from packs.format.schema import Task
from packs.inputs.errors import BadInput, require
from packs.inputs.files import read_text

_SHOWN_CHARS = 200


def load_industry(folder: Path) -> Pack:
    blueprint = files.read(files.Blueprint, folder / "agent_blueprint.json")
    tools = {tool.name: tool for tool in files.read(files.ToolsFile, folder / "tools.json").tools}
    offers, rules, tasks = _offers(blueprint, tools, folder), rules_for(folder.name), files.read_tasks(folder)
    prompts = [read_text(folder / agent.system_prompt).strip() for agent in blueprint.agents]
    code = [folder / "tool_server.py", *sorted(folder.glob("[!.]*.py")), *sorted(folder.glob("db/[!.]*.sql"))]
    sources = [read_text(path) for path in dict.fromkeys(code)]
    sources += [rules.name, *(model.model_dump_json() for model in (blueprint, *tasks.values()))]
    server = _start(folder)
    today, ids = _today(server), own_ids(tasks)
    industry = Industry(server, offers, tools, rules, {ours: tasks[theirs] for ours, theirs in ids.items()})
    agents = {
        agent.name: ExternalAgent(
            prompt="\n\n".join(_prompt(prompts[place], today, None if place else blueprint.greeting)),
            tools=[tools[offer.name].shown for offer in agent.tools],
            handoffs=[offer.handoff_to for offer in agent.tools if offer.handoff and offer.handoff_to],
        )
        for place, agent in enumerate(blueprint.agents)
    }
    return assemble(
        name=f"mivas-{folder.name}",
        description=f"A MIVAS industry, scored by the {rules.name} rules.",
        folder=folder,
        benchmark=Benchmark("mivas", ids, partial(MivasWorld, industry), partial(_warnings, industry)),
        agents=agents,
        tasks=[_task(ours, theirs, tasks[theirs]) for ours, theirs in ids.items()],
        sources=sources,
        today=today,
    )


def _warnings(industry: Industry, pack: Pack, task: Task) -> list[str]:
    with as_broken_task(task.id), closing(MivasWorld(industry, pack, task)) as world:
        world.play_reference()
        state = world.state_check()
    if state.passed is not False:
        return []
    refused, first = ", ".join(dict.fromkeys(world.refused)), state.detail.splitlines()[0][:_SHOWN_CHARS]
    why = f". The server refuses {refused}, so they may only be incomplete" if refused else ""
    return [f"its expected calls do not give its expected state ({first}){why}"]


def _offers(blueprint: files.Blueprint, tools: Mapping[str, files.ToolEntry], folder: Path) -> Offers:
    offers = {agent.name: {offer.name: offer for offer in agent.tools} for agent in blueprint.agents}
    for agent, own in offers.items():
        where = f"{folder / 'agent_blueprint.json'}: {agent}"
        require("tool", own, tools, where)
        require("agent", (offer.handoff_to or "" for offer in own.values() if offer.handoff), offers, where)
    return offers


def _start(folder: Path) -> RestartingChild:
    if missing := [package for package in ("fastapi", "uvicorn") if not find_spec(package)]:
        raise BadInput(f"a MIVAS tool server needs {' and '.join(missing)}: pip install fastapi uvicorn")
    announce_code(f"{folder / 'tool_server.py'}")
    return RestartingChild("the MIVAS tool server", sys.executable, "mivas_bridge.py", {}, folder=str(folder))


def _today(server: RestartingChild) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(server.child().ask("today")[:10])
    return None


def _prompt(text: str, today: date | None, greeting: str | None) -> Iterator[str]:
    yield text
    if today:
        yield f"Today is {today:%A}, {today}."
    if greeting:
        yield f"Answer the phone with exactly these words: {greeting}"


def _task(name: str, own_id: str, task: files.TaskEntry) -> Task:
    difficulty: Any = str(task.metadata.get("difficulty")).lower()
    return Task(
        id=name,
        description=task.task_name.removeprefix(f"{own_id}:").strip(),
        caller=caller_brief("\n".join(_brief(task))),
        solution=tuple(Step(tool=call.name, arguments=call.parameters or {}) for call in task.exp_tool_calls),
        category=str(task.metadata.get("category_slug") or task.metadata.get("category") or ""),
        difficulty=difficulty if difficulty in ("easy", "medium", "hard") else None,
    )


def _brief(task: files.TaskEntry) -> Iterator[str]:
    yield from ("# Why you are calling", task.intent.strip(), "", "# What you know")
    if task.customer_name:
        yield f"- your name: {task.customer_name}"
    yield from (f"- {trait.trait_name.replace('_', ' ')}: {trait.value}" for trait in task.traits)
    if task.scripted_responses:
        yield from ("", "# Fixed replies", "When one of these applies, it comes before all else.")
        yield from map(_fixed_reply, task.scripted_responses)


def _fixed_reply(scripted: files.ScriptedResponse) -> str:
    mode, times = scripted.occurrence_mode or "always", scripted.occurrence_n
    limit = (
        "" if mode == "always" else f" (only: {mode.replace('_', ' ')}{f', n = {times}' if times else ''})"
    )
    speaks = scripted.response_type == "phrase" and scripted.response_value
    reply = f'say exactly: "{scripted.response_value}"' if speaks else "say nothing"
    return f"- When: {scripted.match_phrase.strip()}{limit}\n  Then {reply}"
