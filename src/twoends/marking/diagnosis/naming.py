"""Naming a program's mistake, and explaining it."""

from collections.abc import Callable
from typing import NamedTuple

from twoends.game import Row
from twoends.i18n import N_
from twoends.marking.kinds.kind import Kind, Status
from twoends.marking.trial import Trial
from twoends.play.wrong_answers import wrong_methods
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


def matching_method(trial: Trial, kind: Kind) -> str | None:
    """The wrong method that gives every one of the program's answers."""
    rows = sorted(trial.outcomes, key=len)
    is_read = all(trial.judge(kind, cards).status in (Status.RIGHT, Status.WRONG) for cards in rows)
    for method in wrong_methods() if is_read and not _is_constant(trial, kind) else ():
        if all(kind.follows(method, cards, trial.outcomes[cards]) for cards in rows):
            return method.name
    return None


def _is_constant(trial: Trial, kind: Kind) -> bool:
    """Always "yes" is what some mistakes give, but it is no sign of any of them."""
    judgements = (trial.judge(kind, cards) for cards in trial.outcomes)
    return len({(each.got, each.cell) for each in judgements}) == 1


def mistake_in(trial: Trial, kind: Kind, is_right_on: Callable[[Row], bool]) -> str | None:
    """The mistake that accounts for the answer on every row tried."""
    if (method := matching_method(trial, kind)) or _is_constant(trial, kind):
        return method
    failed = list(trial.failures(kind))
    # Failures of one length alone, such as a single card, point to a special case instead.
    if len(set(map(len, failed))) < 2:
        return None
    suspects = [spot for spot in _BLIND_SPOTS if all(map(spot.covers, failed))]
    if len(suspects) != 1:
        return None
    controls = map(suspects[0].without, failed[:_MOST_CONTROLS])
    return suspects[0].name if all(map(is_right_on, controls)) else None
