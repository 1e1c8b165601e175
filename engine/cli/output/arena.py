"""What the arena prints: its address while it is served, or its board."""

import logging
import signal
from contextlib import closing, suppress
from pathlib import Path

from engine.cli.output.stdout import print_json
from engine.cli.output.terminal import say, table, wait_for_ctrl_c
from engine.server import is_loopback
from engine.web.arena.board import SEPARATE_GROUPS, Board, board, score_range, share, share_count, share_range
from engine.web.arena.startup import ArenaOptions, serve_arena
from engine.web.arena.store import QUESTIONS, STORE_NAME, ArenaStore
from packs.inputs.errors import BadInput

logger = logging.getLogger(__name__)

VERSION = 1  # of what --json prints


def serve(options: ArenaOptions, open_browser: bool, as_json: bool) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that SIGTERM too leaves the call whole
    with serve_arena(options) as server, suppress(KeyboardInterrupt):
        if not is_loopback(options.host):
            logger.warning(
                f"anyone who can reach {options.host} can call these agents at your cost, and vote. "
                "Browsers give the microphone only to localhost or HTTPS: see docs/guides/arena.md."
            )
        if as_json:
            print_json({"version": VERSION, "url": server.url, "path": str(options.out)})
        else:
            say(f"The arena is at {server.url} until you press Ctrl-C. Votes and calls go to {options.out}")
        wait_for_ctrl_c(server.url, open_browser)


def print_board(folder: Path, as_json: bool) -> None:
    if not (folder / STORE_NAME).is_file():
        raise BadInput(
            f"{folder} holds no arena. Name its folder with --out, or start one with two --agent options."
        )
    with closing(ArenaStore(folder)) as store:
        (print_json if as_json else _show)(board(store))


def _show(board: Board) -> None:
    if not board["task_success"]:
        say("No round has been finished yet.")
        return
    say(f"Preference, from {board['votes']} vote{'s' * (board['votes'] != 1)}", "bold")
    for group in range(1, board["groups"] + 1):
        scores = (
            (
                row["name"],
                f"{row['score']:.0f}",
                score_range(row),
                *(row[key] for key in ("wins", "losses", "ties")),
                ", ".join(row["cautions"]),
            )
            for row in board["preference"]
            if row["group"] == group
        )
        heading = f"Group {group}" if board["groups"] > 1 else "Contestant"
        table(scores, (heading, "Score", "95% interval", "Won", "Lost", "Tied", ""))
    if board["groups"] > 1:
        say(SEPARATE_GROUPS)
    say("\nTask success, over eligible calls", "bold")
    counts = ("ineligible", "overridden", "errors")
    successes = (
        (row["name"], share(row), share_range(row), share_count(row), *(row[key] for key in counts))
        for row in board["task_success"]
    )
    table(successes, ("Contestant", "Success", "95% interval", "Calls", *map(str.title, counts)))
    say("\nDiagnostics: those who said yes", "bold")
    answers = ((row["name"], *map(share_count, row["questions"].values())) for row in board["diagnostics"])
    table(answers, ("Contestant", *(heading for heading, _ in QUESTIONS.values())))
