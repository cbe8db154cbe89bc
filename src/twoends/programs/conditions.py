"""How submissions are run: for how long, by which commands, and whether in isolation."""

from typing import NamedTuple

from twoends.marking.program import Probe
from twoends.programs.sandbox.isolation import Isolation

# A judge's solution that clears a 5,000 by 5,000 table on every row takes half a minute.
USUAL_TIMEOUT = 120
_HURRIED_SECONDS = 0.4


class Templates(NamedTuple):
    """The words of --build and --run. Either may be empty."""

    build: tuple[str, ...] = ()
    run: tuple[str, ...] = ()


class Conditions(NamedTuple):
    timeout: float = USUAL_TIMEOUT
    templates: Templates = Templates()
    isolation: Isolation | None = None
    # A program that is marked must not get its answers from twoends.
    hides_solver: bool = False

    def seconds_for(self, probe: Probe) -> float:
        """The time for one row. A slow row must leave time to shrink a counterexample."""
        if probe.is_hurried:
            return _HURRIED_SECONDS
        if probe.is_counted:  # Counting is slow, and a count must not depend on the machine.
            return self.timeout / 3
        return min(max(self.timeout / 40, 2), self.timeout / 2)
