"""What every kind of answer does: read an answer, compare it, and explain it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Self

from twoends.errors import excerpt
from twoends.game import Row, Solution
from twoends.i18n import _
from twoends.marking.outcome import Outcome
from twoends.play.overflow import Totals
from twoends.play.wrong_answers import Method
from twoends.solver.linear import solve

_MOST_PARTS = 3


class Status(Enum):
    RIGHT = auto()
    WRONG = auto()
    FAULT = auto()
    UNREADABLE = auto()


class Judgement(NamedTuple):
    """For a table, `expected` and `got` are those of `cell`, the first that is wrong."""

    status: Status
    expected: Any = None
    got: Any = None
    line: str = ""
    cell: tuple[int, int] | None = None
    share_right: float = 0


@dataclass(frozen=True)
class Kind:
    """An instance is one form that the answers may take. A program must keep to one form."""

    name: ClassVar[str]
    meaning: ClassVar[str]
    views: ClassVar[tuple[str, ...]] = ("mover",)
    # A word has so few values that a program can often be right by chance.
    is_word: ClassVar[bool] = False

    view: str = "mover"
    skip_labels: bool = False

    @classmethod
    def forms(cls, view: str, prints: bool) -> Iterable[Self]:
        return cls(), cls(skip_labels=True)

    @property
    def is_evident(self) -> bool:
        """Whether this form may be assumed when nobody has asked for the kind."""
        return True

    def from_totals(self, totals: Totals | Solution) -> Any:
        return totals.first

    def from_text(self, text: str) -> tuple[Any, str]:
        """The answer or None, and the line that holds it."""
        raise NotImplementedError

    def from_value(self, value: Any) -> Any:
        raise NotImplementedError

    def expected(self, cards: Row) -> Any:
        return self.from_totals(solution_of(cards))

    def accepts(self, got: Any, expected: Any) -> bool:
        return bool(got == expected)

    def varies_on(self, rows: Iterable[Row]) -> bool:
        return len(set(map(self.expected, rows))) > 1

    def read(self, outcome: Outcome) -> tuple[Any, str]:
        if outcome.printed is not None:
            return self.from_text(outcome.printed)
        answers = (
            self.from_text(part)[0] if isinstance(part, str) else self.from_value(part)
            for part in parts_of(outcome.returned)
        )
        return next((answer for answer in answers if answer is not None), None), ""

    def compare(self, cards: Row, outcome: Outcome) -> Judgement:
        expected, (got, line) = self.expected(cards), self.read(outcome)
        if got is None:
            return Judgement(Status.UNREADABLE, expected)
        if self.accepts(got, expected):
            return Judgement(Status.RIGHT, expected, got, line, share_right=1)
        return Judgement(Status.WRONG, expected, got, line)

    def judge(self, cards: Row, outcome: Outcome) -> Judgement:
        judgement = self.compare(cards, outcome)
        if outcome.fault and not (outcome.fault.harmless and judgement.status is Status.RIGHT):
            return Judgement(Status.FAULT, self.expected(cards))
        return judgement

    def follows(self, method: Method, cards: Row, outcome: Outcome) -> bool:
        """Whether a readable answer is the one that this wrong method gives."""
        return bool(self.read(outcome)[0] == self.from_totals(method.totals(cards)))

    def description(self) -> str:
        return _(self.meaning)

    def worded(self, answer: Any) -> str:
        return _("no number") if answer is None else excerpt(str(answer), 100)

    def explain(self, cards: Row, judgement: Judgement, outcome: Outcome) -> Iterator[str]:
        yield _("Expected: {answer}").format(answer=self.worded(judgement.expected))
        yield _("Got: {answer}").format(answer=self.worded(judgement.got))


@lru_cache(maxsize=1024)
def solution_of(cards: Row) -> Solution:
    return solve(cards)


def parts_of(value: Any) -> list[Any]:
    """A returned value and, if it is a short tuple such as (total, moves), its items."""
    return [value, *value] if isinstance(value, list) and len(value) <= _MOST_PARTS else [value]
