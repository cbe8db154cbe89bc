"""The known wrong methods. `check` names them, and `sheet` picks rows that tell them apart."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from twoends import exercise
from twoends.game import Side, after, card_at
from twoends.i18n import N_
from twoends.play.best_response import best_response
from twoends.play.referee import play_out
from twoends.play.strategies import greedy
from twoends.solver.linear import solve


class WrongMethod(NamedTuple):
    """`total(cards, tie)` is what it gives the first player, when greedy breaks ties to `tie`."""

    total: Callable[[Sequence[int], Side], int]
    explanation: str


def _first_total(cards: Sequence[int], sides: Iterable[Side]) -> int:
    start, stop, taken = 0, len(cards), []
    for side in sides:
        taken.append(card_at(side, cards, start, stop))
        start, stop = after(side, start, stop)
    return sum(taken[::2])


def both_greedy(cards: Sequence[int], tie: Side) -> int:
    return exercise.greedy_total(cards if tie is Side.LEFT else cards[::-1])


def parity_sum(cards: Sequence[int], tie: Side) -> int:
    return exercise.parity_total(cards)


def greedy_opponent(cards: Sequence[int], tie: Side) -> int:
    opponent = greedy(cards, tie)
    return _first_total(cards, play_out(len(cards), best_response(cards, opponent, 1), opponent))


def cooperative(cards: Sequence[int], tie: Side) -> int:
    """The most that the first player can get when the second helps."""
    n = len(cards)
    gains = [0] * (n + 1)
    for taken in reversed(range(n)):
        counted = [0] * n if taken % 2 else cards
        gains = [
            max(counted[start] + gains[start + 1], counted[start + n - taken - 1] + gains[start])
            for start in range(taken + 1)
        ]
    return gains[0]


def total_with_max_for_min(cards: Sequence[int]) -> int:
    """`cooperative`'s other form, S − max(a, b), which is perfect play on the negated row."""
    return -solve([-card for card in cards]).first


WRONG_METHODS = {
    N_("both-greedy"): WrongMethod(
        both_greedy,
        N_(
            "This is the result when both players always take the larger end. "
            "The larger end can uncover a still larger card, so both moves must be compared."
        ),
    ),
    N_("parity-sum"): WrongMethod(
        parity_sum,
        N_(
            "This is the larger of the sums of the odd and of the even positions. "
            "Player 1 is sure of it only on an even row, and can often get more."
        ),
    ),
    N_("greedy-opponent"): WrongMethod(
        greedy_opponent,
        N_(
            "This is the best result against an opponent who always takes the larger end. "
            "A guarantee must hold against the opponent's best reply, which is often another."
        ),
    ),
    N_("cooperative"): WrongMethod(
        cooperative,
        N_(
            "This is the result with a max where a min belongs, as if one player helped the other. "
            "Each player picks the move that leaves the other the least."
        ),
    ),
}
