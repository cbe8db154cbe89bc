"""Exam rows on which the right method and each known wrong one give different totals."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from twoends.errors import TwoEndsError
from twoends.game import Side
from twoends.i18n import N_, _
from twoends.play.review import perfect_review
from twoends.play.strategies import greedy
from twoends.play.wording import side_name
from twoends.play.wrong_methods import WRONG_METHODS, total_with_max_for_min
from twoends.solver.linear import solve
from twoends.solver.table import build_table

HIGHEST_VALUE = 20
# The rarest size that works, 6, yields a row in about 4,000 draws.
DRAWS_PER_ROW = 150_000
SAFE_SIZE = 8

# Causes of a wrong total that are slips, not methods, and that may share their total with one.
_SLIPS = {
    N_("worse opening"): N_(
        "This is what the other opening guarantees. The larger end is not the better move here."
    ),
    N_("margin"): N_("This is player 1's total minus player 2's. The question asks for the total."),
    N_("player 2's total"): N_("This is player 2's total. The question asks for player 1's."),
}


class Cause(NamedTuple):
    label: str
    explanation: str


def explanations() -> dict[str, str]:
    """Every cause of a wrong total, by name."""
    methods = {name: _(method.explanation) for name, method in WRONG_METHODS.items()}
    return methods | {_(slip): _(explanation) for slip, explanation in _SLIPS.items()}


class Variant:
    def __init__(self, number: int, cards: Sequence[int]) -> None:
        self.number, self.cards = number, cards
        self.table = build_table(cards)
        self.solution = self.table.at(1, len(cards))
        self.game = perfect_review(self.table)

    def taken(self, player: int) -> list[int]:
        return [move.card for move in self.game.moves if move.player == player]

    @property
    def wrong_totals(self) -> dict[int, list[Cause]]:
        """Each known wrong total, in increasing order, with every cause that gives it."""
        explained = explanations()
        totals: dict[int, list[Cause]] = {}
        for total, name, label in sorted(self._mistakes(), key=lambda mistake: mistake[0]):
            if total != self.solution.first:
                totals.setdefault(total, []).append(Cause(label, explained[name]))
        return totals

    def _mistakes(self) -> Iterator[tuple[int, str, str]]:
        for name, method in WRONG_METHODS.items():
            by_tie = {tie: method.total(self.cards, tie) for tie in Side}
            if len(set(by_tie.values())) == 1:
                yield by_tie[Side.LEFT], name, name
                continue
            for tie, total in by_tie.items():
                label = _("{method} (ties to the {side})").format(method=name, side=side_name(tie))
                yield total, name, label
        yield total_with_max_for_min(self.cards), "cooperative", "cooperative (S − max)"
        best, slips = self.solution, list(map(_, _SLIPS))
        totals = (min(best.left, best.right), best.margin, best.second)
        yield from zip(totals, slips, slips, strict=True)


def separates_methods(cards: Sequence[int]) -> bool:
    """Whether a row is fit for an exam, whichever way a student's greedy breaks ties."""
    if cards[0] == cards[-1]:
        return False
    solution = solve(cards)
    if greedy(cards)(0, len(cards)) in solution.best:
        return False
    totals = {solution.first}
    for method in WRONG_METHODS.values():
        own = {method.total(cards, tie) for tie in Side}
        if own & totals:
            return False
        totals |= own
    return True


def draw_rows(size: int, seed: int) -> Iterator[list[int]]:
    """Fit rows without end, no two of them equal or mirror images."""
    # Python promises the same sequence in every version for `random` alone.
    draw = Random(seed).random
    used: list[list[int]] = []
    while True:
        for _attempt in range(DRAWS_PER_ROW):
            cards = [1 + int(draw() * HIGHEST_VALUE) for _card in range(size)]
            if separates_methods(cards) and cards not in used:
                break
        else:
            raise TwoEndsError(
                "{draws} draws of size {size} found no new row that tells the methods apart; "
                "--size {safe} works",
                draws=DRAWS_PER_ROW,
                size=size,
                safe=SAFE_SIZE,
            )
        used += [cards, cards[::-1]]
        yield cards
