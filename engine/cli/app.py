"""The commands and their options. Their work is imported only when one runs, to keep --help quick."""

import io
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, Typer

from engine.cli import options as o

app = Typer(
    help="Test voice agents with simulated phone calls.",
    epilog="Example: tickline simulate --seed 7",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
pack_app = Typer(
    help="Inspect, check and start packs.", epilog="Example: tickline packs show dental", no_args_is_help=True
)
app.add_typer(pack_app, name="packs")


@app.command(epilog="Example: tickline simulate --seed 7 --task move --set line.snr_db=10")
def simulate(
    context: Context,
    pack: o.Pack = None,
    task: Annotated[str | None, Option(metavar="ID", help="Default: the pack's first.")] = None,
    agent: Annotated[str | None, Option(help=o.AGENT_HELP)] = None,
    condition: Annotated[str | None, Option(help=o.CONDITION_HELP)] = None,
    persona: o.Persona = None,
    caller: o.Caller = None,
    base_url: o.BaseUrl = None,
    replay: Annotated[
        str | None, Option(metavar="CALL", help="Place this call again from its recorded model replies.")
    ] = None,
    seed: o.Seed = None,
    trial: Annotated[int | None, Option(help="Which of a batch's trials to repeat. Default: 0.")] = None,
    tick_ms: o.TickMs = None,
    device: o.Device = None,
    noise_dir: o.NoiseDir = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Default: a new folder under runs/.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the call that --out holds.")] = False,
    no_cache: o.NoCache = False,
    config: o.Config = None,
    assignments: o.Set = None,
    as_json: o.Json = False,
) -> None:
    """Place one call, and write its log, audio and result."""
    from engine.cli import calls

    own = {"task": task, "agent": agent, "condition": condition, "trial": trial}
    calls.simulate(calls.call_settings(context.params, own), out, overwrite, as_json)


@app.command(epilog="Example: tickline batch --condition clean --trials 3 --out runs/clean")
def batch(
    context: Context,
    pack: o.Pack = None,
    task: Annotated[list[str] | None, Option(metavar="ID", help="Repeatable. Default: all.")] = None,
    agent: Annotated[list[str] | None, Option(help=f"{o.AGENT_HELP} Repeatable.")] = None,
    condition: Annotated[list[str] | None, Option(help=f"{o.CONDITION_HELP} Repeatable.")] = None,
    trials: Annotated[int, Option(min=1, help="Calls for each task.")] = 1,
    workers: Annotated[int, Option(min=1, max=256, help="Processes that place calls.")] = 1,
    persona: o.Persona = None,
    caller: o.Caller = None,
    base_url: o.BaseUrl = None,
    replay: Annotated[
        str | None, Option(metavar="RUN", help="Take the model replies from this run of the same command.")
    ] = None,
    seed: o.Seed = None,
    tick_ms: o.TickMs = None,
    device: o.Device = None,
    noise_dir: o.NoiseDir = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Default: runs/PACK-seedN.")] = None,
    no_cache: o.NoCache = False,
    config: o.Config = None,
    assignments: o.Set = None,
    as_json: o.Json = False,
) -> None:
    """Place a call for every task and trial. The same command again resumes."""
    from engine.cli import calls
    from engine.runs.batch import plan_batch

    plans = plan_batch(calls.batch_settings(context.params), agent or [], condition or [], task or [], trials)
    calls.batch(plans, out, workers, as_json)


@app.command(epilog="Example: tickline score runs/clean --rules tau-voice --json")
def score(
    path: Annotated[Path, Argument(help="A call folder, a run folder, a ticks.jsonl, or τ-voice results.")],
    rules: Annotated[
        str, Option(metavar="NAME", help="tickline, or tau-voice for the published rules.")
    ] = "tickline",
    as_json: o.Json = False,
) -> None:
    """Recompute verdicts and metrics from logs."""
    from engine.cli import reading

    reading.score(path, rules, as_json)


@pack_app.command("list", epilog="Example: tickline packs list --json")
def list_packs(as_json: o.Json = False) -> None:
    """List the built-in packs."""
    from engine.cli import packs

    packs.list_packs(as_json)


@pack_app.command(epilog="Example: tickline packs show dental")
def show(
    name: Annotated[str | None, Argument(metavar="[PACK]", help=o.PACK_HELP)] = None,
    pack: o.Pack = None,
    as_json: o.Json = False,
) -> None:
    """Show a pack's agents, tools, tasks and handoff graph."""
    from engine.cli import packs

    packs.show_pack(name or pack or "dental", as_json)


@pack_app.command(epilog="Example: tickline packs check ./my-pack")
def check(
    names: Annotated[
        list[str] | None, Argument(metavar="[PACK]...", help=f"{o.PACK_HELP} Default: all built-in ones.")
    ] = None,
    pack: Annotated[str | None, Option(help="The same as PACK.")] = None,
    task: Annotated[list[str] | None, Option(metavar="ID", help="Repeatable. Default: all.")] = None,
    as_json: o.Json = False,
) -> None:
    """Prove that each task passes its solution, and fails wrong ones."""
    from engine.cli import packs

    packs.check_packs([*(names or []), *([pack] if pack else [])], task or [], as_json)


@pack_app.command(epilog="Example: tickline packs new ~/packs/bike-shop")
def new(
    folder: Annotated[Path, Argument(help="Where to put it. The pack takes the folder's name.")],
    out: Annotated[Path | None, Option(metavar="DIR", help="Put it here instead, under that name.")] = None,
    as_json: o.Json = False,
) -> None:
    """Write a small working pack, to make your own."""
    from engine.cli import packs

    packs.new_pack(folder.resolve().name, out or folder, as_json)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a transcript may hold what the terminal cannot show
    try:
        app()
    except Exception as error:
        status = _exit_status(error)
        if status is None:
            raise
        print(f"error: {error}", file=sys.stderr)
        sys.exit(status)


def _exit_status(error: Exception) -> int | None:
    """None for a fault of Tickline's own, which deserves its traceback."""
    from concurrent.futures import BrokenExecutor

    from audio.speech.files import BadModelName, ModelUnavailable
    from engine.llm.faults import QuotaSpent
    from packs.errors import BadInput

    if isinstance(error, BadInput | BadModelName):
        return 2
    return 1 if isinstance(error, ModelUnavailable | QuotaSpent | OSError | BrokenExecutor) else None
