"""The explain command."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

from engine.cli import options as o
from engine.cli.output.stdout import print_json

if TYPE_CHECKING:
    from engine.analysis.explain.run import RerunOptions

VERSION = 1  # of what --json prints
_IDENTITY = {"pack", "task", "trial", "agent", "persona", "condition", "seed"}

commands = Typer()


@commands.command(epilog="Example: tickline explain runs/mine --rerun")
def explain(
    path: Annotated[
        Path, Argument(help="A call folder or a ticks.jsonl. For a run folder, errors are counted.")
    ],
    rerun: Annotated[
        bool,
        Option(
            "--rerun",
            help="Run the seed again with a perfect transcript, perfect turn ends and no delay. "
            "An endpoint is called again, up to five calls' worth.",
        ),
    ] = False,
    out: Annotated[Path | None, Option(metavar="DIR", help="Keep the reruns here.")] = None,
    agent: Annotated[
        str | None, Option(help="For reruns: name a python: agent again, to let it run.")
    ] = None,
    pack: Annotated[str | None, Option(help="For reruns: name a pack's folder again, to let it run.")] = None,
    base_url: Annotated[
        str | None, Option(metavar="URL", help="For reruns: name the endpoint again, to send it your key.")
    ] = None,
    price: o.Price = None,
    max_cost: o.MaxCost = None,
    device: o.Device = None,
    assignments: o.Set = None,
    as_json: o.Json = False,
) -> None:
    """Say why a call failed, and what to change."""
    from engine.analysis.explain.diagnosis import tally
    from engine.analysis.explain.run import RerunOptions
    from engine.cli.output.explain import show_tally
    from engine.cli.output.files import OWN_NAMES
    from engine.settings.loading import SettingSources
    from engine.store.folder import RESULT_NAME
    from packs.inputs.errors import BadInput
    from verifier.log.reader import LOG_NAME

    named = {"agent": agent, "pack": pack, "llm.base_url": base_url, "device": device}
    options = RerunOptions(SettingSources(None, assignments or (), named).given, out, price or (), max_cost)
    if not rerun and options != RerunOptions():
        raise BadInput("every option but --json is for reruns: add --rerun")
    if path.is_file() and path.name in OWN_NAMES:
        path = path.parent
    log_path = path if path.is_file() else path / LOG_NAME
    if log_path.is_file() or (path / RESULT_NAME).is_file():  # a call whose log is gone is refused
        _explain_call(log_path, options if rerun else None, as_json)
    elif rerun and path.is_dir():
        raise BadInput(f"--rerun takes one call's folder, and {path} has no {LOG_NAME} of its own")
    elif as_json:
        print_json({"version": VERSION, "path": str(path), **tally(path)})
    else:
        show_tally(tally(path))


def _explain_call(log_path: Path, options: "RerunOptions | None", as_json: bool) -> None:
    from engine.analysis.explain.diagnosis import diagnose
    from engine.analysis.explain.run import conclude, require_repeatable, rerun_call
    from engine.cli.output.explain import show_diagnosis, show_reruns
    from engine.cli.output.terminal import note
    from verifier.log.reader import read_log

    folder, log = log_path.parent, read_log(log_path)
    diagnosis = diagnose(log, folder)
    if options:
        require_repeatable(folder, log, diagnosis)
    document = {"version": VERSION, "path": str(folder)} | log.header.model_dump(include=_IDENTITY)
    document |= asdict(diagnosis)
    if not as_json:
        show_diagnosis(log.header, diagnosis, rerunning=options is not None)
    errored = False
    if options and diagnosis.outcome == "failed":
        reruns, changed = rerun_call(folder, log, options)
        conclusion = conclude(reruns)
        errored = any(each.diagnosis.outcome == "errored" for each in reruns)
        listed = [asdict(each) | {"path": each.path and str(each.path)} for each in reruns]
        document |= {"changed": changed, "reruns": listed, "conclusion": asdict(conclusion)}
        if not as_json:
            show_reruns(reruns, conclusion, options.out)
    elif options:
        note("Only a failed call is rerun.")
    if as_json:
        print_json(document)
    if errored:
        raise Exit(1)
