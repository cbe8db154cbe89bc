"""Shorten a chunk, without branching on its cards, to one that fuses to the same blocks.

Fusion mispredicts a branch every other card or so; this pass drops nearly all of a typical chunk
before fusion sees it.

Write P(k) = v1 − v2 + v3 − … ± vk. A card is then P at its odd end minus P at its even end, and
fusing three cards deletes the two inner points when the even one is no higher, and the odd one
no lower, than the outer point of its kind. So a point survives only if it is a record, seen from
one end of the chunk: the highest even point so far, or the lowest odd one. Of consecutive records
of one kind, only the last survives. We keep the segments that hold such a point, and fold each
run of other segments into the next card kept, which leaves P unchanged at every point kept.
"""

import numpy as np

from twoends.solver.compiled.jit import INT, INTS, INTS_OUT, kernel
from twoends.solver.compiled.kernels import LIMIT
from twoends.solver.gate import Int64s

SEGMENT = 64  # Cards; even, so that every segment starts on an even point.
_HIGH, _LOW = 1, 2


def thin(cards: Int64s) -> tuple[Int64s, int]:
    """Cards that fuse to the same blocks as `cards`, and the exact sum of `cards`."""
    upper_sum, lower_sum, magnitude = _measure(cards)
    total = (upper_sum << 32) + lower_sum
    count = len(cards) // SEGMENT
    if count < 3 or magnitude >= LIMIT // SEGMENT or _is_a_slope(cards[::count]):
        return cards, total
    highs, lows, ends, keep = np.zeros((4, count), dtype=np.int64)
    if not _survey(cards, highs, lows, ends):
        return cards, total
    _mark_records(highs, lows, 0, 1, keep)
    _mark_records(highs, lows, count - 1, -1, keep)
    kept = np.flatnonzero(keep)
    if 2 * len(kept) > count:
        return cards, total
    thinned = np.empty(len(cards) - (count - len(kept)) * SEGMENT, dtype=np.int64)
    _gather(cards, kept, ends, thinned)
    return thinned, total


def _is_a_slope(sample: Int64s) -> bool:
    """Little of a slope fuses, so a survey would only take a core from those that stack it."""
    return bool((sample[1:] > sample[:-1]).all() or (sample[1:] < sample[:-1]).all())


@kernel(INTS)
def _measure(cards: Int64s) -> tuple[int, int, int]:
    """The sums of the cards' upper and lower halves, which cannot overflow, and a bound on size."""
    upper_sum = lower_sum = magnitude = 0
    for index in range(len(cards)):
        card = cards[index]
        upper_sum += card >> 32
        lower_sum += card & 0xFFFFFFFF
        magnitude |= card ^ (card >> 63)
    return upper_sum, lower_sum, magnitude


@kernel(INTS, INTS_OUT, INTS_OUT, INTS_OUT)
def _survey(cards: Int64s, highs: Int64s, lows: Int64s, ends: Int64s) -> bool:
    """Note each segment's highest even, lowest odd and last point; False if P grows too large."""
    point = 0
    for segment in range(len(ends)):
        high, low = -4 * LIMIT, 4 * LIMIT
        for pair in range(SEGMENT // 2):
            index = segment * SEGMENT + 2 * pair
            point += cards[np.uint64(index)]
            low = min(low, point)
            point -= cards[np.uint64(index + 1)]
            high = max(high, point)
        if abs(point) > LIMIT:
            return False
        highs[segment], lows[segment], ends[segment] = high, low, point
    return True


@kernel(INTS, INTS, INT, INT, INTS_OUT)
def _mark_records(highs: Int64s, lows: Int64s, first: int, step: int, keep: Int64s) -> None:
    """Mark the segments that can hold a surviving record, looking from segment `first`."""
    high, low = highs[first], lows[first]
    latest, latest_kinds = first, _HIGH | _LOW
    for distance in range(1, len(keep)):
        segment = first + step * distance
        kinds = _HIGH * (highs[segment] > high) | _LOW * (lows[segment] < low)
        if kinds:
            high, low = max(high, highs[segment]), min(low, lows[segment])
            if kinds | latest_kinds == _HIGH | _LOW:
                keep[latest] = 1
            latest, latest_kinds = segment, kinds
    keep[latest] = 1


@kernel(INTS, INTS, INTS, INTS_OUT)
def _gather(cards: Int64s, kept: Int64s, ends: Int64s, thinned: Int64s) -> None:
    """Copy the kept segments, which include the first and the last, and the cards after them."""
    for rank in range(len(kept)):
        for offset in range(SEGMENT):
            thinned[rank * SEGMENT + offset] = cards[kept[rank] * SEGMENT + offset]
        if rank:
            thinned[rank * SEGMENT] += ends[kept[rank] - 1] - ends[kept[rank - 1]]
    for offset in range(1, len(cards) % SEGMENT + 1):
        thinned[-offset] = cards[-offset]
