"""The kinds of answer, a class each."""

from twoends.marking.kinds.kind import Kind
from twoends.marking.kinds.totals import Both, First, Margin
from twoends.marking.kinds.whole_table import WholeTable
from twoends.marking.kinds.words import Move, NotLoses, Wins

KINDS: dict[str, type[Kind]] = {
    kind.name: kind for kind in (First, Margin, Both, Wins, NotLoses, Move, WholeTable)
}
