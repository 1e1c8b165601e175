"""The batch and ablate commands."""

from pathlib import Path
from typing import Annotated

from typer import Context, Option, Typer

from engine.cli import options as o

commands = Typer()


@commands.command(epilog="Example: tickline batch --condition clean --trials 3 --out runs/clean")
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
