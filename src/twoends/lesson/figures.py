"""The cards, tables and blank space of a typeset paper, as data for HTML or PDF to draw."""

import json
from collections.abc import Sequence

from twoends.i18n import _
from twoends.lesson.tables import TableWriter
from twoends.render.grid import bands
from twoends.solver.table import Table, perfect_game

# In points: the page's text, the digits of a table, and a cell that is filled by hand.
_TEXT_WIDTH = 490
_LARGEST_DIGITS, _SMALLEST_DIGITS = 9.5, 6.5
_HAND_DIGIT, _HAND_CELL = 7, 30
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
        return _triangle(table.cards, cells, size, size * ems, 0)

    def empty(self, cards: Sequence[int]) -> str:
        n = len(cards)
        cells = [[("", "x" if j < i else "") for j in range(n)] for i in range(n)]
        width = max(_hand_width(cards), min(_TEXT_WIDTH / (n + 2), 1.2 * _HAND_CELL))
        return _triangle(cards, cells, 8.5, width, min(width, _HAND_CELL, 26 if n > 8 else 28))

    def room(self, share: int) -> str:
        return _figure("room", share=share)

    def turn(self) -> str:
        return _figure("turn")

    def needs_a_page(self, cards: Sequence[int]) -> bool:
        return len(cards) > _MOST_CARDS_ON_HALF_A_PAGE or _hand_width(cards) > _HAND_CELL


def _hand_width(cards: Sequence[int]) -> int:
    digits = len(str(sum(map(abs, cards)))) + (min(cards) < 0)
    return _HAND_DIGIT * min(max(digits, 3), _MOST_DIGITS_ON_A_LINE) + 1


def _triangle(
    cards: Sequence[int], cells: list[list[Cell]], size: float, width: float, height: float
) -> str:
    """If it is too wide, its columns come in bands."""
    texts = list(map(_numeral, cards))
    longest = max(map(len, texts))
    labels = size * (0.5 * min(longest, _MOST_DIGITS_ON_A_LINE) + 2.4)
    parts = [
        (columns.start, [row[columns.start : columns.stop] for row in cells[: columns.stop]])
        for columns in bands(len(cards), int((_TEXT_WIDTH - labels) / width))
    ]
    lines_a_row = 1 + longest // _MOST_DIGITS_ON_A_LINE
    lines = sum(len(rows) + 2 for _first, rows in parts) * lines_a_row
    is_tall = len(cards) * lines_a_row > _MOST_LINES
    sizes = {"size": round(size, 1), "width": round(width, 1), "height": round(height, 1)}
    return _figure("triangle", cards=texts, bands=parts, lines=lines, is_tall=is_tall, **sizes)


def _numeral(number: int) -> str:
    return str(number).replace("-", "−")


def _figure(kind: str, **data: object) -> str:
    return f"```figure\n{json.dumps({'kind': kind, **data}, ensure_ascii=False)}\n```"
