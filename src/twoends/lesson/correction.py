"""The facts that the correction states about a row. The templates word them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from twoends import exercise
from twoends.game import EXAMPLE_ROW
from twoends.lesson.documents import Paper, markdown
from twoends.lesson.tables import TableWriter
from twoends.play.referee import BEST_RESPONSE, duel
from twoends.play.review import perfect_review
from twoends.solver.table import build_table

MOST_CARDS = 30


class Fusion(NamedTuple):
    neighbours: list[int]
    block: int
    row_after: list[int]


class Study:
    """All that is said of one row."""

    def __init__(self, cards: Iterable[int]) -> None:
        self.tv = build_table(cards)
        self.cards, self.n = self.tv.cards, len(self.tv.cards)
        self.total = sum(self.cards)
        self.odd_sum, self.even_sum = sum(self.cards[0::2]), sum(self.cards[1::2])
        self.solution = self.tv.at(1, self.n)
        self.perfect = perfect_review(self.tv)
        self.winner = exercise.winner(self.cards)
        self.parity_total = exercise.parity_total(self.cards)
        self.greedy_guarantee = exercise.greedy_guarantee(self.cards)
        # The game in which the opponent holds greedy to that.
        self.greedy = duel(self.cards, "greedy", BEST_RESPONSE)
        self.greedy_mistake = next(
            (move for move in self.greedy.moves if move.player == 1 and move.lost), None
        )
        self.fusions = list(_fusions(self.cards))
        self.valley = self.fusions[-1].row_after if self.fusions else list(self.cards)
        self.sorted_blocks = sorted(self.valley, reverse=True)


def _fusions(cards: Sequence[int]) -> Iterator[Fusion]:
    """Fuse the leftmost peak until none is left: the order of the one-pass method."""
    row, middle = list(cards), 1
    while middle < len(row) - 1:
        x, m, y = neighbours = row[middle - 1 : middle + 2]
        if x <= m >= y:
            row = [*row[: middle - 1], x - m + y, *row[middle + 2 :]]
            yield Fusion(neighbours, x - m + y, row)
            middle = 1
        else:
            middle += 1


def correction(cards: Sequence[int], tables: TableWriter) -> Paper:
    text = markdown(
        "correction",
        tables,
        given=Study(cards),
        exercise=Study(EXAMPLE_ROW),
        trap=Study([1, 1, 3, 2]),
        even_draw=Study([1, 1]),
        even_win=Study([1, 0, 1, 2]),
        odd_examples=[
            Study([*start, *[1] * (n - 2)]) for n in (3, 5) for start in ([3, 1], [1, 2], [1, 3])
        ],
    )
    return Paper(text.partition("\n")[0].removeprefix("# "), [("", text)])
