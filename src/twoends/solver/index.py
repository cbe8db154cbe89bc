"""Any configuration of a row of any length, from fused pieces of the row.

Pieces can be fused apart, and their blocks fused again. The index keeps the blocks of the pieces of
one leaf, two leaves, four… that start at a multiple of their width, but only where that halves what
a look-up would read. So it keeps at most n blocks in all, and nothing of a valley.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate, chain

from twoends.game import Solution, not_a_configuration, solution_from_openings, to_span
from twoends.solver import fusion
from twoends.solver.gate import Chunk, as_list, chunks_of, compiled_whole, whole_row

LEAF = 32

Pieces = dict[tuple[int, int], list[int]]
# From slice bounds, the sum of those cards and their margin.
LookUp = Callable[[int, int], tuple[int, int]]


def fused_pieces(cards: list[int]) -> Pieces:
    """By slice bounds. O(n), or O(n log n) on a valley."""
    pieces: Pieces = {}
    width = LEAF
    while width <= len(cards):
        for start in range(0, len(cards) - width + 1, width):
            read = list(chain.from_iterable(covering(cards, pieces, start, start + width)))
            if 2 * len(blocks := fusion.fuse(read, [])) <= len(read):
                pieces[start, start + width] = blocks
        width *= 2
    return pieces


def covering(cards: list[int], pieces: Pieces, start: int, stop: int) -> Iterator[list[int]]:
    """cards[start:stop], with the widest pieces in place of their cards."""
    while start < stop:
        end, width = min(stop, start - start % LEAF + LEAF), LEAF
        while start % width == 0 and start + width <= stop:
            end = start + width if (start, start + width) in pieces else end
            width *= 2
        yield pieces.get((start, end)) or cards[start:end]
        start = end


def _look_up(
    cards: list[int], sums: list[int], pieces: Pieces, start: int, stop: int
) -> tuple[int, int]:
    blocks = chain.from_iterable(covering(cards, pieces, start, stop))
    return sums[stop] - sums[start], fusion.margin(blocks)


class Index:
    """What a `Table` answers, in O(n) memory. Make one with `build_index`."""

    # Without this, Python would iterate by calling index[0], index[1], …
    __iter__ = None

    def __init__(self, cards: Iterable[int]) -> None:
        self._row: Chunk = whole_row(chunks_of(cards))
        self._look_up: LookUp
        if (array := compiled_whole(self._row, work=3 * len(self._row))) is None:
            row = self._row = as_list(self._row)
            self._look_up = partial(_look_up, row, [0, *accumulate(row)], fused_pieces(row))
        else:
            from twoends.solver.compiled.index import compiled_look_up

            self._row, self._look_up = array, compiled_look_up(array)

    def __getitem__(self, configuration: tuple[int, int]) -> int:
        """TV[i, j]: O(log n) on a typical row, and O(j − i) on a valley."""
        if not isinstance(configuration, tuple) or len(configuration) != 2:
            raise not_a_configuration(configuration)
        return sum(self._look_up(*to_span(*configuration, len(self._row)))) // 2

    def at(self, i: int, j: int) -> Solution:
        """The solution of cards i..j, whose first player is the one to move there."""
        start, stop = to_span(i, j, len(self._row))
        rest, margin = self._look_up(start + 1, stop)
        total = rest + int(self._row[start])
        left = total - (rest + margin) // 2
        right = total - sum(self._look_up(start, stop - 1)) // 2
        return solution_from_openings(n=stop - start, total=total, left=left, right=right)

    def __repr__(self) -> str:
        return f"<Index of {len(self._row)} cards>"


def build_index(cards: Iterable[int]) -> Index:
    """The index of a copy of the row, which may have any length.

    >>> index = build_index([1, 3, 1])
    >>> index[1, 3], index.at(1, 2).best
    (2, (Side.RIGHT,))
    """
    return Index(cards)
