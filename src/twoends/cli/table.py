"""`twoends table`."""

from collections.abc import Iterator
from functools import partial

import click

from twoends.cli.framework import command, json_option, option, refuse_together
from twoends.cli.output import json_line, print_lines, styled, terminal_width
from twoends.cli.rows import RowSource, row_options
from twoends.errors import TwoEndsError
from twoends.i18n import N_, _
from twoends.render import csv, latex, markdown, text
from twoends.solver.table import Table, build_table, grid_of
from twoends.solver.table_grid import MOST_CARDS_DRAWN, cell_text
from twoends.solver.views import VIEWS


@command(
    N_(
        "Show the table TV: what every configuration (i, j) is worth.\n\n"
        "Text, Markdown and LaTeX take up to 200 cards, and mark the perfect game."
    ),
    examples=[
        "twoends table 4 2 8 12 45 2 6 9 0 6",
        "twoends table 1 1 3 2 --view move --format latex",
    ],
)
@row_options
@option(
    "--view",
    type=click.Choice(list(VIEWS)),
    default="mover",
    help=N_(
        "mover (the default): the total of the player to move. player1: player 1's share in the "
        "whole game. margin: the mover's lead. move: the best side."
    ),
)
@option(
    "--format",
    "form",
    type=click.Choice(["text", "csv", "markdown", "latex"]),
    help=N_("How to write the table; by default, as text."),
)
@json_option
def table(source: RowSource, view: str, form: str | None, as_json: bool) -> None:
    refuse_together({"--format": form, "--json": as_json})
    rows = source.table_rows()
    if not as_json and form != "csv" and (n := max(map(len, rows))) > MOST_CARDS_DRAWN:
        raise TwoEndsError(
            "a table of {n} cards is too large to read (the limit is {most}): "
            "use --format csv, or solve for the result alone",
            n=n,
            most=MOST_CARDS_DRAWN,
        )
    for number, row in enumerate(rows):
        if as_json:
            _print_json(build_table(row), view)
        else:
            print_lines([""] if number else [])
            print_lines(_lines(build_table(row), view, form))


def _print_json(table: Table, view: str) -> None:
    """Row by row: as one object, a large table would take many times its own memory."""
    opening = json_line({"cards": table.cards, "view": view, "rows": []}).removesuffix("]}")
    for index, row in enumerate(table.rows(view)):
        print(", " if index else opening, json_line(row), sep="", end="")
    print("]}")


def _lines(table: Table, view: str, form: str | None) -> Iterator[str]:
    if form == "csv":
        cells = (map(cell_text, row) for row in table.rows(view))
        yield from csv.grid_lines(view, len(table.cards), cells)
        return
    grid = grid_of(table, view)
    bold_legend = _("In bold: {legend}.").format(legend=grid.legend)
    if form == "markdown":
        yield from [grid.title, "", *markdown.grid_lines(grid), "", bold_legend]
    elif form == "latex":
        yield from [*latex.grid_lines(grid), latex.escape(bold_legend)]
    else:
        yield from text.grid_lines(grid, terminal_width(), partial(styled, bold=True, fg="green"))
