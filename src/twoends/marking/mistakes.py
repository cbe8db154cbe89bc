"""Naming a program's mistake, and explaining it."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from twoends.i18n import N_
from twoends.marking.answers import Reading, Status, judge
from twoends.marking.methods import matching_method
from twoends.marking.running.program import Outcome, Row
from twoends.play.wrong_methods import WRONG_METHODS

EXPLANATIONS = {name: method.explanation for name, method in WRONG_METHODS.items()} | {
    "overflow": N_(
        "These are the results in 32-bit integers, which wrap round past 2,147,483,647. "
        "Keep the sums and the table in a 64-bit type, such as long long."
    ),
    "negative-cards": N_(
        "The program fails only when a card is negative. "
        "Look for a 0 or a −1 that stands for “nothing yet”, or a minus sign lost on reading."
    ),
    "odd-length": N_(
        "The program fails only when the number of cards is odd. "
        "Player 1 then takes the last card too, so check the base case and whose turn it is."
    ),
    "wrong-quantity": N_(
        "The program gives the margin where player 1's total was asked, or the reverse. "
        "With S the sum of the cards, total = (S + margin) / 2."
    ),
}

_MOST_CONTROLS = 10


class _BlindSpot(NamedTuple):
    """A sort of row that a program can overlook; `without` makes a like row of the other sort."""

    name: str
    covers: Callable[[Row], bool]
    without: Callable[[Row], Row]


_BLIND_SPOTS = (
    _BlindSpot(
        "negative-cards",
        lambda cards: min(cards) < 0,
        lambda cards: tuple((card - min(cards) + 1) // 2 for card in cards),
    ),
    _BlindSpot(
        "odd-length", lambda cards: len(cards) % 2 == 1, lambda cards: cards[1:] or cards * 2
    ),
)


def mistake_in(
    reading: Reading, outcomes: Mapping[Row, Outcome], is_right_on: Callable[[Row], bool]
) -> str | None:
    """The mistake that accounts for every one of these outcomes."""
    answers = {judge(reading, cards, outcome).got for cards, outcome in outcomes.items()}
    # Always "yes" is what some mistakes give, but it is no sign of any of them.
    if len(answers) == 1 and reading.kind != "table":
        return None
    if method := matching_method(reading, outcomes):
        return method
    failed = [
        cards
        for cards, outcome in outcomes.items()
        if judge(reading, cards, outcome).status is not Status.RIGHT
    ]
    # Failures of one length alone, such as a single card, point to a special case instead.
    if len(set(map(len, failed))) < 2:
        return None
    suspects = [spot for spot in _BLIND_SPOTS if all(map(spot.covers, failed))]
    if len(suspects) != 1:
        return None
    controls = map(suspects[0].without, failed[:_MOST_CONTROLS])
    return suspects[0].name if all(map(is_right_on, controls)) else None
