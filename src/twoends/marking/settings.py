"""What the flags of `check` and `grade` ask for."""

from typing import NamedTuple, Self

from twoends.errors import TwoEndsError
from twoends.game import Row
from twoends.marking.families import FEW_CARDS, MOST_TABLE_CARDS, Limits, short_and_long
from twoends.marking.kinds import KINDS
from twoends.marking.question import Question
from twoends.marking.running.isolation import Isolation

# A judge's solution that clears a 5,000 by 5,000 table on every row takes half a minute.
USUAL_TIMEOUT = 120


class Templates(NamedTuple):
    """The words of --build and --run. Either may be empty."""

    build: tuple[str, ...] = ()
    run: tuple[str, ...] = ()


class Settings(NamedTuple):
    """`answer` is None when the kind is to be detected, and `question` when it is to be guessed."""

    answer: str | None = None
    limits: Limits = Limits()
    timeout: float = USUAL_TIMEOUT
    templates: Templates = Templates()
    isolation: Isolation | None = None
    layout: str | None = None
    question: Question | None = None
    # The function comes from `twoends.check`, so there is no file and no flag to speak of.
    is_live: bool = False

    def asking(self, answer: str) -> Self:
        return self._replace(answer=answer, limits=KINDS[answer].narrowed(self.limits))

    def declaring(self, question: Question) -> Self:
        return self.asking(question.answer)._replace(question=question)

    @property
    def rows(self) -> tuple[list[Row], list[Row]]:
        """The short ones and the long ones. A function that takes no row is called once."""
        takes_row = not self.answer or KINDS[self.answer]().takes_row
        return short_and_long(self.limits) if takes_row else ([()], [])

    @property
    def row_seconds(self) -> float:
        """One slow row must leave time to shrink a counterexample."""
        return min(max(self.timeout / 40, 2), self.timeout / 2)


def require_consistent(limits: Limits) -> Limits:
    if limits.short and limits.most_cards > FEW_CARDS:
        raise TwoEndsError(
            "short rows have at most {most} cards: drop --short or --max-cards", most=FEW_CARDS
        )
    return limits


def require_possible(answer: str, limits: Limits) -> None:
    if KINDS[answer].narrowed(limits).most_cards < limits.most_cards:
        raise TwoEndsError(
            "the answer {kind} needs the table, so it takes at most {most} cards",
            kind=answer,
            most=MOST_TABLE_CARDS,
        )
    require_varying(answer, limits)


def require_varying(answer: str, limits: Limits) -> None:
    """With an odd total, a constant answer is the point of the problem, and gets only a warning."""
    kind = KINDS[answer]()
    if kind.is_word and not limits.odd_total and not kind.varies_on(short_and_long(limits)[0]):
        raise TwoEndsError(
            "the right answer for {kind} is the same on all these rows, so it would prove nothing: "
            "drop --even, or choose another --answer",
            kind=answer,
        )
