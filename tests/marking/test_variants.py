"""The rows catch each small wrong variant, and none gets a name that is not its own."""

from random import Random

import pytest

from tests import oracle
from tests.marking.variants import VARIANTS
from twoends.marking.families import Limits
from twoends.marking.outcome import Entry, Outcome
from twoends.marking.question import Question
from twoends.marking.settings import Settings
from twoends.marking.trial import Trial
from twoends.marking.verdict import mark
from twoends.play.wrong_answers import wrong_methods

DRAW = Random(13)
OTHER_ROWS = [tuple(DRAW.randint(-2, 9) for _ in range(DRAW.randint(2, 9))) for _ in range(600)]
ANSWERS = {"margin": int, "wins": lambda margin: margin > 0, "not-loses": lambda m: m >= 0}
BLIND_SPOTS = {"odd-length": lambda row: len(row) % 2, "negative-cards": lambda row: min(row) < 0}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_is_caught_and_not_misnamed(name):
    margins = {row: (VARIANTS[name](row), oracle.solution(row)["margin"]) for row in OTHER_ROWS}
    for kind, answer in ANSWERS.items():
        for limits in (Limits(), Limits(positive=True), Limits(positive=True, even=True)):

            def program(cards, seconds, earlier, answer=answer):
                return Outcome(returned=answer(VARIANTS[name](cards)))

            trial = Trial(Entry("a.py", "f", prints=False), program, 1)
            report = mark(Question("Q", "f", kind), trial, Settings(kind, limits))
            rows = list(filter(limits.allows, OTHER_ROWS))
            failed = [row for row in rows if len(set(map(answer, margins[row]))) > 1]
            assert report.verdict == "wrong" or not failed, (kind, limits, failed[0])
            if report.mistake in BLIND_SPOTS:
                assert all(map(BLIND_SPOTS[report.mistake], failed)), (kind, limits)
            elif report.mistake:
                assert any(
                    all(answer(each.totals(row).margin) == answer(margins[row][0]) for row in rows)
                    for each in wrong_methods()
                    if each.name == report.mistake
                ), (kind, limits, report.mistake)
