"""The answer that is the table of all configurations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, Self

from twoends.game import Row
from twoends.i18n import N_, _
from twoends.marking.kinds import table_shapes as shapes
from twoends.marking.kinds.kind import Judgement, Kind, Status, parts_of
from twoends.marking.outcome import Outcome
from twoends.play.wrong_answers import Method
from twoends.solver.table import build_table

# Each cell costs a whole run of a wrong method.
_LONGEST_CELL_COMPARED = 60


@dataclass(frozen=True)
class WholeTable(Kind):
    name, meaning = "table", N_("the table of all configurations")
    views = ("mover", "margin", "player1")

    layout: shapes.Layout = (0, 0)
    in_tuple: bool = False

    @classmethod
    def forms(cls, view: str, prints: bool) -> Iterable[Self]:
        if prints:
            return [cls(view, layout=layout) for layout in shapes.PRINTED_LAYOUTS]
        forms = product((False, True), shapes.RETURNED_LAYOUTS)
        return [cls(view, layout=layout, in_tuple=in_tuple) for in_tuple, layout in forms]

    @property
    def is_evident(self) -> bool:
        # A line after a printed table would be the answer, and the table a debugging aid.
        return self.layout != (1, 0)

    def cells(self, n: int, outcome: Outcome) -> shapes.Cells | None:
        if outcome.printed is not None:
            return shapes.printed_cells(outcome.printed, n, self.layout)
        whole, *items = parts_of(outcome.returned)
        table = next(filter(shapes.is_table, items if self.in_tuple else [whole]), None)
        return None if table is None else shapes.returned_cells(table, n, self.layout)

    def compare(self, cards: Row, outcome: Outcome) -> Judgement:
        cells = self.cells(len(cards), outcome)
        if cells is None:
            return Judgement(Status.UNREADABLE, self.expected(cards))
        right = right_table(cards, self.view)
        places = list(shapes.in_fill_order(len(cards)))
        wrong = [(i, j) for i, j in places if cells(i, j) != right[i][j]]
        if not wrong:
            return Judgement(Status.RIGHT, got=right[0][-1], share_right=1)
        i, j = wrong[0]
        share = 1 - len(wrong) / len(places)
        return Judgement(Status.WRONG, right[i][j], cells(i, j), "", (i + 1, j + 1), share)

    def follows(self, method: Method, cards: Row, outcome: Outcome) -> bool:
        n = len(cards)
        cells = self.cells(n, outcome)
        assert cells
        for i, j in shapes.in_fill_order(n):
            if j - i < _LONGEST_CELL_COMPARED or j - i == n - 1:
                totals = method.totals(cards[i : j + 1])
                player1 = totals.second if (n - 1 - j + i) % 2 else totals.first
                views = {"mover": totals.first, "margin": totals.margin, "player1": player1}
                if cells(i, j) != views[self.view]:
                    return False
        return True

    def description(self) -> str:
        return _("{table}, in the view {view}").format(table=_(self.meaning), view=self.view)

    def explain(self, cards: Row, judgement: Judgement, outcome: Outcome) -> Iterator[str]:
        assert judgement.cell
        i, j = judgement.cell
        yield _("First wrong cell: ({i}, {j}), counting from 1").format(i=i, j=j)
        yield from super().explain(cards, judgement, outcome)


@lru_cache(maxsize=1024)
def right_table(cards: Row, view: str) -> list[list[Any]]:
    return list(build_table(cards).rows(view))
