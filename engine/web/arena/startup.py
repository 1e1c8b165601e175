"""Starts an arena: checks the options, loads the contestants, and serves."""

import json
import re
import socket
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from audio.models.machine import limit_blas_threads
from engine.server import IP_ADDRESS_HOSTS, LOOPBACK, LOOPBACK_HOSTS, Server, application, is_loopback, listen
from engine.settings.loading import load_settings
from engine.simulation.models import Models, load_models
from engine.simulation.plan import Plan
from engine.simulation.planner import Planner
from engine.simulation.prices import require_priced, run_ledger
from engine.store.folder import LOCK_NAME, is_occupied, locked, write_atomic
from engine.web.arena.contestants import load_contestants
from engine.web.arena.rounds import Dialer, Matchmaker, Rounds
from engine.web.arena.routes import arena_routes
from engine.web.arena.scenarios import chosen_scenarios
from engine.web.arena.store import STORE_NAME, ArenaStore
from packs.inputs.errors import BadInput

_UNKNOWN_HOST = "The arena does not go by that name. See --allow-host."

_PORT_NAME = "port.json"
_PORT_VERSION = 1
_LISTEN_ADVICE = "choose another --port or --host"


@dataclass(frozen=True)
class ArenaOptions:
    out: Path
    agents: Sequence[str] = ()
    contestants: Path | None = None
    scenarios: Sequence[str] = ()
    config: Path | None = None
    assignments: Sequence[str] = ()
    host: str = LOOPBACK
    port: int | None = None
    allowed_hosts: Sequence[str] = ()
    prices: Sequence[str] = ()
    cap: float | None = None


@contextmanager
def serve_arena(options: ArenaOptions, models: Callable[[Plan], Models] = load_models) -> Iterator[Server]:
    """Refuses bad input before loading a model or writing a file."""
    planner, out = Planner(), options.out
    contestants = load_contestants(
        options.agents, options.contestants, options.config, options.assignments, planner, options.prices
    )
    plans = [contestant.plan for contestant in contestants]
    require_priced(plans, options.cap)
    # As in a run's folder, the cap is on all that the arena has spent, over every start.
    if ledger := run_ledger(out, plans, options.cap):
        ledger.read()  # which refuses a damaged one
    settings = load_settings(options.config, options.assignments, {})
    seed = settings.seed if "seed" in settings.model_fields_set else None
    matchmaker = Matchmaker(contestants, chosen_scenarios(options.scenarios), seed)
    _validate(options)
    last = _last_port(out) if options.port is None else None
    with _bind(options.host, options.port, last) as listener:
        limit_blas_threads()
        dialer = Dialer(contestants, matchmaker.scenarios, planner, models, ledger)
        with locked(out, "arena"), closing(ArenaStore(out)) as store:
            address, port = listener.getsockname()[:2]
            if last and port != last and store.open_rounds():
                raise BadInput(
                    f"a round is open at port {last}, which another program now holds. Free it, or give "
                    "--port to leave that round."
                )
            for contestant in contestants:
                store.enrol(contestant.name, contestant.identity)
            kept = json.dumps({"version": _PORT_VERSION, "port": port})
            write_atomic(out / _PORT_NAME, f"{kept}\n".encode())
            rounds = Rounds(store, matchmaker, dialer)
            addresses = () if is_loopback(address) else IP_ADDRESS_HOSTS
            hosts = [*LOOPBACK_HOSTS, *addresses, options.host, *options.allowed_hosts]
            app = application(arena_routes(rounds), hosts, _UNKNOWN_HOST)
            # The call in progress is ended and stored first, while its connection is still served.
            with Server(app, listener) as server, closing(rounds):
                yield server


def _validate(options: ArenaOptions) -> None:
    out = options.out
    if is_occupied(out) and not (out / STORE_NAME).exists() and [*out.iterdir()] != [out / LOCK_NAME]:
        raise BadInput(f"{out} is not empty, and holds no arena. Choose another --out.")
    for name in options.allowed_hosts:
        if not re.fullmatch(r"[\w.-]+", name, re.ASCII):
            raise BadInput(f"--allow-host takes a bare name such as arena.example.com, not '{name}'")


def _last_port(folder: Path) -> int | None:
    """An arena keeps its port from start to start, since a browser knows its round only at that address."""
    with suppress(OSError, ValueError, RecursionError, LookupError, TypeError):
        port = json.loads((folder / _PORT_NAME).read_bytes())["port"]
        return port if isinstance(port, int) and 0 < port < 2**16 else None
    return None


def _bind(host: str, port: int | None, last: int | None) -> socket.socket:
    """Listens on `port`, or else on the `last` port if it is free, or else on any."""
    if not host.strip():  # as from an unset variable; it would mean every address
        raise BadInput("--host is empty: give an address such as 127.0.0.1")
    if last:
        with suppress(BadInput):
            return listen(host, last, _LISTEN_ADVICE)
    return listen(host, port or 0, _LISTEN_ADVICE)
