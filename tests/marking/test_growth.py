"""When steps grow too fast."""

import pytest

from tests.helpers.in_memory import ERROR, FUNCTION
from twoends.marking.growth import Growth, growth_of
from twoends.marking.program import Response, Steps
from twoends.marking.rows import Domain
from twoends.marking.trial import Trial


def counting(*counts, entry=FUNCTION):
    """A trial whose counted runs take these steps in turn. None is a run that fails."""
    waiting = list(counts)

    def program(probe):
        assert probe.is_counted
        count = waiting.pop(0)
        return Response(steps=Steps(count, f"on {len(probe.cards)}")) if count else ERROR

    return Trial(entry, program)


@pytest.mark.parametrize("degree", range(4))
@pytest.mark.parametrize(("above", "exceeds"), [(0, False), (0.49, False), (0.51, True), (1, True)])
def test_half_a_degree_is_tolerated(degree, above, exceeds):
    assert Growth(1000, round(1000 * 2 ** (degree + above)), "").exceeds(degree) == exceeds


@pytest.mark.parametrize(("further", "exceeds"), [(14, False), (15, True)])
def test_a_few_further_steps_are_no_growth(further, exceeds):
    assert Growth(2, 2 + further, "").exceeds(0) == exceeds


def test_a_growth_within_the_degree_is_counted_once():
    assert growth_of(counting(900, 3600), Domain(), 2) == Growth(900, 3600, "on 60")


def test_an_excess_is_counted_again_on_eight_short_rows_and_the_costliest_counts():
    growth = growth_of(counting(10, 8000, 20, 1000, 30, 40, 50, 60, 70), Domain(), 2)
    assert (growth.on_shorter, growth.exceeds(2)) == (1000, True)
    growth = growth_of(counting(10, 8000, *[10] * 6, 2000), Domain(), 2)
    assert (growth.on_shorter, growth.exceeds(2)) == (2000, False)


@pytest.mark.parametrize("counts", [[None], [10, None], [10, 8000, None]])
def test_a_count_that_fails_is_held_against_nobody(counts):
    assert growth_of(counting(*counts), Domain(), 2) is None


def test_nothing_is_run_where_steps_cannot_be_counted():
    assert growth_of(counting(), Domain(short=True), 2) is None
    assert growth_of(counting(entry=FUNCTION._replace(is_countable=False)), Domain(), 2) is None
