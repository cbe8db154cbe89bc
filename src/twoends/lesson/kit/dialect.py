"""What a kit's language must provide."""

from collections.abc import Iterator
from textwrap import fill
from typing import ClassVar

from twoends.game import Side
from twoends.i18n import N_
from twoends.lesson.kit import statements
from twoends.marking.lab import Lab
from twoends.marking.question import Question
from twoends.solver.table_grid import spoken_line

TITLE = N_("Lab: a card from either end")
RULES = N_(
    "Cards with integer values lie face up in a row. Two players take turns, player 1 first, and "
    "each turn takes the card at one end. Once no card is left, the higher total wins. In the "
    "configuration (i, j), cards i to j remain."
)
HOW = N_(
    "Write the body of each function, and keep its name and its parameters. Running the examples "
    "shows where you stand, but they are only a few of the rows on which you will be marked."
)
EXAMPLES = N_("What follows runs the examples. Leave it as it is.")


class Dialect:
    """`command` runs the examples of `{file}`."""

    suffix: ClassVar[str]
    command: ClassVar[str] = ""
    quote: ClassVar[str] = '"'

    def __init__(self, lab: Lab) -> None:
        statements.require_functions(lab)
        self.lab = lab

    def signature(self, question: Question) -> str:
        raise NotImplementedError

    def source(self, *, is_solved: bool) -> str:
        raise NotImplementedError

    def side(self, side: Side) -> str:
        return f"{self.quote}{spoken_line(side)}{self.quote}"

    def note(self, question: Question) -> str:
        """How a row or a table is given back in this language."""
        return ""

    def statement(self, question: Question) -> Iterator[str]:
        left, right = map(self.side, Side)
        return statements.statement(question, left, right, self.note(question))


def paragraphs(*texts: str) -> str:
    return "\n\n".join(fill(text, 88, break_on_hyphens=False) for text in texts)
