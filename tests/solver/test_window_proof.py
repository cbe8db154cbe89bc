"""Each claim of docs/windows.md, on every small row, with nothing taken from the source."""

from functools import cache
from itertools import accumulate, combinations, pairwise

import pytest

from tests import oracle

ROWS = [*oracle.every_row((-1, 0, 1, 3), 5), *oracle.every_row((0, 1, 2), 7)]


class Row:
    def __init__(self, cards):
        self.cards, self.n = cards, len(cards)
        self.levels = list(accumulate(cards, lambda level, card: card - level, initial=0))
        self.windows = list(combinations(range(self.n + 1), 2))
        self.ends = cache(self._ends)

    def beats(self, cut, other):
        return (self.levels[cut], -cut) < (self.levels[other], -other)

    def blocks(self, cuts):
        return [self.levels[a] + self.levels[b] for a, b in pairwise(cuts)]

    def fusions(self, cuts):
        for k, (a, b, c, d) in enumerate(zip(cuts, cuts[1:], cuts[2:], cuts[3:], strict=False)):
            if self.beats(a, c) and self.beats(d, b):
                yield cuts[: k + 1] + cuts[k + 3 :]

    def _ends(self, cuts):
        """Where every order of fusions ends."""
        return set().union(*map(self.ends, self.fusions(cuts))) or {cuts}

    def valley(self, left, right):
        [cuts] = self.ends(tuple(range(left, right + 1)))
        return cuts


@pytest.fixture(scope="module")
def rows():
    return list(map(Row, ROWS))


def greedy_margin(blocks):
    ordered = sorted(blocks, reverse=True)
    return sum(ordered[::2]) - sum(ordered[1::2])


def test_cuts_fuse_as_blocks_do_and_leave_a_valley_with_the_game_s_margin(rows):
    for row in rows:
        assert row.blocks(range(row.n + 1)) == list(row.cards)
        cards = row.cards
        fused = [
            [*cards[:k], x - m + y, *cards[k + 3 :]]
            for k, (x, m, y) in enumerate(zip(cards, cards[1:], cards[2:], strict=False))
            if x < m >= y
        ]
        assert list(map(row.blocks, row.fusions(tuple(range(row.n + 1))))) == fused
        blocks = row.blocks(row.valley(0, row.n))
        rises = [before < after for before, after in pairwise(blocks)]
        assert rises == sorted(rises)
        first, second = oracle.totals(row.cards)
        assert greedy_margin(blocks) == first - second


def test_1_the_order_of_fusions_does_not_matter(rows):
    for row in rows:
        assert len(row.ends(tuple(range(row.n + 1)))) == 1
        whole = row.valley(0, row.n)
        for cut in whole:
            assert row.valley(0, cut) + row.valley(cut, row.n)[1:] == whole


def test_2_a_cut_stays_in_every_smaller_window(rows):
    for row in rows:
        for left, right in row.windows:
            held = {cut for cut in row.valley(0, row.n) if left <= cut <= right}
            assert held <= set(row.valley(left, right))


def test_3_a_block_s_cuts_beat_those_inside_it(rows):
    for row in rows:
        for left, right in pairwise(row.valley(0, row.n)):
            assert all(row.beats(left, cut) for cut in range(left + 2, right, 2))
            assert all(row.beats(right, cut) for cut in range(left + 1, right, 2))


def test_4_links_give_what_an_end_card_hid(rows):
    for row in rows:
        for right in range(1, row.n + 1):
            kept = row.valley(0, right)[1:]
            hidden = tuple(cut for cut in row.valley(1, row.n) if cut < kept[0])
            assert row.valley(1, right) == hidden + kept
        for left in range(row.n):
            kept = row.valley(left, row.n)[:-1]
            hidden = tuple(cut for cut in row.valley(0, row.n - 1) if cut > kept[-1])
            assert row.valley(left, row.n - 1) == kept + hidden


def entries(row, windows):
    """Each cut, as many times as it enters."""
    valleys = [set(), *(set(row.valley(*window)) for window in windows)]
    return [cut for before, after in pairwise(valleys) for cut in after - before]


def test_5_a_cut_enters_a_game_once(rows):
    for row in (row for row in rows if row.n <= 5):
        for line in range(2**row.n):
            lefts = accumulate((line >> move & 1 for move in range(row.n)), initial=0)
            windows = [(left, row.n - (taken - left)) for taken, left in enumerate(lefts)]
            entered = entries(row, windows)
            assert len(entered) == len(set(entered))


def test_5_a_cut_enters_a_ring_twice():
    most = 0
    for ring in oracle.every_row((0, 1, 2), 7):
        n = len(ring)
        windows = [(left + step, left + n) for left in range(n) for step in (0, 1)]
        entered = entries(Row(ring + ring), windows)
        most = max(most, *map(entered.count, entered))
    assert most == 2


def test_6_an_end_block_changes_the_margin_by_the_formula(rows):
    for row in rows:
        for cuts in (row.valley(0, row.n), row.valley(0, row.n)[::-1]):
            block, *others = row.blocks(cuts)
            count = sum(other > block for other in others)
            assert all(other > block for other in others[len(others) - count :])
            larger = row.levels[cuts[-1]] - (-1) ** count * row.levels[cuts[-1 - count]]
            margins = greedy_margin(others), greedy_margin([block, *others])
            for before, after in (margins, margins[::-1]):
                assert after == larger + (-1) ** count * block - (before - larger)


def test_the_worked_example():
    row = Row((3, 9, 1, 2, 7))
    assert row.levels == [0, 3, 6, -5, 7, 0]
    assert (row.valley(0, 5), row.valley(1, 5)) == ((0, 3, 4, 5), (1, 2, 3, 4, 5))
    margins = [oracle.solution(row.cards[left:])["margin"] for left in (0, 3, 2, 1)]
    assert margins == [0, 5, 6, 3]
