"""Text and pipe tables, as GitHub and pandoc read them."""

import re
from collections.abc import Iterator, Sequence

from twoends.render.grid import Grid, bands


def escaped(text: str) -> str:
    """Text in which nothing is markup."""
    return re.sub(r"[\\`*_\[\]<>&#$~|]|-(?=\d)", lambda found: f"&#{ord(found[0])};", text)


def code_span(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{text}{fence}"


def listing_lines(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(3, *map(len, column)) for column in zip(headings, *rows, strict=True)]
    for row in (headings, ["-" * (width - 1) + ":" for width in widths], *rows):
        yield f"| {' | '.join(map(str.rjust, row, widths))} |"


def grid_lines(grid: Grid, most_columns: int | None = None) -> Iterator[str]:
    """The grid with its marked cells in bold, in several tables if it has too many columns."""
    n = len(grid.cards)

    def axis(index: int) -> str:
        return f"{index + 1} ({grid.cards[index]})"

    def cell(row: int, column: int) -> str:
        text = grid.cells[row][column]
        return f"**{text}**" if (row, column) in grid.marked else text

    for columns in bands(n, most_columns or n):
        if columns.start:
            yield ""
        yield from listing_lines(
            ["i \\ j", *map(axis, columns)],
            [
                [axis(row), *(cell(row, column) for column in columns)]
                for row in range(columns.stop)
            ],
        )
