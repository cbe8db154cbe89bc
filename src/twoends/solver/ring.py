"""The ring: the first player takes any card, and what is left is a row."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from twoends.game import winner_of
from twoends.render.numbers import record_repr
from twoends.solver import fusion
from twoends.solver.gate import (
    CARDS_WORTH_LOADING,
    Chunk,
    as_list,
    chunks_of,
    compiled_whole,
    may_compile,
    whole_row,
)

# A valley as its first block and the valley after that: one more card leaves the older ones whole.
Linked = tuple[int, "Linked"] | None


@dataclass(frozen=True, kw_only=True)
class RingSolution:
    """The result of perfect play on a ring. `best` holds the best first cards' positions."""

    n: int
    first: int
    second: int
    margin: int
    winner: int | None
    best: tuple[int, ...]

    __repr__ = record_repr


def ring_margins(cards: list[int]) -> Iterator[int]:
    """The margin after each first card, which leaves the cards after it, then those before it.

    Each costs the blocks of a suffix and of a prefix: O(log n) on a typical ring, O(n) on a valley.
    """
    suffixes: list[Linked] = [None]
    for card in reversed(cards[1:]):
        rest = suffixes[-1]
        while rest and rest[1] and card <= rest[0] >= rest[1][0]:
            card, rest = card - rest[0] + rest[1][0], rest[1][1]
        suffixes.append((card, rest))
    prefix: list[int] = []
    for card in cards:
        yield card - fusion.margin(chain(_blocks(suffixes.pop()), prefix))
        fusion.fuse([card], prefix)


def _blocks(valley: Linked) -> Iterator[int]:
    while valley:
        block, valley = valley
        yield block


def solve_ring(cards: Iterable[int]) -> RingSolution:
    """Both totals, and every best first card, counted from 1. Memory is O(n).

    >>> solution = solve_ring([2, 9, 1, 4, 3])
    >>> solution.first, solution.second, solution.best
    (13, 6, (2,))
    """
    return ring_solution(whole_row(chunks_of(cards)))


def ring_solution(
    row: Chunk, show_progress: Callable[[int], None] = lambda done: None
) -> RingSolution:
    if (array := compiled_whole(row, _work(row))) is None:
        row = as_list(row)
        margins: list[int] = []
        for each in ring_margins(row):
            margins.append(each)
            show_progress(len(margins))
        total, margin = sum(row), max(margins)
        best = [place for place, each in enumerate(margins, 1) if each == margin]
    else:
        from twoends.solver.compiled.ring import best_cards

        total, (margin, best) = int(array.sum()), best_cards(array, show_progress)
    first = (total + margin) // 2
    return RingSolution(
        n=len(row),
        first=first,
        second=total - first,
        margin=margin,
        winner=winner_of(margin),
        best=tuple(best),
    )


def _work(row: Chunk) -> int:
    """About how many blocks the plain method would fuse, as far as it is worth counting."""
    work, prefix = 20 * len(row), list[int]()
    for card in as_list(row) if work < CARDS_WORTH_LOADING and not may_compile() else ():
        work += 2 * len(fusion.fuse([card], prefix))
    return work
