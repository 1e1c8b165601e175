"""The report command: one document, in each of the forms that were asked for."""

from collections.abc import Sequence
from pathlib import Path

from engine.cli import terminal
from engine.cli.stdout import print_json
from engine.report.document import build_report
from engine.report.files import destination, write_whole
from engine.report.page import page
from engine.report.spreadsheet import spreadsheet
from engine.report.terminal import show_report
from packs.errors import BadInput


def report(runs: Sequence[Path], k: int, csv: Path | None, html: Path | None, as_json: bool) -> None:
    csv_file = destination(csv, "--csv") if csv else None
    html_file = destination(html, "--html") if html else None
    if csv_file and csv_file == html_file:
        raise BadInput(f"--csv and --html both name {csv}")
    built = build_report(runs, k)
    if csv_file:
        write_whole(csv_file, spreadsheet(built.document))
    if html_file:
        write_whole(html_file, page(built))
    (print_json if as_json else show_report)(built.document)
    for path in filter(None, (csv, html)):
        terminal.note(f"Wrote {path}")
