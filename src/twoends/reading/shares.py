"""`read_integers` on several cores."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np

from twoends.reading.digits import LONGEST_GAP, MARGIN, Bytes, read_integers
from twoends.solver.compiled.workers import usable_cores
from twoends.solver.gate import Int64s

SMALLEST_SHARE = 1 << 17
MOST_SHARES = min(usable_cores(), 4)
# Once it has freed so large a block, glibc reuses each piece's buffers instead of mapping new ones.
np.empty(1 << 24, dtype=np.uint8)


def read_in_shares(source: str, start: int, along: str, down: str) -> tuple[list[Int64s], int]:
    """The plain integers from `start` on, each after one of two gaps, and where the last ends."""
    gaps = (gap if len(gap) <= LONGEST_GAP else "" for gap in (along, down))
    text, *codes = (np.frombuffer(each.encode(), dtype=np.uint8) for each in (source, *gaps))

    def read(span: tuple[int, int]) -> tuple[Int64s, int]:
        begin, stop = span
        cards = np.empty((stop - begin) // 2 + 1, dtype=np.int64)
        count, end = read_integers(text[: stop + MARGIN], begin, codes[0], codes[1], cards)
        return cards[:count], end

    shares = max(min(MOST_SHARES, len(text) // SMALLEST_SHARE), 1)
    cuts = [_end_of_digits(text, rank * len(text) // shares) for rank in range(1, shares)]
    first, *later = pairwise([start, *cuts, len(text)])
    with ThreadPoolExecutor(shares) as pool:
        results = pool.map(read, later)
        pieces, ends = zip(read(first), *results, strict=True)
    # A share counts only if the one before it ends where it begins.
    return (list(pieces), ends[-1]) if list(ends[:-1]) == cuts else ([], start)


def _end_of_digits(text: Bytes, near: int) -> int:
    ahead = text[near : near + MARGIN].tobytes()
    after_gap = ahead.lstrip(b" \t\n,;-")
    return near + len(ahead) - len(after_gap.lstrip(b"0123456789."))
