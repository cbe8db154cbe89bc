"""The rows catch each small wrong variant, and none gets a name that is not its own."""

from random import Random

import pytest

from tests import oracle
from tests.helpers.variants import METHODS, VARIANTS
from twoends.marking.program import Entry, Response
from twoends.marking.question import Question
from twoends.marking.rows import Domain
from twoends.marking.trial import Trial
from twoends.marking.verdict import mark

DRAW = Random(13)
OTHER_ROWS = [tuple(DRAW.randint(-2, 9) for _ in range(DRAW.randint(2, 9))) for _ in range(600)]
ANSWERS = {"margin": int, "wins": lambda margin: margin > 0, "not-loses": lambda m: m >= 0}
BLIND_SPOTS = {"odd-length": lambda row: len(row) % 2, "negative-cards": lambda row: min(row) < 0}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_is_caught_and_not_misnamed(name):
    margins = {row: (VARIANTS[name](row), oracle.solution(row)["margin"]) for row in OTHER_ROWS}
    for kind, answer in ANSWERS.items():
        for domain in (Domain(), Domain(positive=True), Domain(positive=True, even=True)):

            def program(probe, answer=answer):
                return Response(returned=answer(VARIANTS[name](probe.cards)))

            trial = Trial(Entry("a.py", "f", prints=False), program)
            finding = mark(Question("Q", "f", kind), trial, domain)
            rows = list(filter(domain.allows, OTHER_ROWS))
            failed = [row for row in rows if len(set(map(answer, margins[row]))) > 1]
            assert finding.verdict == "wrong" or not failed, (kind, domain, failed[0])
            if finding.mistake in BLIND_SPOTS:
                assert all(map(BLIND_SPOTS[finding.mistake], failed)), (kind, domain)
            elif finding.mistake:
                assert any(
                    all(answer(each.scores(row).margin) == answer(margins[row][0]) for row in rows)
                    for each in METHODS[finding.mistake]
                ), (kind, domain, finding.mistake)
