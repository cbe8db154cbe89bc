"""The table of a long row, in one NumPy array."""

from collections.abc import Sequence
from typing import Any


def fits_int64(cards: Sequence[int]) -> bool:
    """Whether every cell does: each is a sum of some of the cards."""
    return sum(map(abs, cards)) < 2**63


def packed_totals(cards: Sequence[int]) -> Any:
    """The cells of `exercise.table`, in the same order: diagonal by diagonal."""
    import numpy as np

    n = len(cards)
    values = np.array(cards, dtype=np.int64 if fits_int64(cards) else object)
    cells = np.empty(n * (n + 1) // 2, dtype=values.dtype)
    cells[:n] = values
    shorter, totals, filled = values, values.copy(), n
    for count in range(n - 1, 0, -1):
        diagonal, totals = cells[filled : filled + count], totals[:count]
        totals += values[n - count :]
        np.minimum(shorter[1:], shorter[:-1], out=diagonal)
        np.subtract(totals, diagonal, out=diagonal)
        shorter, filled = diagonal, filled + count
    return cells
