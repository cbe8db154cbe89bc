"""The index, the long games that it allows, and the ring."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.baselines import Cards, Cpp, random_cards
from benchmarks.timing import print_row, race, report
from twoends import build_index, duel, solve, solve_ring


def _valley(n: int) -> Cards:
    return np.abs(2 * np.arange(n) - n)


def index(cpp: Cpp, folder: Path) -> None:
    n = 10**7
    spans = np.sort(np.random.default_rng(3).integers(1, n, (100, 2))).tolist()
    for shape, cards, targets in [
        ("random cards", random_cards(n), (10, 0.01)),
        ("a valley", _valley(n), (None, None)),
    ]:
        runs = partial(build_index, cards), partial(solve, cards)
        ours, theirs = race(*runs, rounds=9 if targets[0] else 3, same_answer=False)
        report(f"`build_index`, 10^7, {shape}", ours, "`solve`", theirs, targets[0])
        tracemalloc.start()
        built = build_index(cards)
        share = tracemalloc.get_traced_memory()[1] / cards.nbytes - 1
        tracemalloc.stop()
        print_row("its peak memory, beyond its copy", f"{share:.1%}", "the row's", "", "", "")
        ours, theirs = race(
            lambda built=built: [built[i, j] for i, j in spans],
            lambda cards=cards: [solve(cards[i - 1 : j]).first for i, j in spans],
            rounds=3 if targets[0] else 1,
        )
        report("a look-up", ours / 100, "`solve` on the slice", theirs / 100, targets[1])


def _growth(work: str, method: Callable[[Cards], object], sizes: list[int], most: float) -> None:
    runs = (partial(method, random_cards(n)) for n in sizes)
    times = race(*runs, rounds=1, same_answer=False)
    for (n, before), (more, after) in pairwise(zip(sizes, times, strict=True)):
        report(f"{work}, {more:,} random cards", after, f"{n:,} cards", before, most)


def long_games(cpp: Cpp, folder: Path) -> None:
    _growth(
        "`duel`, optimal and greedy",
        lambda cards: duel(cards, "optimal", "greedy"),
        [10**5, 10**6],
        15,
    )


def ring(cpp: Cpp, folder: Path) -> None:
    _growth("`solve_ring`", solve_ring, [10**5, 10**6, 10**7], 15)
    for shape, cards in (("random cards", random_cards(30_000)), ("a valley", _valley(30_000))):
        ours, theirs = race(
            lambda cards=cards: solve_ring(cards).margin, partial(cpp.ring, cards), rounds=3
        )
        report(f"`solve_ring`, 30,000, {shape}", ours, "C++ table", theirs)
