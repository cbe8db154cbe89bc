from threading import get_ident

import numpy as np
import pytest

from twoends import solve
from twoends.solver import fusion, gate
from twoends.solver.compiled import workers
from twoends.solver.compiled.thinning import thin


def shaped_rows(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(1, 6000))
    steps = np.arange(n)
    for spread in (1, 2, 50, 10**9, 2**53, 2**54, 2**62):
        yield rng.integers(-spread, spread, n, endpoint=True)
    noise = rng.integers(0, 40, n)
    yield noise + steps % 2 * int(rng.integers(-3, 4))
    yield noise + abs(steps - n // 2) // int(rng.integers(1, 200))
    yield noise + (60 * np.sin(steps / rng.integers(5, 900))).astype(np.int64)
    yield (rng.random(n) < 0.01) * rng.integers(-3, 4, n)
    yield np.where(steps % 2, 2**53, -(2**53))
    yield np.full(n, -(2**63))


@pytest.mark.parametrize("seed", range(40))
def test_thinning_changes_neither_blocks_nor_sum(seed):
    for cards in shaped_rows(seed):
        thinned, total = thin(cards)
        assert fusion.fuse(thinned.tolist(), []) == fusion.fuse(cards.tolist(), [])
        assert total == sum(cards.tolist())


def test_a_random_chunk_is_mostly_dropped():
    cards = np.random.default_rng(0).integers(0, 10**9, 200_000)
    assert len(thin(cards)[0]) < len(cards) // 50


@pytest.mark.parametrize("seed", range(5))
def test_thinned_chunks_on_threads_agree_with_the_readable_method(seed, monkeypatch):
    monkeypatch.setattr(gate, "ARRAY_CHUNK", 1001)
    monkeypatch.setattr(workers, "CARDS_BEFORE_THREADS", 1)
    monkeypatch.setattr(workers, "usable_cores", lambda: 3)
    threads, work = set(), workers._thin
    monkeypatch.setattr(workers, "_thin", lambda chunk: threads.add(get_ident()) or work(chunk))
    for piece in shaped_rows(seed):
        array = np.tile(piece, 3)
        cards, solution = array.tolist(), solve(array)
        assert solution.first + solution.second == sum(cards)
        assert 2 * solution.left - sum(cards) == cards[0] - fusion.margin(cards[1:])
        assert 2 * solution.right - sum(cards) == cards[-1] - fusion.margin(cards[:-1])
    assert len(threads) > 1
