"""One referee for every strategy."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final, Literal, get_args

from twoends.errors import TwoEndsError, describe
from twoends.game import Position, Side, after
from twoends.play import strategies
from twoends.play.best_response import best_response
from twoends.play.openings import Openings
from twoends.play.review import Move, Review, judged, review_of
from twoends.play.strategies import Policy, optimal
from twoends.solver.gate import Chunk, as_one_list, chunks_of, row_of_at_most
from twoends.solver.table import MOST_CARDS, build_table

StrategyName = Literal["optimal", "greedy", "parity", "random", "best-response"]
Strategy = StrategyName | Callable[[Position], Side]

BEST_RESPONSE: Final = "best-response"
STRATEGY_NAMES: tuple[StrategyName, ...] = get_args(StrategyName)


def duel(
    cards: Iterable[int], player1: Strategy, player2: Strategy, *, seed: int | None = None
) -> Review:
    """Play a whole game and review it.

    A strategy is a pure function from a `Position` to a `Side`, or one of "optimal", "greedy",
    "parity", "random" (which `seed` fixes) and "best-response".

    >>> duel([4, 1, 2, 10], "greedy", lambda position: Side.LEFT).margin
    7
    """
    check_pairing(player1, player2)
    if seed is not None:
        if not hasattr(seed, "__index__"):
            raise TwoEndsError("a seed is an integer, not {value}", value=describe(seed))
        seed = operator.index(seed)
    row = row_for(chunks_of(cards), player1, player2)
    return review_of(duel_moves(row, player1, player2, seed), len(row))


def row_for(chunks: Iterable[Chunk], *pairing: Strategy) -> list[int]:
    """Only best-response, which takes O(n²), limits the row."""
    if BEST_RESPONSE not in pairing:
        return as_one_list(chunks)
    if (row := row_of_at_most(chunks, MOST_CARDS)) is None:
        raise TwoEndsError(
            "best-response takes at most {most} cards; the other strategies take any row",
            most=MOST_CARDS,
        )
    return row


def duel_moves(
    row: Sequence[int], player1: Strategy, player2: Strategy, seed: int | None
) -> Iterator[Move]:
    """The moves of a pairing that has been checked."""
    openings = Openings(row)
    if BEST_RESPONSE in (player1, player2):
        first, second = _with_best_response(row, player1, player2)
    else:
        first = policy_for(player1, row, openings.perfect_side, seed)
        second = policy_for(player2, row, openings.perfect_side, seed)
    if player1 == player2 == "random":
        second = first  # With a stream each, they would copy one another.
    return judged(row, play_out(len(row), first, second), openings)


def _with_best_response(
    row: Sequence[int], player1: Strategy, player2: Strategy
) -> tuple[Policy, Policy]:
    player, other = (1, player2) if player1 == BEST_RESPONSE else (2, player1)
    # It asks its opponent about O(n²) positions, in no game's order, which takes a table.
    fixed = optimal(build_table(row)) if other == "optimal" else _unaided_policy(other, row, None)
    response = best_response(row, fixed, player)
    return (response, fixed) if player == 1 else (fixed, response)


def play_out(n: int, first: Policy, second: Policy) -> Iterator[Side]:
    start, stop = 0, n
    for taken in range(n):
        side = (second if taken % 2 else first)(start, stop)
        yield side
        start, stop = after(side, start, stop)


def policy_for(strategy: Strategy, row: Sequence[int], perfect: Policy, seed: int | None) -> Policy:
    """The policy of any strategy but best-response."""
    return perfect if strategy == "optimal" else _unaided_policy(strategy, row, seed)


def _unaided_policy(strategy: Strategy, row: Sequence[int], seed: int | None) -> Policy:
    if not isinstance(strategy, str):
        return strategies.from_function(tuple(row), strategy)
    if strategy == "random":
        return strategies.at_random(seed)
    return strategies.greedy(row) if strategy == "greedy" else strategies.parity(row)


def check_pairing(player1: Strategy, player2: Strategy) -> None:
    for strategy in (player1, player2):
        if not callable(strategy) and not (
            isinstance(strategy, str) and strategy in STRATEGY_NAMES
        ):
            raise TwoEndsError(
                "there is no strategy {value}: choose from {names}",
                value=describe(strategy),
                names=", ".join(STRATEGY_NAMES),
            )
    for strategy, other in ((player1, player2), (player2, player1)):
        if strategy == BEST_RESPONSE and other in (BEST_RESPONSE, "random"):
            raise TwoEndsError(
                "best-response needs an opponent whose moves are fixed, and {name} is not one",
                name=other,
            )
