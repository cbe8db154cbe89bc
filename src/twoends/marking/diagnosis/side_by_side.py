"""A student's table beside the right one, and how the first wrong cell is computed."""

from collections.abc import Iterator
from typing import Any

from twoends.errors import excerpt
from twoends.game import Row
from twoends.i18n import _
from twoends.marking.kinds.table_shapes import Cells
from twoends.render.numbers import operand

_MOST_WIDTH = 100


def side_by_side(
    cards: Row, view: str, cells: Cells, right: list[list[Any]], wrong: tuple[int, int]
) -> Iterator[str]:
    i, j = wrong[0] - 1, wrong[1] - 1
    marks = {(i, j): "[]", (i + 1, j): "()", (i, j - 1): "()"}
    theirs = _block(_("The program's table"), len(cards), cells, marks)
    ours = _block(_("The right table"), len(cards), lambda a, b: right[a][b], marks)
    width = max(map(len, theirs))
    if width + max(map(len, ours)) + 6 <= _MOST_WIDTH:
        yield from (f"  {one:{width}}    {other}" for one, other in zip(theirs, ours, strict=True))
    else:
        yield from (f"  {line}".rstrip() for line in (*theirs, "", *ours))
    yield ""
    if i == j:
        yield _("[ ] marks the first wrong cell. It is a base case: a single card is left.")
    else:
        yield _("[ ] marks the first wrong cell, and ( ) the two from which it follows:")
        yield f"  {_formula(cards, view, right, i, j)} = {right[i][j]}"


def _block(title: str, n: int, cells: Cells, marks: dict[tuple[int, int], str]) -> list[str]:
    def text(i: int, j: int) -> str:
        value, mark = cells(i, j), marks.get((i, j), "  ")
        return f"{mark[0]}{'·' if value is None else excerpt(str(value), 24)}{mark[1]}"

    rows = [["i\\j", *(f"{j} " for j in range(1, n + 1))]]
    rows += [[str(i + 1), *[""] * i, *(text(i, j) for j in range(i, n))] for i in range(n)]
    width = max(len(cell) for row in rows for cell in row)
    return [title, *(" ".join(cell.rjust(width) for cell in row).rstrip() for row in rows)]


def _formula(cards: Row, view: str, right: list[list[Any]], i: int, j: int) -> str:
    a, b = right[i + 1][j], right[i][j - 1]
    if view == "mover":
        return (
            f"S({i + 1}, {j + 1}) − min({a}, {b}) = {sum(cards[i : j + 1])} − {operand(min(a, b))}"
        )
    if view == "player1" and (len(cards) - j + i) % 2 == 0:
        return f"min({a}, {b})"
    sign = "−" if view == "margin" else "+"
    return f"max({cards[i]} {sign} {operand(a)}, {cards[j]} {sign} {operand(b)})"
