"""A kit's code, and the games against which its examples are checked."""

import json
from functools import cache

from twoends.lesson.kit.assembly import DIALECTS
from twoends.marking.lab_file import parsed_lab


def code_of(language, lab_text, is_solved=True):
    source = DIALECTS[language](parsed_lab(lab_text)).source(is_solved=is_solved)
    if language != "notebook":
        return source
    cells = [cell for cell in json.loads(source)["cells"] if cell["cell_type"] == "code"]
    return "\n".join("".join(cell["source"]) for cell in cells)


@cache
def played(first, second, tie, cards):
    """Player 1's total. A player is greedy, or picks that total with `min` or `max`."""
    return after(first, second, tie, cards, is_first=True)


@cache
def after(mover, other, tie, cards, is_first):
    if not cards:
        return 0
    left, right = worth_of_each_end(mover, other, tie, cards, is_first)
    if mover == "greedy":
        return left if larger_end(tie, cards) == "L" else right
    return mover(left, right)


def worth_of_each_end(mover, other, tie, cards, is_first):
    ends = ((cards[0], cards[1:]), (cards[-1], cards[:-1]))
    return [card * is_first + after(other, mover, tie, rest, not is_first) for card, rest in ends]


def larger_end(tie, cards):
    return tie if cards[0] == cards[-1] else "L" if cards[0] > cards[-1] else "R"
