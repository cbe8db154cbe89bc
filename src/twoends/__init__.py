"""Two players take cards in turn from either end of a row; the higher total wins.

>>> solve([4, 2, 8, 12, 45, 2, 6, 9, 0, 6]).first
65

Only the names in `__all__` are public.
"""

from twoends.checking import Report, check
from twoends.errors import ConfigurationError, TwoEndsError
from twoends.game import Position, Side, Solution
from twoends.play.referee import duel
from twoends.play.review import Move, Review, review
from twoends.solver.linear import best_line, solve
from twoends.solver.table import Table, build_table

__all__ = [
    "ConfigurationError",
    "Move",
    "Position",
    "Report",
    "Review",
    "Side",
    "Solution",
    "Table",
    "TwoEndsError",
    "best_line",
    "build_table",
    "check",
    "duel",
    "review",
    "solve",
]
