"""The exercise's four answers, as on a slide. Start reading here.

Cards are numbered from 1, as in the exercise. Configuration (i, j) means that cards i..j are left.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

Totals = dict[tuple[int, int], int]


# 1. Greedy is not optimal. On 1 1 3 2 it guarantees 3, and the table 4.


def greedy_total(cards: Sequence[int]) -> int:
    """Player 1's total when both take the larger end, the left one on a tie. O(n)."""
    v = dict(enumerate(cards, 1))
    i, j, taken = 1, len(v), []
    while i <= j:
        taken.append(max(v[i], v[j]))
        i, j = (i + 1, j) if v[i] >= v[j] else (i, j - 1)
    return sum(taken[0::2])


def greedy_guarantee(cards: Sequence[int]) -> int:
    """The least that a greedy player 1 gets, whatever player 2 replies. O(n²)."""
    v, n = dict(enumerate(cards, 1)), len(cards)
    least: Totals = {}
    for length in range(2 - n % 2, n + 1, 2):  # Those at which player 1 moves.
        for i in range(1, n - length + 2):
            j = i + length - 1
            a, b = (i + 1, j) if v[i] >= v[j] else (i, j - 1)
            least[i, j] = max(v[i], v[j]) + min(least.get((a + 1, b), 0), least.get((a, b - 1), 0))
    return least[1, n]


# 2. The table, by dynamic programming.


def table(cards: Sequence[int]) -> Totals:
    """tv[i, j], the total that the player to move can guarantee from cards i..j. O(n²).

    The mover gets all that the opponent does not, and so leaves the poorer of the two shorter rows.
    """
    n = len(cards)
    sum_up_to = [0, *accumulate(cards)]
    tv = {(i, i): card for i, card in enumerate(cards, 1)}
    for length in range(2, n + 1):
        for i in range(1, n - length + 2):
            j = i + length - 1
            tv[i, j] = sum_up_to[j] - sum_up_to[i - 1] - min(tv[i + 1, j], tv[i, j - 1])
    return tv


# 3. The best move is read from the table.


def best_move(tv: Any, i: int, j: int) -> str:
    """The side that leaves the opponent less, "L" or "R"; the left on a tie. O(1)."""
    return "L" if i == j or tv[i + 1, j] <= tv[i, j - 1] else "R"


# 4. Player 1 never loses an even row. An odd row can be won, drawn or lost: 3 1 1, 1 2 1, 1 3 1.


def parity_total(cards: Sequence[int]) -> int:
    """On an even row, player 1 can take all the odd positions, or all the even ones. O(n).

    The richer of the two is at least half of the cards' sum.
    """
    return max(sum(cards[0::2]), sum(cards[1::2]))


def winner(cards: Sequence[int]) -> int | None:
    """Who wins under perfect play: 1, 2, or None for a draw. O(n²)."""
    first = table(cards)[1, len(cards)]
    second = sum(cards) - first
    return 1 if first > second else 2 if second > first else None
