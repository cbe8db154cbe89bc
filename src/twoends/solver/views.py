"""The four ways to read a configuration."""

from collections.abc import Callable
from typing import NamedTuple

from twoends.errors import TwoEndsError, describe
from twoends.game import Side, best_sides
from twoends.i18n import N_

Cell = int | tuple[Side, ...]
# From the sum of cards i..j, TV[i+1, j], TV[i, j−1], and the number of cards already taken.
CellReader = Callable[[int, int, int, int], Cell]


class View(NamedTuple):
    meaning: str
    read: CellReader


def _mover(total: int, after_left: int, after_right: int, taken: int) -> Cell:
    return total - min(after_left, after_right)


def _player1(total: int, after_left: int, after_right: int, taken: int) -> Cell:
    opponent = min(after_left, after_right)
    return opponent if taken % 2 else total - opponent


def _margin(total: int, after_left: int, after_right: int, taken: int) -> Cell:
    return total - 2 * min(after_left, after_right)


def _move(total: int, after_left: int, after_right: int, taken: int) -> Cell:
    return best_sides(total - after_left, total - after_right)


VIEWS = {
    N_("mover"): View(
        N_("TV[i, j], the total that the player to move can guarantee from cards i..j"), _mover
    ),
    N_("player1"): View(
        N_("what player 1 gets from cards i..j in the game that began with the whole row"), _player1
    ),
    N_("margin"): View(N_("the mover's total minus the opponent's, from cards i..j"), _margin),
    N_("move"): View(N_("the best side on cards i..j: L (left), R (right) or both"), _move),
}


def cell_reader(view: str) -> CellReader:
    if not isinstance(view, str) or view not in VIEWS:
        raise TwoEndsError(
            "there is no view {view}: choose from {views}",
            view=describe(view),
            views=", ".join(VIEWS),
        )
    return VIEWS[view].read
