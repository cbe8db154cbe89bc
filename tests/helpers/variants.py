"""Small wrong variants of right programs, each a function from a row to a margin."""

from functools import cache
from itertools import product

from twoends.play import wrong_answers

METHODS = {
    "both-greedy": wrong_answers.BOTH_GREEDY,
    "parity-sum": wrong_answers.PARITY_SUM,
    "greedy-opponent": wrong_answers.GREEDY_OPPONENT,
    "cooperative": wrong_answers.COOPERATIVE,
    "overflow": wrong_answers.IN_32_BITS,
    "wrong-quantity": [wrong_answers.SWAPPED_QUANTITIES],
}


def recurrence(pick=max, reply=min, wrong_at=lambda v, i, j: False, shortcut=None, floor=None):
    """The right one, unless an argument spoils it."""

    def margin(v):
        @cache
        def lead(i, j):
            if i > j:
                return 0
            if shortcut and wrong_at(v, i, j):
                return shortcut(v, i, j, lead)
            both = (v[i] - lead(i + 1, j), v[j] - lead(i, j - 1))
            best = pick(both) if (len(v) - j + i) % 2 else -reply(-each for each in both)
            return best if floor is None else max(best, floor)

        return lead(0, len(v) - 1)

    return margin


def larger_end(v, i, j, lead):
    return v[i] - lead(i + 1, j) if v[i] >= v[j] else v[j] - lead(i, j - 1)


def left_end(v, i, j, lead):
    return v[i] - lead(i + 1, j)


def right_end(v, i, j, lead):
    return v[j] - lead(i, j - 1)


def by_parity(v, i, j, lead):
    """As if the mover kept to the positions of one parity."""
    if (j - i) % 2 == 0:
        return max(v[i] - lead(i + 1, j), v[j] - lead(i, j - 1))
    return abs(sum(v[i : j + 1 : 2]) - sum(v[i + 1 : j + 1 : 2]))


def looking_one_ahead(v, i, j, lead):
    is_left = i == j or v[i] - max(v[i + 1], v[j]) >= v[j] - max(v[i], v[j - 1])
    return (left_end if is_left else right_end)(v, i, j, lead)


WHERE = {
    "always": lambda v, i, j: True,
    "at the first move": lambda v, i, j: j - i == len(v) - 1,
    "at the second move": lambda v, i, j: j - i == len(v) - 2,
    "for player 2": lambda v, i, j: (len(v) - j + i) % 2 == 0,
    "on equal ends": lambda v, i, j: v[i] == v[j],
    "on four cards": lambda v, i, j: j - i == 3,
    "on five cards": lambda v, i, j: j - i == 4,
    "beyond six cards": lambda v, i, j: j - i > 5,
}
SHORTCUTS = (larger_end, left_end, right_end, by_parity, looking_one_ahead)
VARIANTS = {
    f"{shortcut.__name__} {where}": recurrence(wrong_at=WHERE[where], shortcut=shortcut)
    for shortcut, where in product(SHORTCUTS, WHERE)
} | {"never behind": recurrence(floor=0), "kind opponent": recurrence(reply=max)}
