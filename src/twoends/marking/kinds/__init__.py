"""The kinds of answer, a class each."""

from typing import Literal

from twoends.marking.kinds.choice import Choice
from twoends.marking.kinds.kind import Kind
from twoends.marking.kinds.set_strategies import Greedy, GreedyTrap, Parity, VsGreedy
from twoends.marking.kinds.totals import Both, First, Margin
from twoends.marking.kinds.whole_table import WholeTable
from twoends.marking.kinds.words import NotLoses, Opening, Wins

# Without --answer, a program is taken to aim at the best play on a whole row.
DETECTED = (First, Margin, Both, Wins, NotLoses, Opening, WholeTable)
KINDS: dict[str, type[Kind]] = {
    kind.name: kind for kind in (*DETECTED, Greedy, GreedyTrap, Choice, Parity, VsGreedy)
}
# The same names again, since a type checker cannot compute them.
Answer = Literal[
    "first",
    "margin",
    "both",
    "wins",
    "not-loses",
    "move",
    "table",
    "greedy",
    "counterexample",
    "choice",
    "parity",
    "vs-greedy",
]
