import random
import tracemalloc

import numpy as np
import pytest

from tests import oracle
from twoends import ConfigurationError, TwoEndsError, build_index, solve
from twoends.solver import index as plain
from twoends.solver.gate import compiled_whole


def shapes(n, chance):
    yield [chance.randint(-(10**9), 10**9) for _ in range(n)]
    yield [chance.randint(-1, 2) for _ in range(n)]
    yield [abs(2 * k - n) for k in range(n)]
    yield [k % 700 for k in range(n)]
    yield [abs(k % 90 - 45) + k // 90 for k in range(n)]


def test_every_configuration_against_the_game_tree(path, monkeypatch):
    monkeypatch.setattr(plain, "LEAF", 2)
    chance = random.Random(1)
    for n in [*range(1, 20)] * 4:
        cards = [chance.randint(-3, 6) for _ in range(n)]
        index = build_index(cards)
        for i in range(1, n + 1):
            for j in range(i, n + 1):
                expected = oracle.solution(cards[i - 1 : j])
                assert (vars(index.at(i, j)), index[i, j]) == (expected, expected["first"])


@pytest.mark.sweep
@pytest.mark.parametrize("n", [256, 1024, 5003])
def test_long_rows_of_every_shape(path, n):
    chance = random.Random(n)
    for cards in shapes(n, chance):
        index = build_index(cards)
        ends = [1, n, *range(256, n, 256), *range(257, n, 256), *chance.sample(range(1, n), 20)]
        for i, j in [(1, n), *(sorted(chance.sample(ends, 2)) for _ in range(30))]:
            assert index.at(i, j) == solve(cards[i - 1 : j])


@pytest.mark.parametrize("top", [2**63 // 600, 2**63 // 600 + 1, 2**63 - 1, 2**63, 10**30])
def test_the_edge_of_int64(path, top):
    for cards in ([top] * 600, [top, -top] * 300, [-top, top, top] * 200):
        expected = oracle.by_table(cards)
        assert build_index(cards)[1, 600] == expected
        if top < 2**63:
            assert build_index(np.array(cards)).at(1, 600).first == expected


@pytest.mark.parametrize("large", [[2**62], [2**62, -(2**61)], [2**62, 2**62], [-(2**63)]])
def test_a_few_large_cards_are_compiled_while_their_sum_fits(path, large):
    cards = [*range(300), *large, *range(300)]
    assert build_index(np.array(cards))[1, len(cards)] == oracle.by_table(cards)
    fits = sum(map(abs, cards)) < 2**63
    assert (compiled_whole(cards, work=0) is not None) == (fits and path == "compiled")


def test_the_caller_s_array_is_copied_and_results_are_plain(path):
    cards = np.arange(1, 1001)
    index = build_index(cards)
    cards[:] = 0
    assert index[1, 1000] == sum(range(2, 1001, 2))
    assert {type(index[3, 900]), type(index.at(3, 900).left)} == {int}


def test_no_shape_keeps_more_blocks_than_cards():
    for cards in shapes(20_000, random.Random(2)):
        assert sum(map(len, plain.fused_pieces(cards).values())) <= len(cards)


def test_a_random_row_s_index_is_small_beside_its_copy():
    cards = np.random.default_rng(1).integers(-(10**9), 10**9, 10**6)
    build_index(cards)
    tracemalloc.start()
    build_index(cards)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.25 * cards.nbytes


def test_refusals():
    index = build_index([1, 2, 3])
    for configuration in [(0, 1), (2, 1), (1, 4), 1, (1.0, 2)]:
        with pytest.raises(ConfigurationError):
            index[configuration]
    with pytest.raises(TwoEndsError, match="no cards"):
        build_index([])
