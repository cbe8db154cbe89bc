"""Each kind of answer: the forms in which it is right, and the wrong methods that it can show."""

import pytest

from tests import oracle
from tests.helpers.in_memory import ERROR, FUNCTION, TOO_LONG, finding_on, total, trial_of
from tests.helpers.kits import played
from twoends.marking.fault import Cause, Fault
from twoends.marking.feedback.on_question import finding_blocks
from twoends.marking.kinds import KINDS
from twoends.marking.program import OPAQUE, Response
from twoends.marking.question import Question
from twoends.marking.rows import Domain
from twoends.marking.verdict import mark
from twoends.render.blocks_text import text_lines

SHORT = Domain(short=True)


def margin(cards):
    return 2 * total(cards) - sum(cards)


def best_sides(cards):
    return list(oracle.solution(cards)["best"])


def worse_side(cards):
    return "L" if best_sides(cards) == ["R"] else "R"


def greedy(cards, tie="L"):
    return played("greedy", "greedy", tie, cards)


def against_greedy(cards):
    return played(max, "greedy", "L", cards)


def parity(cards):
    return max(sum(cards[::2]), sum(cards[1::2]))


def first(cards):
    return oracle.totals(cards)[0]


def table(cards, cell=first, below=0):
    places = range(len(cards))
    return [[cell(cards[i : j + 1]) if i <= j else below for j in places] for i in places]


def as_a_map(cards):
    cells = table(cards)
    return {"items": [[[i, j], cells[i][j]] for j in range(len(cards)) for i in range(j + 1)]}


def choosing(choose):
    """The function that answers `choose(cards, i, j)` in each configuration that is asked."""
    return lambda cards: [choose(cards, i, j) for i, j in KINDS["choice"]().configurations(cards)]


def side_in(cards, i, j):
    return best_sides(cards[i : j + 1])[0]


def stopping_at_the_last_card(choose, fault=ERROR.fault):
    def function(cards):
        places = KINDS["choice"]().configurations(cards)
        return Response(returned=[choose(cards, i, j) for i, j in places if i < j], fault=fault)

    return function


RETURNED = [
    ("first", lambda v: float(total(v)), "correct"),
    ("first", lambda v: ["LR", None, total(v)], "correct"),
    ("first", lambda v: [total(v), 0, 0, 0], "unreadable"),
    ("first", lambda v: total(v) + 0.5, "wrong"),
    ("first", margin, "wrong wrong-quantity"),
    ("first", greedy, "wrong both-greedy"),
    ("first", parity, "wrong parity-sum"),
    ("first", against_greedy, "wrong greedy-opponent"),
    ("first", lambda v: played(max, max, "L", v), "wrong cooperative"),
    ("margin", margin, "correct"),
    ("both", lambda v: [total(v), sum(v) - total(v), "LR"], "correct"),
    ("both", lambda v: [sum(v) - total(v), total(v)], "wrong"),
    ("both", lambda v: [total(v), "LR"], "unreadable"),
    ("wins", lambda v: int(margin(v) > 0), "correct"),
    ("wins", lambda v: "oui" if margin(v) > 0 else "non", "correct"),
    ("wins", lambda v: 2, "unreadable"),
    ("wins", lambda v: True, "wrong"),
    ("wins", lambda v: 2 * greedy(v) > sum(v), "wrong both-greedy"),
    ("not-loses", lambda v: margin(v) >= 0, "correct"),
    ("move", best_sides, "correct"),
    ("move", lambda v: best_sides(v)[-1], "correct"),
    ("move", lambda v: "both", "wrong"),
    ("move", lambda v: [], "unreadable"),
    ("move", lambda v: best_sides(v) * 2 + ["L", "R"], "unreadable"),
    ("move", lambda v: "L" if v[0] >= v[-1] else "R", "wrong both-greedy"),
    ("greedy", greedy, "correct"),
    ("greedy", lambda v: greedy(v, "R"), "correct"),
    ("greedy", lambda v: 2 * greedy(v) - sum(v), "wrong wrong-quantity"),
    ("greedy", total, "wrong"),
    ("parity", lambda v: None if len(v) % 2 else parity(v), "correct"),
    ("parity", lambda v: sum(v[::2]), "wrong"),
    ("vs-greedy", lambda v: 2 * against_greedy(v) - sum(v), "correct"),
    ("vs-greedy", against_greedy, "wrong wrong-quantity"),
    ("vs-greedy", lambda v: 2 * greedy(v) - sum(v), "wrong both-greedy"),
    ("vs-greedy", margin, "wrong"),
    ("counterexample", lambda v: [1, 1, 3, 2], "correct"),
    ("counterexample", lambda v: "1 1 3 2", "correct"),
    ("counterexample", lambda v: [5, 3, 7, 10], "wrong"),
    ("counterexample", lambda v: [1, 1, 3, 2.0], "unreadable"),
    ("counterexample", lambda v: [0] * 1001, "unreadable"),
    ("table", table, "correct"),
    ("table", as_a_map, "correct"),
    ("table", lambda v: [total(v), table(v, below=None)], "correct"),
    ("table", lambda v: [None, *([0, *row] for row in table(v))], "correct"),
    ("table", lambda v: [row[i:] for i, row in enumerate(table(v))], "correct"),
    ("table", lambda v: table(v, lambda part: [first(part), "L"]), "correct"),
    ("table", lambda v: table(v, lambda part: OPAQUE), "unreadable"),
    ("table", lambda v: table(v, lambda part: None), "wrong"),
    ("table", lambda v: table(v, greedy), "wrong both-greedy"),
    ("table", lambda v: table(v, lambda p: 2 * first(p) - sum(p)), "wrong wrong-quantity"),
    ("choice", choosing(side_in), "correct"),
    ("choice", choosing(lambda v, i, j: side_in(v, i, j) if i < j else None), "correct"),
    ("choice", choosing(lambda v, i, j: i if side_in(v, i, j) == "L" else j), "correct"),
    ("choice", choosing(lambda v, i, j: 1 + (i if side_in(v, i, j) == "L" else j)), "correct"),
    ("choice", choosing(lambda v, i, j: worse_side(v[i : j + 1])), "wrong reversed-choice"),
    ("choice", choosing(lambda v, i, j: "L" if v[i] >= v[j] else "R"), "wrong both-greedy"),
    ("choice", choosing(lambda v, i, j: "L"), "wrong"),
    ("choice", choosing(lambda v, i, j: "both"), "wrong"),
    ("choice", choosing(lambda v, i, j: "?"), "unreadable"),
    ("choice", stopping_at_the_last_card(side_in), "crash last-card"),
    ("choice", stopping_at_the_last_card(lambda v, i, j: "L"), "crash"),
    ("choice", stopping_at_the_last_card(side_in, TOO_LONG.fault), "crash"),
]


def outcome(finding):
    return f"{finding.verdict} {finding.mistake or ''}".strip()


@pytest.mark.parametrize(("answer", "function", "expected"), RETURNED)
def test_a_returned_answer(answer, function, expected):
    assert outcome(finding_on(function, answer, SHORT)) == expected


def lines_of(rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("answer", "text", "expected"),
    [
        ("first", lambda v: f"Player 1 gets {total(v)} out of {sum(v)}\n", "correct"),
        ("first", lambda v: "Nobody knows\n", "unreadable"),
        ("both", lambda v: f"{total(v)}\n{sum(v) - total(v)}\n", "correct"),
        ("table", lambda v: "The table:\n" + lines_of(table(v)), "correct"),
        ("table", lambda v: lines_of(row[i:] for i, row in enumerate(table(v))), "correct"),
        ("table", lambda v: lines_of([*table(v), [total(v)]]), "correct"),
        ("table", lambda v: lines_of(table(v, greedy)), "wrong both-greedy"),
        ("table", lambda v: lines_of(table(v)[:1]), "unreadable"),
        ("choice", lambda v: "\n".join(choosing(side_in)(v)), "correct"),
    ],
)
def test_a_printed_answer(answer, text, expected):
    trial = trial_of(lambda v: Response(printed=text(v)), FUNCTION._replace(prints=True))
    assert outcome(mark(Question("Q", "f", answer), trial, SHORT)) == expected


@pytest.mark.parametrize(
    ("is_harmless", "error", "verdict"),
    [(True, 0, "correct"), (True, 1, "crash"), (False, 0, "crash")],
)
def test_only_a_right_answer_outlives_a_harmless_fault(is_harmless, error, verdict):
    fault = Fault(Cause.END_OF_INPUT, harmless=is_harmless)
    assert finding_on(lambda v: Response(returned=total(v) + error, fault=fault)).verdict == verdict


@pytest.mark.parametrize(
    ("unfilled", "verdict"), [(None, "correct"), (-1, "correct"), (7, "wrong")]
)
def test_in_player_1_s_view_the_other_player_s_cells_may_be_unfilled(unfilled, verdict):
    def function(cards):
        return table(cards, lambda part: unfilled if (len(cards) - len(part)) % 2 else first(part))

    assert finding_on(function, "table", SHORT, view="player1").verdict == verdict


def report_on(function, answer, base):
    finding = mark(Question("Q", "f", answer, base=base), trial_of(function), Domain(positive=True))
    return " ".join(" ".join(text_lines(finding_blocks(finding))).split()), finding.failure


@pytest.mark.parametrize("base", [0, 1])
def test_a_wrong_choice_is_placed_in_the_student_s_indices_with_its_cost(base):
    def choose(v, i, j):
        return worse_side(v[i : j + 1]) if (i, j) == (1, 2) else side_in(v, i, j)

    report, failure = report_on(choosing(choose), "choice", base)
    _first, left, right = failure.cards
    assert failure.judgement.cell == (2, 3)
    assert f"({1 + base}, {2 + base}), counting from {base}" in report
    assert f"the cards left are [{left} {right}]" in report
    assert f"card loses {abs(left - right)}." in report
    assert f"The perfect game on [{left} {right}]" in report
    assert f"1 ({1 + base}, {2 + base})" in report


@pytest.mark.parametrize("base", [0, 1])
def test_a_wrong_cell_is_placed_in_the_student_s_indices(base):
    def spoilt(cards):
        cells = table(cards, lambda part: first(part) + (len(part) == 3))
        return [[], *([0, *row] for row in cells)] if base else cells

    assert f"First wrong cell: [{base}][{2 + base}]" in report_on(spoilt, "table", base)[0]


@pytest.mark.parametrize(
    ("answer", "text"), [("both", "2 3"), ("table", "1 3 2\n0 3 3\n0 0 1"), ("move", None)]
)
def test_a_judge_gets_the_one_right_answer_or_none(answer, text):
    assert KINDS[answer]().answer_text((1, 3, 1)) == text
