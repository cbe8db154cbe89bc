"""The cards, tables and blank space of a typeset paper, as data for HTML or PDF to draw."""

import json
from collections.abc import Iterator, Sequence

from twoends.i18n import _
from twoends.lesson.tables import TableWriter
from twoends.render.grid import bands
from twoends.solver.table import Table, perfect_game

# In points: the page's text, the digits of a table, and a cell that is filled by hand.
_TEXT_WIDTH = 490
_LARGEST_DIGITS, _SMALLEST_DIGITS = 9.5, 6.5
_PRINTED_DIGITS, _HAND_DIGIT, _CRAMPED_DIGIT, _HAND_CELL = 8.5, 7.3, 5.4, 36
# Longer numbers take several lines.
_MOST_DIGITS_ON_A_LINE, _MOST_LINES = 31, 50
_MOST_CARDS_ON_HALF_A_PAGE = 12

Cell = tuple[str, str]


class Figures(TableWriter):
    """A cell is its text and its roles, which `render/paper.typ` lists."""

    is_drawn = True

    @property
    def mark(self) -> str:
        return _("shaded")

    def cards(self, cards: Sequence[int]) -> str:
        texts = list(map(_numeral, cards))
        width = max(2, *map(len, texts))
        return _figure("cards", cards=texts, width=width, lines=4 + len(texts) * width // 15)

    def filled(self, table: Table) -> str:
        n = len(table.cards)
        roles = {(0, n - 1): "w", (1, n - 1): "r", (0, n - 2): "r"}
        for start, stop, _side in perfect_game(table):
            roles[start, stop - 1] = roles.get((start, stop - 1), "") + "p"
        cells = [
            [
                (_numeral(value), roles.get((i, j), "")) if i <= j else ("", "x")
                for j, value in enumerate(row)
            ]
            for i, row in enumerate(table.rows())
        ]
        digits = min(
            max(len(text) for row in cells for text, _roles in row), _MOST_DIGITS_ON_A_LINE
        )
        ems = 0.575 * max(digits, 2) + 0.9
        size = min(max(_TEXT_WIDTH / ((n + 2) * ems), _SMALLEST_DIGITS), _LARGEST_DIGITS)
        return "\n\n".join(_bands(table.cards, cells, size, size * ems, 0))

    def empty(self, table: Table) -> str:
        return f"\n\n{self.turn()}\n\n".join(_empty_bands(table))

    def room(self, share: int) -> str:
        return _figure("room", share=share)

    def turn(self) -> str:
        return _figure("turn")

    def needs_a_page(self, table: Table) -> bool:
        return len(table.cards) > _MOST_CARDS_ON_HALF_A_PAGE or len(_empty_bands(table)) > 1


def _empty_bands(table: Table) -> list[str]:
    """Cramped cells are better than a table in pieces."""
    cards, n = table.cards, len(table.cards)
    digits = max(3, *(len(str(value or 0)) for row in table.rows() for value in row))
    digits, most = min(digits, _MOST_DIGITS_ON_A_LINE), _cells_width(cards, _PRINTED_DIGITS) // n
    width = max(_HAND_DIGIT * digits, _HAND_CELL)
    if _CRAMPED_DIGIT * digits <= most:
        width = min(width, most)
    cells = [[("", "x" if j < i else "") for j in range(n)] for i in range(n)]
    return list(_bands(cards, cells, _PRINTED_DIGITS, width, min(width, 26 if n > 8 else 28)))


def _cells_width(cards: Sequence[int], size: float) -> float:
    """What the headings of a table's rows leave of the page."""
    longest = max(len(str(card)) for card in cards)
    return _TEXT_WIDTH - size * (0.5 * min(longest, _MOST_DIGITS_ON_A_LINE) + 2.4)


def _bands(
    cards: Sequence[int], cells: list[list[Cell]], size: float, width: float, height: float
) -> Iterator[str]:
    """One figure, or if the table is too wide, one for each band of its columns."""
    texts = list(map(_numeral, cards))
    lines_a_row = 1 + max(map(len, texts)) // _MOST_DIGITS_ON_A_LINE
    for columns in bands(len(cards), int(_cells_width(cards, size) / width)):
        yield _figure(
            "triangle",
            cards=texts,
            first=columns.start,
            rows=[row[columns.start : columns.stop] for row in cells[: columns.stop]],
            lines=(columns.stop + 2) * lines_a_row,
            is_tall=columns.stop * lines_a_row > _MOST_LINES,
            size=round(size, 1),
            width=round(width, 1),
            height=round(height, 1),
        )


def _numeral(number: int) -> str:
    return str(number).replace("-", "−")


def _figure(kind: str, **data: object) -> str:
    return f"```figure\n{json.dumps({'kind': kind, **data}, ensure_ascii=False)}\n```"
