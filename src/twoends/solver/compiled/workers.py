"""Share the thinning of a long row's chunks among the cores, keeping their order."""

import os
from collections import deque
from collections.abc import Iterable, Iterator

from twoends.solver.gate import Chunk

# Threads start only after this many cards: for fewer they cost more than they save.
CARDS_BEFORE_THREADS = 1 << 20
# More threads than this only queue for memory.
_MOST_THREADS = 8


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def thinned(chunks: Iterable[Chunk]) -> Iterator[tuple[Chunk, int]]:
    """For each chunk, in order: cards that fuse to the same blocks, and the chunk's sum."""
    chunks = iter(chunks)
    compiled_cards = 0
    for chunk in chunks:
        yield _thin(chunk)
        compiled_cards += 0 if isinstance(chunk, list) else len(chunk)
        if compiled_cards >= CARDS_BEFORE_THREADS and (cores := usable_cores()) > 1:
            yield from _on_threads(chunks, min(cores, _MOST_THREADS))


def _thin(chunk: Chunk) -> tuple[Chunk, int]:
    if isinstance(chunk, list):
        return chunk, sum(chunk)
    from twoends.solver.compiled.thinning import thin

    return thin(chunk)


def _on_threads(chunks: Iterator[Chunk], threads: int) -> Iterator[tuple[Chunk, int]]:
    from concurrent.futures import Future, ThreadPoolExecutor

    # The pool lives for one call, so no thread is ever missing after a fork.
    with ThreadPoolExecutor(threads) as pool:
        waiting: deque[Future[tuple[Chunk, int]]] = deque()
        for chunk in chunks:
            waiting.append(pool.submit(_thin, chunk))
            if len(waiting) > 2 * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
