"""The margins of a tall valley with a few more blocks, from one walk shared among the cores.

Greedy takes the blocks from the largest down. So those between any two values can be played apart,
and a further block only changes whose turn it is for all that are smaller.
"""

from bisect import bisect_left
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

from twoends.solver.compiled import kernels
from twoends.solver.compiled.workers import usable_cores
from twoends.solver.gate import Int64s

# Kernels work this many blocks at a time, so that Ctrl-C is heard.
TURNS_PER_CALL = 1 << 21


def margins(valley: Int64s, additions: Sequence[list[int]]) -> list[int]:
    """For each list of further blocks, the margin of them and the valley's."""
    n = len(valley)
    fall = bisect_left(range(n - 1), True, key=lambda k: bool(valley[k] <= valley[k + 1]))

    def ends_at(value: int) -> tuple[int, int]:
        """The slice of the blocks that are no larger."""
        start = bisect_left(range(fall), True, key=lambda k: int(valley[k]) <= value)
        return start, bisect_left(range(n), True, fall, key=lambda k: int(valley[k]) > value)

    def play(spans: tuple[tuple[int, int], tuple[int, int]]) -> tuple[int, int]:
        (start, stop), (next_start, next_stop) = spans
        turns = stop - start - (next_stop - next_start)
        return kernels.take_larger_ends(valley, start, stop - 1, turns), turns

    values = {*valley[::TURNS_PER_CALL].tolist(), *(block for each in additions for block in each)}
    cuts = sorted(values, reverse=True)
    spans = pairwise([(0, n), *map(ends_at, cuts), (0, 0)])
    with ThreadPoolExecutor(usable_cores()) as pool:
        parts = list(pool.map(play, spans) if n > TURNS_PER_CALL else map(play, spans))
    found = []
    for blocks in additions:
        margin, sign = 0, 1
        for (lead, turns), value in zip(parts, [*cuts, None], strict=True):
            for gain, count in [(lead, turns)] + [(each, 1) for each in blocks if each == value]:
                margin, sign = margin + sign * gain, -sign if count % 2 else sign
        found.append(margin)
    return found
