"""What each wrong method would answer, in every kind, and whether a program agrees with it."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from twoends.game import Side, best_sides
from twoends.marking import tables
from twoends.marking.answers import (
    Reading,
    Status,
    Totals,
    answer_from,
    judge,
    solution_of,
    table_cells,
)
from twoends.marking.overflow import OVERFLOWS
from twoends.marking.running.program import Outcome, Row
from twoends.play.strategies import greedy
from twoends.play.wrong_methods import WRONG_METHODS, total_with_max_for_min

# Each cell of a table costs a whole run of the method.
_LONGEST_CELL_COMPARED = 60


class Method(NamedTuple):
    name: str
    totals: Callable[[Row], Totals]
    openings: Callable[[Row], tuple[Side, ...]] | None = None


def wrong_methods() -> Iterator[Method]:
    for name in WRONG_METHODS:
        for tie in Side:
            yield Method(name, partial(_totals, name, tie), partial(_openings, name, tie))
    yield Method("cooperative", _worst_play, _worst_openings)
    yield from (Method("overflow", totals) for totals in OVERFLOWS)
    yield Method("wrong-quantity", _swapped_quantities)


def matching_method(reading: Reading, outcomes: Mapping[Row, Outcome]) -> str | None:
    """The wrong method that gives every one of these answers."""
    rows = sorted(outcomes, key=len)
    for method in wrong_methods():
        if all(_agrees(method, reading, cards, outcomes[cards]) for cards in rows):
            return method.name
    return None


def _agrees(method: Method, reading: Reading, cards: Row, outcome: Outcome) -> bool:
    judgement = judge(reading, cards, outcome)
    if judgement.status not in (Status.RIGHT, Status.WRONG):
        return False
    if reading.kind == "move":
        return bool(method.openings and set(judgement.got) <= set(method.openings(cards)))
    if reading.kind == "table":
        return method.name != "wrong-quantity" and _fills_table(method, reading, cards, outcome)
    return bool(judgement.got == answer_from(reading.kind, method.totals(cards)))


def _fills_table(method: Method, reading: Reading, cards: Row, outcome: Outcome) -> bool:
    n = len(cards)
    cells = table_cells(reading, n, outcome)
    assert cells
    for i, j in tables.in_fill_order(n):
        if j - i < _LONGEST_CELL_COMPARED or j - i == n - 1:
            totals = method.totals(cards[i : j + 1])
            player1 = totals.second if (n - 1 - j + i) % 2 else totals.first
            views = {"mover": totals.first, "margin": totals.margin, "player1": player1}
            if cells(i, j) != views[reading.view]:
                return False
    return True


def _totals(name: str, tie: Side, cards: Row) -> Totals:
    return _shared_out(cards, WRONG_METHODS[name].total(cards, tie))


def _worst_play(cards: Row) -> Totals:
    return _shared_out(cards, total_with_max_for_min(cards))


def _shared_out(cards: Row, first: int) -> Totals:
    return Totals(first, sum(cards) - first, 2 * first - sum(cards))


def _worst_openings(cards: Row) -> tuple[Side, ...]:
    return solution_of(tuple(-card for card in cards)).best


def _swapped_quantities(cards: Row) -> Totals:
    right = solution_of(cards)
    return Totals(first=right.margin, second=right.second, margin=right.first)


def _openings(name: str, tie: Side, cards: Row) -> tuple[Side, ...]:
    """The sides that this method finds best."""
    if len(cards) == 1:
        return tuple(Side)
    if name == "both-greedy":
        return (greedy(cards, tie)(0, len(cards)),)
    if name == "parity-sum":
        return best_sides(sum(cards[0::2]), sum(cards[1::2]))

    def after_reply(rest: Row) -> int:
        replies = Side if name == "cooperative" else [greedy(rest, tie)(0, len(rest))]
        left_over = (rest[1:] if side is Side.LEFT else rest[:-1] for side in replies)
        return max(WRONG_METHODS[name].total(row, tie) if row else 0 for row in left_over)

    return best_sides(cards[0] + after_reply(cards[1:]), cards[-1] + after_reply(cards[:-1]))
