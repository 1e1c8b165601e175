"""The batch and ablate commands' work."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from typer import Exit

from engine.cli import reading, terminal
from engine.cli.calls import given_settings, settings_from, spare_recording, warn_of_unused_tools
from engine.runs.batch import ABLATION, Axes, Planned, plan_batch
from engine.runs.claim import claimed
from engine.runs.folder import DEFAULT_PARENT
from engine.runs.sweep import sweep_points
from engine.runs.workers import place_calls
from packs.errors import BadInput
from verifier.reader import LOG_NAME

_DEFAULTS = {"asr.skip_unread": True}

Params = Mapping[str, Any]


def batch(params: Params) -> None:
    _run(_plan(params, params["condition"] or ()), params, suffix="")


def ablate(params: Params) -> None:
    if "condition" in given_settings(params):
        raise BadInput("ablate places every condition. For only some, use batch with --condition.")
    _run(_plan(params, ABLATION), params, suffix="-ablation")


def _plan(params: Params, conditions: Sequence[str]) -> list[Planned]:
    points = sweep_points(
        params["sweep"] or (), lambda swept: settings_from(params, swept, _DEFAULTS), given_settings(params)
    )
    settings, out = points[0].settings, params["out"]
    if settings.replay and not out:  # the default run may hold calls already, and they would stand
        raise BadInput("--replay needs a new folder for its calls: give --out")
    spare_recording(out and Path(out), settings)
    return plan_batch(points, Axes(params["task"] or (), conditions, params["agent"] or (), params["trials"]))


def _run(calls: Sequence[Planned], params: Params, suffix: str) -> None:
    first, as_json = calls[0].plan, params["as_json"]
    run = Path(params["out"] or DEFAULT_PARENT / f"{first.pack.spec.name}-seed{first.settings.seed}{suffix}")
    with claimed(run, calls) as claim:
        done = len(calls) - len(claim.missing)
        if done:
            terminal.note(f"{done} of {len(calls)} calls are already in {run}; another --out starts afresh")
        if claim.older and claim.missing:
            terminal.note(f"{claim.older} calls in {run} met an earlier release's caller and line")
        try:
            missing = {run / call.slot.path: call.plan for call in claim.missing}
            for number, result in enumerate(place_calls(missing, params["workers"]), done + 1):
                terminal.show_progress(number, len(calls), result)
        except KeyboardInterrupt:
            terminal.note("\nStopped. The same command resumes.")
            raise
    pooled = reading.show_score([run / call.slot.path / LOG_NAME for call in calls], as_json)
    if not as_json:
        terminal.say(f"\nFiles are in {run}")
    warn_of_unused_tools(pooled["calls"])
    if pooled["errored"]:
        raise Exit(1)
