"""Print the seconds that a work takes on a shape.

Each gets a process of its own, so that the million moves of one do not weigh on the next.
"""

import sys
from random import Random

from benchmarks.shapes import SHAPES
from benchmarks.timing import race
from twoends import duel, review, solve_ring

work, shape, n = sys.argv[1], sys.argv[2], int(sys.argv[3])
cards, line = SHAPES[shape](n), "".join(Random(1).choices("LR", k=n))
method, rounds = {
    "solve_ring": (lambda: solve_ring(cards), 15),
    "review": (lambda: review(cards, line), 1),
    "duel": (lambda: duel(cards, "optimal", "greedy"), 1),
}[work]
print(*race(lambda: method().margin, rounds=rounds))
