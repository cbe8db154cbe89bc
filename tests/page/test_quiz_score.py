"""The quiz keeps each cell's first try, whatever is done between two questions."""

import pytest

from tests.helpers.page import fragment, text

pytestmark = pytest.mark.sweep

QUIZ = "row=1,1,3,2&tab=table&quiz=true"
ANSWERS = [1, 1, 3, 2, 1, 3, 3, 4, 3, 4]
WRONG = 99

DETOURS = {
    "none": [],
    "a filled cell": ["#cell-1-1", "#resume"],
    "quiz off and on": ["#quiz-mode", "#quiz-mode"],
    "another view": ["[value=margin]", "[value=mover]"],
    "the other tab": ["[value=play]", "[value=table]"],
    "a step back": ["#back", "#forward"],
}


def answer(page, *values):
    for value in values:
        page.fill("#answer", str(value))
        page.press("#answer", "Enter")


def assert_score(page, score):
    assert text(page, "#feedback").endswith(f"finished: {score} right at the first try.")


@pytest.mark.parametrize("detour", DETOURS)
def test_a_mistake_and_the_answers_before_it_outlast_a_detour(visit, detour):
    page = visit(QUIZ)
    answer(page, *ANSWERS[:8], WRONG)
    for control in DETOURS[detour]:
        page.click(control)
    answer(page, *ANSWERS[8:])
    assert_score(page, "9 of 10")


def test_they_outlast_a_reload(visit):
    page = visit(QUIZ)
    answer(page, *ANSWERS[:8], WRONG)
    assert "&marks=111111110&" in fragment(page)
    page.reload()
    answer(page, *ANSWERS[8:])
    assert_score(page, "9 of 10")


def test_a_cell_answered_twice_counts_once_as_at_first(visit):
    page = visit(QUIZ)
    answer(page, *ANSWERS[:4])
    page.click("#give-up")
    page.fill("#step", "3")
    answer(page, *ANSWERS[3:])
    assert_score(page, "9 of 10")


@pytest.mark.parametrize(
    "controls",
    [["#clear"], ["#quiz-mode", "#quiz-mode"], ["#run", "#quiz-mode", "#back"]],
    ids=["empty", "off and on", "run"],
)
def test_an_emptied_table_is_a_new_quiz(visit, controls):
    page = visit(QUIZ)
    answer(page, WRONG, *ANSWERS)
    for control in controls:
        page.click(control)
    assert text(page, "#feedback") == ""
    answer(page, *ANSWERS)
    assert_score(page, "10 of 10")


def test_a_new_row_is_a_new_quiz(visit):
    page = visit("tab=table&quiz=true")
    answer(page, WRONG)
    page.click("#presets [value=trap]")
    answer(page, *ANSWERS)
    assert_score(page, "10 of 10")


def test_skipping_the_last_cell_gives_a_partial_score(visit):
    page = visit(QUIZ)
    answer(page, WRONG, *ANSWERS[:9])
    page.click("#forward")
    assert text(page, "#feedback") == (
        "Partial score: 8 of 9 right at the first try. Cells skipped: 1 of 10."
    )


def test_so_does_a_link_without_marks_that_opens_on_the_last_cells(visit):
    page = visit(f"v=1&{QUIZ}&step=8")
    answer(page, *ANSWERS[8:])
    assert text(page, "#feedback").endswith(
        "2 of 2 right at the first try. Cells skipped: 8 of 10."
    )
    assert "&marks=--------11&" in fragment(page)


def test_a_table_filled_without_any_answer_has_no_score(visit):
    assert text(visit(f"{QUIZ}&step=10"), "#feedback") == ""
