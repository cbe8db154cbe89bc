"""The model answer and the correction's claims, by exhaustive search on small rows."""

from itertools import combinations, compress
from pathlib import Path

import pytest

from tests import oracle
from twoends import exercise
from twoends.lesson.correction import Study

ROWS = list(oracle.every_row((-1, 0, 1, 3), 6))
EVEN_ROWS = [cards for cards in ROWS if len(cards) % 2 == 0]


def tv(cards):
    return oracle.totals(tuple(cards))[0]


def guarantee(cards, takes_left):
    """The least that player 1 gets by a rule, over all of the opponent's replies."""
    if not cards:
        return 0
    card, rest = (cards[0], cards[1:]) if takes_left(cards) else (cards[-1], cards[:-1])
    return card + min(guarantee(rest[1:], takes_left), guarantee(rest[:-1], takes_left))


def greedy(cards):
    return cards[0] >= cards[-1]


def test_greedy_s_total_and_guarantee():
    def both_greedy(cards):
        return sum(cards) - both_greedy(cards[1:] if greedy(cards) else cards[:-1]) if cards else 0

    for row in ROWS:
        assert exercise.greedy_total(row) == both_greedy(row)
        assert exercise.greedy_guarantee(row) == guarantee(row, greedy)


def test_greedy_first_fails_on_four_cards():
    assert all(
        exercise.greedy_guarantee(row) == tv(row) for row in oracle.every_row(range(-4, 5), 3)
    )
    assert (exercise.greedy_guarantee((1, 1, 3, 2)), exercise.table((1, 1, 3, 2))[1, 4]) == (3, 4)


def test_the_table_and_its_max_min_form():
    for row in ROWS:
        table, n = exercise.table(row), len(row)
        assert table == {(i + 1, j): tv(row[i:j]) for i, j in combinations(range(n + 1), 2)}
        if n > 2:
            assert table[1, n] == max(
                row[0] + min(table[3, n], table[2, n - 1]),
                row[-1] + min(table[2, n - 1], table[1, n - 2]),
            )


def test_the_best_move_in_every_configuration():
    for row in ROWS:
        table = exercise.table(row)
        for i, j in table:
            assert exercise.best_move(table, i, j) == oracle.solution(row[i - 1 : j])["best"][0]


def test_player_1_can_take_every_position_of_the_richer_parity():
    for row in EVEN_ROWS:
        taken = []
        for parity in (0, 1):
            wanted = tuple(int(position % 2 == parity) for position in range(len(row)))
            assert guarantee(wanted, lambda left: left[0] == 1) == sum(wanted)
            taken.append(sum(compress(row, wanted)))
        assert exercise.parity_total(row) == max(taken) <= tv(row)


def test_an_even_row_is_never_lost_and_is_won_when_the_sums_differ():
    for row in ROWS:
        assert exercise.winner(row) == oracle.solution(row)["winner"]
    for row in EVEN_ROWS:
        assert exercise.winner(row) in ((1,) if sum(row[0::2]) != sum(row[1::2]) else (1, None))


@pytest.mark.parametrize("k", range(1, 12))
def test_every_odd_length_has_a_win_a_draw_and_a_loss(k):
    rows = [(*start, *[1] * (2 * k - 1)) for start in ((3, 1), (1, 2), (1, 3))]
    assert [exercise.table(row)[1, len(row)] for row in rows] == [k + 3, k + 1, k + 1]
    assert list(map(exercise.winner, rows)) == [1, None, 2]


def test_the_model_answer_fits_on_slides_and_stands_alone():
    text = Path(exercise.__file__).read_text("utf-8")
    assert text.count("\n") < 100
    assert "twoends" not in text


def test_what_is_said_of_the_given_row():
    for row in ROWS:
        study, solution = Study(row), oracle.solution(row)
        assert study.greedy.first == guarantee(row, greedy)
        mistakes = [move for move in study.greedy.moves[0::2] if move.lost]
        assert study.greedy_mistake == (mistakes[0] if mistakes else None)
        assert study.greedy.first == solution["first"] or mistakes
        for fusion in study.fusions:
            assert oracle.solution(fusion.row_after)["margin"] == solution["margin"]
        assert guarantee(tuple(study.valley), greedy) == tv(study.valley)
        blocks = study.sorted_blocks
        assert sum(blocks[0::2]) - sum(blocks[1::2]) == solution["margin"]
        if len(row) % 2 == 0:
            assert (blocks[0::2] == blocks[1::2]) == (solution["winner"] is None)
