"""The packs commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from engine.cli import options as o

commands = Typer(
    name="packs",
    help="Inspect, check and start packs.",
    epilog="Example: tickline packs show dental",
    no_args_is_help=True,
)


@commands.command("list", epilog="Example: tickline packs list --json")
def list_packs(as_json: o.Json = False) -> None:
    """List the built-in packs."""
    from engine.cli import packs

    packs.list_packs(as_json)


@commands.command(epilog="Example: tickline packs show dental")
def show(
    name: Annotated[str | None, Argument(metavar="[PACK]", help=o.PACK_HELP)] = None,
    pack: o.Pack = None,
    as_json: o.Json = False,
) -> None:
    """Show a pack's agents, tools, tasks and handoff graph."""
    from engine.cli import packs

    packs.show_pack(name or pack or "dental", as_json)


@commands.command(epilog="Example: tickline packs check ./my-pack")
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


@commands.command(epilog="Example: tickline packs new ~/packs/bike-shop")
def new(
    folder: Annotated[Path, Argument(help="Where to put it. The pack takes the folder's name.")],
    out: Annotated[Path | None, Option(metavar="DIR", help="Put it here instead, under that name.")] = None,
    as_json: o.Json = False,
) -> None:
    """Write a small working pack, to make your own."""
    from engine.cli import packs

    packs.new_pack(folder.resolve().name, out or folder, as_json)
