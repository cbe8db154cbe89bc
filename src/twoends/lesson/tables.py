"""The tables inside a document, written to fit a page or a terminal."""

from collections.abc import Iterable, Sequence

from twoends.i18n import _
from twoends.play.review import Review
from twoends.play.wording import move_listing
from twoends.render import markdown, text
from twoends.render.grid import Grid, bands
from twoends.solver.table import Table, grid_of

# What the printed page's text block holds, in digits of a table.
_PAGE_WIDTH = 92
_CELL_PADDING = 3


class TableWriter:
    """Pipe tables; or for a terminal, preformatted text, in which no digit can be cropped."""

    is_drawn = False

    def __init__(self, terminal_width: int | None = None) -> None:
        self._terminal_width = terminal_width

    @property
    def mark(self) -> str:
        """How a table's marked cells look."""
        return _("in bold") if self._terminal_width is None else _("with a star")

    def listing(self, headings: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
        names, cells = list(map(str, headings)), [list(map(str, row)) for row in rows]
        if self._terminal_width is None:
            return "\n".join(markdown.listing_lines(names, cells))
        return _preformatted(text.listing_lines(names, cells))

    def cards(self, cards: Sequence[int]) -> str:
        """The row, under its positions."""
        width = max(2, *(len(str(card)) for card in cards)) + _CELL_PADDING
        return "\n\n".join(
            self.listing(["i", *(k + 1 for k in band)], [["v[i]", *(cards[k] for k in band)]])
            for band in bands(len(cards), (self._terminal_width or _PAGE_WIDTH) // width - 2)
        )

    def moves(self, game: Review) -> str:
        return self.listing(*move_listing(game))

    def filled(self, table: Table) -> str:
        return self._grid(grid_of(table)._replace(title="", legend=""))

    def empty(self, table: Table) -> str:
        """A table to fill by hand. A dot stands in each cell that is not used."""
        n = len(table.cards)
        cells = [["·"] * row + [""] * (n - row) for row in range(n)]
        return self._grid(Grid("", list(map(str, table.cards)), cells), whole=True)

    def room(self, share: int) -> str:
        """Room to answer, and a new page, exist only where there are pages."""
        return ""

    def turn(self) -> str:
        return ""

    def needs_a_page(self, table: Table) -> bool:
        """Whether the table to fill in does."""
        return False

    def _grid(self, grid: Grid, *, whole: bool = False) -> str:
        if self._terminal_width is not None:
            return _preformatted(text.grid_lines(grid, self._terminal_width))
        # A heading's index and card may wrap onto two lines, but the card keeps its brackets.
        columns = _PAGE_WIDTH // (grid.cell_width() + 1 + _CELL_PADDING) - 2
        return "\n".join(markdown.grid_lines(grid, None if whole else max(columns, 1)))


def _preformatted(lines: Iterable[str]) -> str:
    return "```\n" + "\n".join(lines).strip("\n") + "\n```"
