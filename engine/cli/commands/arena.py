"""The arena command."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from engine.cli import options as o

commands = Typer()

_OUT = Path("runs/arena")
_AGENT_HELP = (
    "A contestant: rules, idle, openai:MODEL, local:HUB_ID, python:MODULE:NAME, twilio:WS_URL or "
    "realtime:MODEL. Give two or more."
)


@commands.command(epilog="Example: tickline arena --agent rules --agent python:my_agent:reply")
def arena(
    agent: Annotated[list[str] | None, Option(help=_AGENT_HELP)] = None,
    contestants: Annotated[
        Path | None, Option(metavar="FILE", help="Named contestants with settings of their own, in YAML.")
    ] = None,
    scenario: Annotated[
        list[str] | None,
        Option(metavar="ID", help="One such as dental/move, or a group such as dental or talk. Repeatable."),
    ] = None,
    out: Annotated[Path, Option(metavar="DIR", help="Where votes and calls are kept, and added to.")] = _OUT,
    board: Annotated[bool, Option("--board", help="Print the results in --out, and exit.")] = False,
    host: Annotated[str, Option(metavar="ADDRESS", help="Where to listen.")] = "127.0.0.1",
    port: Annotated[
        int | None,
        Option(min=0, max=65535, help="Default: the one that --out last had, or any that is free."),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Another name that it goes by, such as a proxy's. Repeatable."),
    ] = None,
    no_open: Annotated[bool, Option("--no-open", help="Print the address, and open no browser.")] = False,
    base_url: o.BaseUrl = None,
    price: o.Price = None,
    max_cost: o.MaxCost = None,
    seed: Annotated[
        int | None, Option(help="Fixes the order of rounds. Default: nobody can foresee it.")
    ] = None,
    device: o.Device = None,
    config: o.Config = None,
    assignments: o.Set = None,
    as_json: o.Json = False,
) -> None:
    """Let people call two hidden agents from the browser, and vote."""
    if board or (as_json and not (agent or contestants)):
        from engine.cli.output.arena import print_board

        print_board(out, as_json)
        return
    from engine.cli.output.arena import serve
    from engine.web.arena.startup import ArenaOptions

    named = {"llm.base_url": base_url, "seed": seed, "device": device}
    given = [*(assignments or []), *(f"{name}={value}" for name, value in named.items() if value is not None)]
    options = ArenaOptions(
        out,
        agents=agent or [],
        contestants=contestants,
        scenarios=scenario or [],
        config=config,
        assignments=given,
        host=host,
        port=port,
        allowed_hosts=allow_host or [],
        prices=price or [],
        cap=max_cost,
    )
    serve(options, not (no_open or as_json), as_json)
