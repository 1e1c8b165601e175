"""The compare command."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from engine.cli import options as o
from engine.cli.output.stdout import print_json

VERSION = 1  # of what --json prints
_LEAST_ALPHA = 0.001  # the permutation test can still reach it in a large family of tests
_STATUS = {"not_worse": 0, "inconclusive": 1, "incomplete": 1, "worse": 3}

commands = Typer()


@commands.command(epilog="Example: tickline compare runs/main runs/branch --junit compare.xml")
def compare(
    a: Annotated[Path, Argument(help="The baseline: a run folder, or a part of one such as RUN/AGENT.")],
    b: Annotated[Path, Argument(help="The run to judge against it.")],
    alpha: Annotated[float, Option(help="The level of significance, after Holm's correction.")] = 0.05,
    margin: Annotated[
        float, Option(metavar="POINTS", help="A greater loss that is not significant is inconclusive.")
    ] = 10,
    gate: Annotated[
        list[str] | None,
        Option(
            metavar="FIGURE",
            help="What B must not be worse in: pass-rate (default), latency, responsiveness, interruption "
            "or selectivity. Repeatable.",
        ),
    ] = None,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="What differs on purpose: pack, condition, seed, persona or a caller setting. Repeatable.",
        ),
    ] = None,
    allow_incomplete: Annotated[
        bool,
        Option("--allow-incomplete", help="Pass despite unscored calls, if they could not fail the gate."),
    ] = False,
    markdown: Annotated[Path | None, Option(metavar="FILE", help="Also write it as Markdown.")] = None,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Also write it as JUnit XML.")] = None,
    as_json: o.Json = False,
) -> None:
    """Compare two runs pair by pair. Exits 3 if B is worse than A, and 1 if it cannot tell."""
    from engine.analysis.compare.comparison import compare as compare_runs
    from engine.analysis.compare.comparison import variable
    from engine.analysis.compare.exports import junit as as_junit
    from engine.analysis.compare.exports import markdown as as_markdown
    from engine.analysis.compare.figures import FIGURES, PASS_RATE
    from engine.analysis.compare.gate import Gate
    from engine.cli.output.compare import show_comparison
    from engine.cli.output.files import destinations, write_output
    from packs.inputs.errors import BadInput, choose

    if not _LEAST_ALPHA <= alpha <= 0.5:
        raise BadInput(f"--alpha must be from {_LEAST_ALPHA} to 0.5, such as 0.05, not {alpha:g}")
    if not (margin == 0 or 1 <= margin <= 100):
        raise BadInput(f"--margin takes percentage points, 0 or from 1 to 100, such as 10, not {margin:g}")
    figures = (choose("figure", name.replace("-", "_"), FIGURES) for name in gate or ())
    rules = Gate(alpha, list(dict.fromkeys(figures)) or [PASS_RATE], allow_incomplete, margin / 100)
    files = destinations({"--markdown": markdown, "--junit": junit})
    comparison = compare_runs(a, b, rules, [variable(name) for name in vary or ()])
    for option, file in files.items():
        write_output(file, as_junit(comparison) if option == "--junit" else as_markdown(comparison).encode())
    if as_json:
        print_json({"version": VERSION, **asdict(comparison)})
    else:
        show_comparison(comparison)
    raise Exit(_STATUS[comparison.outcome])
