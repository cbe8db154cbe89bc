import random
from functools import cache

import numpy as np
import pytest

from tests import oracle
from twoends import TwoEndsError, solve, solve_ring, solve_rows


def left_by(ring, k):
    return (*ring[k + 1 :], *ring[:k])


def test_rings_against_the_game_tree(path):
    chance = random.Random(1)
    longer = ([chance.randint(-9, 9) for _ in range(n)] for n in [*range(6, 16)] * 20)
    for ring in (*oracle.every_row((-1, 0, 2), 5), *longer):
        totals = [card + oracle.totals(left_by(ring, k))[1] for k, card in enumerate(ring)]
        first, solution = max(totals), solve_ring(ring)
        assert (solution.n, solution.first, solution.second) == (
            len(ring),
            first,
            sum(ring) - first,
        )
        assert solution.best == tuple(k for k, total in enumerate(totals, 1) if total == first)
        assert solution.margin == first - solution.second


@pytest.mark.sweep
@pytest.mark.parametrize("top", [50, 2**63 // 200, 2**63 // 200 + 1, 2**63 - 1, 10**30])
def test_long_rings_and_the_edge_of_int64(path, top):
    chance = random.Random(top)
    valley = [top - 100 + abs(k - 100) for k in range(200)]
    for ring in (valley, [chance.choice([top, -top, top - 1]) for _ in range(200)]):
        totals = [card + solve(left_by(ring, k)).second for k, card in enumerate(ring)]
        solution = solve_ring(np.array(ring) if top < 2**63 else ring)
        assert (solution.first, type(solution.best[0])) == (max(totals), int)
        assert solution.best == tuple(
            k for k, total in enumerate(totals, 1) if total == max(totals)
        )


def test_half_of_an_even_ring_and_four_ninths_of_any():
    chance = random.Random(2)
    for _ in range(1500):
        ring = [chance.choice([0, 0, 1, 2, 9]) for _ in range(chance.randint(1, 24))]
        first = solve_ring(ring).first
        assert 9 * first >= 4 * sum(ring)
        assert len(ring) % 2 or 2 * first >= sum(ring)
    # The bound is tight (Cibulka, Kynčl, Mészáros, Stolař and Valtr).
    assert solve_ring([0, 0, 1, 0, 1, 0, 0, 1, 0, 2, 0, 0, 2, 0, 2]).first == 4


@cache
def margin(rows, stacks):
    def changed(piles, k, pile):
        return (*piles[:k], pile, *piles[k + 1 :])

    moves = [s[0] - margin(rows, changed(stacks, k, s[1:])) for k, s in enumerate(stacks) if s]
    for k, row in enumerate(rows):
        for card, rest in ((row[0], row[1:]), (row[-1], row[:-1])) if row else ():
            moves.append(card - margin(changed(rows, k, rest), stacks))
    return max(moves, default=0)


@pytest.mark.parametrize("scale", [1, 2**62])
def test_several_rows_and_stacks_against_the_game_tree(scale):
    chance = random.Random(3)

    def piles():
        sizes = (chance.randint(0, 5) for _ in range(chance.randint(0, 2)))
        return tuple(tuple(scale * chance.randint(-3, 5) for _ in range(n)) for n in sizes)

    for rows, stacks in ((piles(), piles()) for _ in range(500)):
        if cards := sum(rows + stacks, ()):
            outcome = solve_rows(rows, stacks=stacks)
            assert (outcome.n, outcome.margin) == (len(cards), margin(rows, stacks))
            assert outcome.first + outcome.second == sum(cards)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([], "no cards"),
        ([1, 2], "not int"),
        ([[1], [1.5]], r"rows\[1\]: card 1 is not"),
        (3, "list"),
        ({(1, 2): 1}, "not dict"),
    ],
)
def test_refusals(rows, words):
    with pytest.raises(TwoEndsError, match=words):
        solve_rows(rows)
