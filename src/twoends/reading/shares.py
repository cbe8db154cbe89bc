"""`read_integers` on several cores."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np

from twoends.reading.digits import LONGEST_GAP, MARGIN, Bytes, read_integers
from twoends.solver.compiled.workers import usable_cores
from twoends.solver.gate import Int64s

SMALLEST_SHARE = 1 << 17
MOST_SHARES = min(usable_cores(), 4)


def read_in_shares(body: str, along: str, down: str) -> "Int64s | None":
    """The cards, if `body` is nothing but plain integers parted by these two gaps."""
    if not 0 < max(len(along), len(down)) <= LONGEST_GAP:
        return None
    text, *gaps = (
        np.frombuffer(each.encode(), dtype=np.uint8)
        for each in (f"{along or down}{body}{'!' * MARGIN}", along, down)
    )

    def read(span: tuple[int, int]) -> "Int64s | None":
        begin, stop = span
        cards = np.empty((stop - begin) // 2 + 1, dtype=np.int64)
        count, end = read_integers(text[: stop + MARGIN], begin, gaps[0], gaps[1], cards)
        return cards[:count] if end == stop else None

    shares = max(min(MOST_SHARES, len(body) // SMALLEST_SHARE), 1)
    cuts = [_end_of_digits(text, rank * len(body) // shares) for rank in range(1, shares)]
    first, *later = pairwise([0, *cuts, len(text) - MARGIN])
    with ThreadPoolExecutor(shares) as pool:
        results = pool.map(read, later)
        pieces = [cards for cards in (read(first), *results) if cards is not None]
    return np.concatenate(pieces) if len(pieces) == shares else None


def _end_of_digits(text: Bytes, near: int) -> int:
    ahead = text[near : near + MARGIN].tobytes()
    after_gap = ahead.lstrip(b" \t\n,;-")
    return near + len(ahead) - len(after_gap.lstrip(b"0123456789."))
