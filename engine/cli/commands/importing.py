"""The import command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, Typer

from engine.cli import options as o

commands = Typer()


@commands.command("import", epilog="Example: tickline import call.wav --caller-channel left --out runs/real")
def import_(
    context: Context,
    path: Annotated[Path, Argument(help="A recording of up to 2 hours, or a folder of them.")],
    caller_channel: Annotated[
        str | None, Option(metavar="left|right", help="Where the caller is. Needed for two-channel files.")
    ] = None,
    agent_file: Annotated[
        Path | None, Option(metavar="FILE", help="The agent's side, if PATH holds only the caller's.")
    ] = None,
    caller_suffix: Annotated[
        str | None, Option(help="In a folder with a file for each side, how callers' names end, as in -in.")
    ] = None,
    agent_suffix: Annotated[str | None, Option(help="How agents' names end, as in -out.")] = None,
    raw_encoding: Annotated[
        str | None,
        Option(
            metavar="NAME", help="Of audio with no header: s16le, s16be, u8, f32le, mu-law, a-law or gsm."
        ),
    ] = None,
    raw_rate: Annotated[int | None, Option(metavar="HZ", min=1000, max=768_000, help="Its rate.")] = None,
    raw_channels: Annotated[int | None, Option(metavar="N", min=1, max=2, help="Its channels.")] = None,
    allow_truncated: Annotated[
        bool, Option("--allow-truncated", help="Import what there is of a file that was cut short.")
    ] = False,
    tick_ms: o.TickMs = None,
    device: o.Device = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Default: a folder under runs/.")] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the calls that --out holds.")] = False,
    no_cache: o.NoCache = False,
    config: o.Config = None,
    assignments: o.Set = None,
    as_json: o.Json = False,
) -> None:
    """Turn recordings of real calls into call folders."""
    from engine.importing import command

    command.run(context.params)
