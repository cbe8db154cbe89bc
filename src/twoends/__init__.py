"""Two players take cards in turn from either end of a row; the higher total wins.

>>> solve([4, 2, 8, 12, 45, 2, 6, 9, 0, 6]).first
65

Only `__version__` and the names in `__all__` are public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from twoends.checking import Report, check
    from twoends.errors import ConfigurationError, TwoEndsError
    from twoends.game import Position, Side, Solution
    from twoends.marking.finding import Verdict
    from twoends.marking.kinds import Answer
    from twoends.play.referee import Strategy, duel
    from twoends.play.review import Move, Review, review
    from twoends.solver.index import Index, build_index
    from twoends.solver.linear import best_line, solve
    from twoends.solver.ring import RingSolution, solve_ring
    from twoends.solver.several import Outcome, solve_rows
    from twoends.solver.table import Table, build_table

__version__ = "2.0.0"

__all__ = [
    "Answer",
    "ConfigurationError",
    "Index",
    "Move",
    "Outcome",
    "Position",
    "Report",
    "Review",
    "RingSolution",
    "Side",
    "Solution",
    "Strategy",
    "Table",
    "TwoEndsError",
    "Verdict",
    "best_line",
    "build_index",
    "build_table",
    "check",
    "duel",
    "review",
    "solve",
    "solve_ring",
    "solve_rows",
]
# Each is imported when a name is first sought in it: the command must start as fast as a script.
_MODULES = (
    "errors",
    "game",
    "solver.linear",
    "solver.table",
    "solver.index",
    "solver.ring",
    "solver.several",
    "play.review",
    "play.referee",
    "checking",
)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module in _MODULES if name in __all__ else ():
            if found := getattr(import_module(f"twoends.{module}"), name, None):
                return globals().setdefault(name, found)
        raise AttributeError(f"module 'twoends' has no attribute {name!r}")
