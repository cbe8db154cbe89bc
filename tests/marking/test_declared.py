"""A lab's question: which function is marked, and what is said beside its verdict."""

import pytest

from tests.helpers.in_memory import ERROR, FUNCTION, score_on, total, trial_of
from tests.helpers.labs import CUBIC, TABLE, one_question
from twoends.marking.declared import mark_declared
from twoends.marking.question import Question
from twoends.marking.rows import Domain
from twoends.marking.work import Work

TABLE_LAB = one_question(function="f", answer="table")


class Files(Work):
    """Several files, each of which defines the function."""

    def __init__(self, *functions, blank=None):
        super().__init__()
        self._trials = [
            trial_of(function, FUNCTION._replace(file=str(k), is_blank=function is blank))
            for k, function in enumerate(functions)
        ]

    def entries(self):
        return [trial.entry for trial in self._trials]

    def trial(self, entry, question):
        raise AssertionError("a declared question names its function")

    def trials(self, question):
        return iter(self._trials)


def crashes(cards):
    return ERROR


def nearly_right(cards):
    return total(cards) + (len(cards) == 3)


@pytest.mark.parametrize(
    ("functions", "blank", "best"),
    [
        ([crashes, sum, total, total], None, "2"),
        ([crashes, sum, nearly_right, sum], None, "2"),
        ([sum, crashes], sum, "1"),
    ],
)
def test_of_several_files_the_best_counts_and_a_starter_comes_last(functions, blank, best):
    work = Files(*functions, blank=blank)
    assert mark_declared(Question("Q", "f", "first"), Domain(), work).entry.file == best


@pytest.mark.parametrize(
    ("name", "nearest"), [("fillTable", True), ("fill_tables", True), ("table", False)]
)
def test_a_function_under_a_near_name_earns_nothing_but_is_marked(name, nearest):
    lab = one_question(function="fill_table", answer="table")
    score = score_on(TABLE.replace("def f", f"def {name}"), lab)
    [finding] = score.findings
    assert (score.mark, finding.verdict, finding.is_missing) == (0, "unreadable", True)
    assert (f"the nearest is {name}." in str(finding.problem)) == nearest
    assert (finding.near and finding.near.verdict) == ("correct" if nearest else None)


@pytest.mark.parametrize(
    ("program", "complexity", "verdict", "warnings"),
    [
        (TABLE, 'complexity = "n^2"', "correct", 0),
        (TABLE, 'complexity = "n"', "slow", 0),
        (TABLE, "", "correct", 0),
        (CUBIC, 'complexity = "n^2"', "slow", 0),
        (CUBIC, 'complexity = "n^3"', "correct", 0),
        (CUBIC, "", "correct", 1),
        (CUBIC.replace("- min", "- max"), 'complexity = "n^2"', "wrong", 0),
    ],
    ids=range(7),
)
def test_steps_cost_points_only_where_the_lab_asks(program, complexity, verdict, warnings):
    [finding] = score_on(program, TABLE_LAB + complexity).findings
    assert (finding.verdict, len(finding.warnings)) == (verdict, warnings)
    assert (finding.mistake == "too-many-steps") == (verdict == "slow")


def test_a_table_that_counts_from_the_other_base_earns_its_points_with_a_warning():
    score = score_on(TABLE, TABLE_LAB + "base = 1")
    assert score.mark == 1
    assert list(map(str, score.findings[0].warnings)) == [
        "Its table counts from 0, and the question from 1."
    ]
