"""A table as the plain, labelled data that `render` draws."""

from collections.abc import Iterable, Sequence

from twoends.game import Side
from twoends.i18n import _
from twoends.render.grid import Grid
from twoends.render.numbers import digits
from twoends.solver.views import VIEWS, Cell

# A larger table is of no use to the eye, in any format.
MOST_CARDS_DRAWN = 200
# A long line needs places where a page can break it.
_MOVES_PER_WORD = 10


def spoken_line(line: str) -> str:
    """A line in the letters of the user's language."""
    return line.translate({ord(Side.LEFT): _("L"), ord(Side.RIGHT): _("R")})


def cell_text(cell: Cell | None) -> str:
    if cell is None:
        return ""
    return digits(cell) if isinstance(cell, int) else "".join(cell)


def labelled_grid(
    cards: Sequence[int],
    rows: Iterable[Sequence[Cell | None]],
    view: str,
    game: Sequence[tuple[int, int, Side]],
) -> Grid:
    """`game` is each turn's slice bounds and side."""
    from textwrap import wrap

    line = spoken_line("".join(side for _start, _stop, side in game))
    cells = [list(map(cell_text, row)) for row in rows]
    if view == "move":
        cells = [list(map(spoken_line, row)) for row in cells]
    return Grid(
        title=_("View {view}: {meaning}.").format(view=_(view), meaning=_(VIEWS[view].meaning)),
        cards=list(map(digits, cards)),
        cells=cells,
        marked=frozenset((start, stop - 1) for start, stop, _side in game),
        legend=_("the perfect game {line}, from the top right corner to the diagonal").format(
            line=" ".join(wrap(line, _MOVES_PER_WORD))
        ),
    )
