"""The report in a terminal, in tables that are narrow enough for 80 columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from rich.table import Table
from rich.text import Text

from engine.cli.terminal import Screen, plain
from engine.report.columns import INTERACTION, LOSS, LOSSES, RUNNING, SWEEP, Cell, Columns, outcomes
from engine.report.groups import grouped
from engine.report.wording import cautions, condition_name, entrant, pack_name, shown, tally
from verifier.metrics import Figures

_STYLES = {"good": "green", "bad": "red", "": ""}
_GAP = 2
_NAME_WIDTH = 16  # the least that names are folded to, before the figures' asides go on a line of their own

_Line = tuple[str, Figures | None]  # a name and its figures, or a heading


@dataclass(frozen=True)
class _Size:
    """Of a column. Its figures are never folded or cut, so it is the names that give way."""

    word: int  # the longest in its heading
    figure: int
    aside: int

    @classmethod
    def of(cls, heading: str, cells: Sequence[Cell]) -> Self:
        texts = (heading.split(), [cell.text for cell in cells], [cell.aside for cell in cells])
        return cls(*(max(map(len, each)) for each in texts))

    def width(self, stacked: bool) -> int:
        beside = self.figure + self.aside + bool(self.aside)
        return max(self.word, max(self.figure, self.aside) if stacked else beside)

    def text(self, cell: Cell, stacked: bool) -> Text:
        text = Text.assemble((cell.text, _STYLES[cell.tone]))
        if self.aside:
            text.append(f"\n{cell.aside}" if stacked else f" {cell.aside:>{self.aside}}", "dim")
        return text


def show_report(document: Figures) -> None:
    _say(f"Calls: {tally(document)}" + ("" if document["complete"] else ". INCOMPLETE"), "bold")
    for pack, rows in grouped(document["rows"], lambda row: row["pack"]).items():
        _show_pack(pack_name(pack), rows, document)
    for ablation in document["ablations"]:
        lines: list[_Line] = []
        for part, heading, name in LOSSES:
            if losses := ablation[part]:
                lines += [(heading, None), *((f"  {loss[name]}", loss) for loss in losses)]
        _table(
            f"Ablation of {entrant(ablation)} on {ablation['pack']}",
            "Paired by task, with 95% intervals",
            LOSS,
            lines,
        )
    for sweep in document["sweeps"]:
        points = [(shown(point["value"]), point) for point in sweep["points"]]
        about = f"{entrant(sweep)} on {sweep['pack']}, {sweep['condition']}"
        _table(f"Sweep of {sweep['setting']}", about, SWEEP, points)
    for caution in cautions(document):
        _say(f"\n{caution}", "yellow")


def _show_pack(pack: str, rows: Sequence[Figures], document: Figures) -> None:
    agents = {entrant(row) for row in rows}
    if len(agents) == 1:
        title = f"{pack}, {agents.pop()}" + (" (the ceiling)" if rows[0]["ceiling"] else "")
        lines: list[_Line] = [(condition_name(row), row) for row in rows]
    else:
        title, lines = pack, list(_leaderboard(rows))
    mark = f"A median first token of up to {document['conversational_ms']:,} ms is conversational: ok"
    _table(f"{title}: pass rates", "With 95% intervals over tasks", outcomes(document["k"]), lines)
    _table(f"{title}: interaction", "With counts of events", INTERACTION, lines)
    _table(f"{title}: speed, cost and hearing", mark, RUNNING, lines)


def _leaderboard(rows: Sequence[Figures]) -> Iterator[_Line]:
    for condition, own in grouped(rows, condition_name).items():
        yield condition, None
        for row in own:
            yield f"{row['rank'] or '':>2} {entrant(row)}" + (" (ceiling)" if row["ceiling"] else ""), row


def _table(title: str, about: str, columns: Columns, lines: Sequence[_Line]) -> None:
    screen, grid = Screen(), Table(box=None, pad_edge=False, header_style="")
    figures = [row for _, row in lines if row]
    sizes = [_Size.of(heading, [cell(row) for row in figures]) for heading, cell in columns.items()]
    stacked = sum(size.width(stacked=False) + _GAP for size in sizes) + _NAME_WIDTH > screen.width
    grid.add_column(overflow="fold")
    for heading, size in zip(columns, sizes, strict=True):
        grid.add_column(heading, justify="right", width=size.width(stacked), overflow="fold")
    for name, row in lines:
        if row is None:
            grid.add_row(plain(name, "bold"))
        else:
            cells = (
                size.text(cell(row), stacked) for cell, size in zip(columns.values(), sizes, strict=True)
            )
            grid.add_row(plain(name if row["complete"] else f"{name} !"), *cells)
    _say(f"\n{title}", "bold")
    _say(about, "dim")
    screen.print(grid)


def _say(text: str, style: str) -> None:
    Screen().print(plain(text, style))
