"""Several rows at once, and stacks that are open at one end.

This is the problem Termites, of Potyczki Algorytmiczne 2010.
"""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass

from twoends.errors import TwoEndsError, message_of
from twoends.game import winner_of
from twoends.render.numbers import record_repr
from twoends.solver.fusion import fuse
from twoends.solver.gate import as_one_list, chunks_of


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """The result of perfect play on `n` cards in all."""

    n: int
    first: int
    second: int
    margin: int
    winner: int | None

    __repr__ = record_repr


def margin_of(rows: list[list[int]], stacks: list[list[int]]) -> int:
    """O(n log n)."""
    blocks, tail = [block for row in rows for block in fuse(row, [])], 0
    for stack in stacks:
        valley = fuse(stack, [])
        # Where a stack rises to its bottom, taking a block gives away a better one. Both players
        # put that off, so it falls to whoever is to move when all else is gone.
        while len(valley) >= 2 and valley[-2] <= valley[-1]:
            tail += valley.pop(-2) - valley.pop()
        blocks += valley
    blocks.sort(reverse=True)
    return sum(blocks[0::2]) - sum(blocks[1::2]) + (-tail if len(blocks) % 2 else tail)


def solve_rows(rows: Iterable[Iterable[int]], *, stacks: Iterable[Iterable[int]] = ()) -> Outcome:
    """Both totals when a move takes an end of any row, or the top of any stack, listed first.

    >>> solve_rows([[1, 9, 1], [4]], stacks=[[2, 7]]).first
    15
    """
    open_rows, piles = list(_checked(rows, "rows")), list(_checked(stacks, "stacks"))
    n, total = sum(map(len, open_rows + piles)), sum(map(sum, open_rows + piles))
    if n == 0:
        raise TwoEndsError("the row has no cards")
    margin = margin_of(open_rows, piles)
    first = (total + margin) // 2
    return Outcome(n=n, first=first, second=total - first, margin=margin, winner=winner_of(margin))


def _checked(rows: Iterable[Iterable[int]], name: str) -> Iterator[list[int]]:
    if isinstance(rows, Mapping | Set) or not isinstance(rows, Iterable):
        raise TwoEndsError("give a list of rows, not {kind}", kind=type(rows).__name__)
    for rank, row in enumerate(rows):
        try:
            yield as_one_list(chunks_of(row, may_be_empty=True))
        except TwoEndsError as error:
            place, fault = f"{name}[{rank}]", message_of(error)
            raise TwoEndsError("{place}: {fault}", place=place, fault=fault) from None
