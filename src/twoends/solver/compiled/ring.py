"""`solver.ring` again, for cards whose absolute values add up within int64.

The suffix from card k is the block firsts[k], then the suffix from card rests[k].
"""

from collections.abc import Callable

import numpy as np

from twoends.solver.compiled.jit import INT, INTS, INTS_OUT, kernel
from twoends.solver.compiled.kernels import pushed, valley_margin
from twoends.solver.gate import Int64s

# A kernel fuses about this many blocks at a time, so that Ctrl-C is heard.
BLOCKS_PER_CALL = 1 << 23


def best_cards(cards: Int64s, show_progress: Callable[[int], None]) -> tuple[int, list[int]]:
    """The best margin, and the positions that reach it."""
    n = len(cards)
    firsts, rests, prefix, stack = (np.empty(n, dtype=np.int64) for _each in range(4))
    _link_suffixes(cards, firsts, rests)
    done = height = 0
    while done < n:
        done, height = _margins(cards, firsts, rests, prefix, stack, done, height, BLOCKS_PER_CALL)
        show_progress(done)
    margin = firsts.max()
    return int(margin), (np.flatnonzero(firsts == margin) + 1).tolist()


@kernel(INTS, INTS_OUT, INTS_OUT)
def _link_suffixes(cards: Int64s, firsts: Int64s, rests: Int64s) -> None:
    n = len(cards)
    for place in range(n - 1, -1, -1):
        card, rest = cards[place], place + 1
        while rest < n and rests[rest] < n and card <= firsts[rest] >= firsts[rests[rest]]:
            card, rest = card - firsts[rest] + firsts[rests[rest]], rests[rests[rest]]
        firsts[place], rests[place] = card, rest


@kernel(INTS, INTS_OUT, INTS, INTS_OUT, INTS_OUT, INT, INT, INT)
def _margins(
    cards: Int64s,
    firsts: Int64s,
    rests: Int64s,
    prefix: Int64s,
    stack: Int64s,
    place: int,
    prefix_height: int,
    budget: int,
) -> tuple[int, int]:
    """Each first card's margin takes the place of its suffix, which is not needed again."""
    while place < len(cards) and budget > 0:
        height, rest = 0, place + 1
        while rest < len(cards):
            stack[height], height, rest = firsts[rest], height + 1, rests[rest]
        budget -= 1 + height + prefix_height
        for block in prefix[:prefix_height]:
            height = pushed(stack, height, block)
        firsts[place] = cards[place] - valley_margin(stack, height)
        prefix_height, place = pushed(prefix, prefix_height, cards[place]), place + 1
    return place, prefix_height
