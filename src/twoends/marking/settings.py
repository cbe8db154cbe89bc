"""What the flags of `check` and `grade` ask for."""

from typing import NamedTuple

from twoends.errors import TwoEndsError
from twoends.marking.families import Limits, short_and_long
from twoends.marking.kinds import KINDS

# A judge's solution that clears a 5,000 by 5,000 table on every row takes half a minute.
USUAL_TIMEOUT = 120


class Templates(NamedTuple):
    """The words of --build and --run. Either may be empty."""

    build: tuple[str, ...] = ()
    run: tuple[str, ...] = ()


class Settings(NamedTuple):
    """`answer` is None when the kind is to be detected."""

    answer: str | None = None
    limits: Limits = Limits()
    timeout: float = USUAL_TIMEOUT
    templates: Templates = Templates()

    @property
    def row_seconds(self) -> float:
        """One slow row must leave time to shrink a counterexample."""
        return min(max(self.timeout / 40, 2), self.timeout / 2)


def require_varying(answer: str, limits: Limits) -> None:
    if not KINDS[answer]().varies_on(short_and_long(limits)[0]):
        raise TwoEndsError(
            "the right answer for {kind} is the same on all these rows, so it would prove nothing: "
            "drop --even, or choose another --answer",
            kind=answer,
        )
