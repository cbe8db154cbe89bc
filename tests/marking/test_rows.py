import pytest

from tests import oracle
from tests.helpers.variants import METHODS
from twoends.marking.diagnosis.shrink import shrunk
from twoends.marking.kinds import KINDS
from twoends.marking.rows import FAMILIES, Domain, families, is_long
from twoends.play.overflow import OVERFLOWS

NARROWINGS = [Domain(positive=positive, even=even) for positive in (0, 1) for even in (0, 1)]


def short_rows(domain):
    return [cards for rows in families(domain).values() for cards in rows if not is_long(cards)]


def answers(method, kind, rows):
    if kind == "move":
        return [method.sides(cards) for cards in rows]
    return [KINDS[kind]().from_totals(method.scores(cards)) for cards in rows]


@pytest.mark.parametrize("domain", NARROWINGS, ids=str)
@pytest.mark.parametrize("kind", ["first", "margin", "both", "wins", "not-loses", "move"])
def test_the_rows_expose_each_wrong_method_and_tell_them_apart(domain, kind):
    rows = short_rows(domain)
    right = [KINDS[kind]().expected(cards) for cards in rows]
    if kind == "not-loses" and domain.even:
        assert set(right) == {True}
        return
    names = {}
    for name in ("both-greedy", "parity-sum", "greedy-opponent", "cooperative"):
        for method in METHODS[name]:
            given = answers(method, kind, rows)
            assert any(
                not set(one) & set(other) if kind == "move" else one != other
                for one, other in zip(given, right, strict=True)
            ), name
            if len(set(given)) > 1:  # A constant answer is never given a name.
                assert names.setdefault(tuple(given), name) == name


@pytest.mark.parametrize("domain", [*NARROWINGS, Domain(13), Domain(101, 10**18, True, True)])
def test_the_rows_keep_within_the_limits(domain):
    rows = families(domain)
    assert tuple(rows) == FAMILIES
    assert rows == families(domain)
    assert {60, 60 if domain.even else 59} <= set(map(len, rows["long"]))
    for cards in (cards for family in rows.values() for cards in family):
        assert len(cards) in (59, 60) or 1 <= len(cards) <= domain.most_cards
        assert all(domain.least_value <= card <= domain.most_value for card in cards)
        assert not (domain.even and len(cards) % 2)


def test_32_bits_change_nothing_until_the_values_are_large():
    large = short_rows(Domain(most_value=10**9, positive=True))
    for totals in OVERFLOWS:
        for cards in short_rows(Domain()):
            assert totals(cards)[:2] == oracle.totals(cards)
        assert any(totals(cards)[:2] != oracle.totals(cards) for cards in large)


def test_shrinking_ends_on_a_smallest_row():
    assert shrunk((700, -31, 5, 980, -2, 64), lambda cards: min(cards) < 0) == (-1,)
    assert shrunk((8, 900, 40, 7), lambda cards: len(cards) > 1 and cards[1] > cards[0]) == (0, 1)
