"""What a question passes to a function."""

import pytest

from twoends import TwoEndsError
from twoends.marking.arguments import arranged
from twoends.marking.question import Question, is_function_name
from twoends.marking.rows import Domain
from twoends.marking.soundness import require_possible


@pytest.mark.parametrize(
    ("names", "types", "order"),
    [
        ("cards i j", None, "cards i j"),
        ("cards i j", "iir", "i j cards"),
        ("cards", "ri", "cards n"),
        ("cards", "iro", "n cards memo"),
        ("cards turn", "br", "turn cards"),
        ("cards turn", "ri", "cards turn"),
        ("cards n", "rii", None),
        ("cards", "rr", None),
    ],
)
def test_arguments_are_matched_by_their_types(names, types, order):
    assert arranged(names.split(), types) == (order and tuple(order.split()))


def test_the_calls_of_a_choice_that_counts_from_1():
    question = Question(function="f", answer="choice", arguments=("padded", "table"), base=1)
    calls = question.calls((3, 1, 5))
    assert [(each["i"], each["j"]) for each in calls[:3]] == [(1, 2), (2, 3), (1, 3)]
    whole = question.on_whole_row((3, 1, 5))
    assert (whole["i"], whole["j"], whole["padded"]) == (1, 3, (0, 3, 1, 5))
    assert whole["table"][1:] == [[0, 3, 3, 6], [0, 0, 1, 5], [0, 0, 0, 5]]


def test_in_player_1_s_view_only_their_own_turns_are_asked():
    calls = Question(answer="choice", view="player1").calls((3, 1, 5, 2))
    assert [(each["i"], each["j"]) for each in calls] == [(0, 1), (1, 2), (2, 3), (0, 3)]


def test_a_question_is_written_with_the_keys_that_differ_from_the_defaults():
    question = Question(function="A.f", answer="first", arguments=("cards",), base=1)
    assert list(question.toml_lines())[1:] == ['function = "A.f"', 'answer = "first"', "base = 1"]
    assert (question.call_text(), question.call_text(("v",))) == ("A().f(cards)", "A().f(v)")


def test_the_names_of_functions():
    names = ["f", "A.f", "gain'", "$f", "A.1", "a.b.c", "f()"]
    assert list(map(is_function_name, names)) == [True] * 4 + [False] * 3


def test_an_answer_that_the_rows_cannot_test_is_refused():
    require_possible("table", Domain(most_cards=1000))
    require_possible("wins", Domain(even=True, odd_total=True))
    with pytest.raises(TwoEndsError, match="at most 1000 cards"):
        require_possible("table", Domain(most_cards=1001))
    with pytest.raises(TwoEndsError, match="would prove nothing"):
        require_possible("not-loses", Domain(even=True))
