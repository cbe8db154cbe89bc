"""The independent oracle: the game tree searched from the rules alone, sharing no code with src."""

from functools import cache
from itertools import product

EXERCISE = [4, 2, 8, 12, 45, 2, 6, 9, 0, 6]


@cache
def totals(cards):
    """(mover's total, opponent's total) on a tuple of cards, when each maximises their own."""
    return max(outcomes(cards)) if cards else (0, 0)


def outcomes(cards):
    """`totals` after the mover takes the left card, and after the right one."""
    opponent_left, mover_left = totals(cards[1:])
    opponent_right, mover_right = totals(cards[:-1])
    return (cards[0] + mover_left, opponent_left), (cards[-1] + mover_right, opponent_right)


def solution(cards):
    """Every field of a Solution."""
    cards = tuple(cards)
    first, second = totals(cards)
    (left, _), (right, _) = outcomes(cards)
    return {
        "n": len(cards),
        "first": first,
        "second": second,
        "margin": first - second,
        "winner": 1 if first > second else 2 if second > first else None,
        "left": left,
        "right": right,
        "best": tuple(
            side for side, worth in zip("LR", (left, right), strict=True) if worth == first
        ),
    }


def is_perfect(cards, line):
    """Whether `line` is a whole game in which no move gives anything away."""
    cards = tuple(cards)
    if len(line) != len(cards):
        return False
    for side in line:
        if side not in solution(cards)["best"]:
            return False
        cards = cards[1:] if side == "L" else cards[:-1]
    return True


def every_row(values, longest):
    for n in range(1, longest + 1):
        yield from product(values, repeat=n)


def by_table(cards):
    """The mover's total, for a row too long to search."""
    leads = [0] * (len(cards) + 1)
    for length in range(1, len(cards) + 1):
        ends = zip(cards, cards[length - 1 :], leads, leads[1:], strict=False)
        leads = [
            max(left - without_left, right - without_right)
            for left, right, without_right, without_left in ends
        ]
    return (sum(cards) + leads[0]) // 2
