import pytest
from playwright.sync_api import expect

from tests import oracle
from tests.helpers.page import cards_left, fragment, numbers, row_key, scores, text, texts
from twoends import duel

NARRATED = "LRLLRRRLLL"
ARROWS = {"L": "ArrowLeft", "R": "ArrowRight"}


def let_the_computer_move(page):
    page.clock.run_for(1000)


def tab_to(page, selector):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"Tab never reaches {selector}")


def test_two_people_play_and_review_a_game_by_keyboard_alone(visit):
    page = visit()
    tab_to(page, "[value=person]")
    page.keyboard.press("Enter")
    for side in NARRATED:
        assert page.is_hidden("#review")
        page.keyboard.press(ARROWS[side])
    assert scores(page) == [57, 37]
    assert text(page, "#status") == "Player 1 wins, 57 to 37."
    assert numbers(page, "#moves .lost b") == [2, 0, 6, 0, 0, 0, 0, 0, 0, 0]
    assert texts(page, "#moves .lost small") == ["right was better"] * 2
    assert numbers(page, "#moves .guarantee") == [63, 63, *[57] * 8]
    assert numbers(page, "#chart .value") == [65, 63, 57, 57]
    assert "8 by player 1, 0 by player 2" in text(page, "#verdict")

    tab_to(page, "#moves [value='2']")
    page.keyboard.press("Enter")
    assert cards_left(page) == oracle.EXERCISE[1:-1]
    expect(page.locator("#takeL")).to_be_focused()


@pytest.mark.parametrize("against", ["optimal", "greedy"])
@pytest.mark.parametrize("seat", [1, 2])
def test_a_whole_game_against_the_computer(visit, against, seat):
    row = [3, -7, 2**64, 3, 2**64 + 1, 5, 0]  # From either seat, greedy play costs points.
    page = visit(row_key(row))
    page.click(f"#choose-against [value={against}]")
    page.click(f"#choose-seat [value='{seat}']")
    for turn in range(len(row)):
        if turn % 2 == seat - 1:
            page.locator("#board-cards .open").last.click()
        else:
            let_the_computer_move(page)
    players = [lambda position: "R", against]
    game = duel(row, *(players if seat == 1 else reversed(players)))
    assert scores(page) == [game.first, game.second]
    assert numbers(page, "#moves .lost b") == [move.lost for move in game.moves]
    assert numbers(page, "#moves .guarantee")[-1] == scores(page)[seat - 1]
    assert page.locator("#moves button").count() == len(row[seat - 1 :: 2])


@pytest.mark.parametrize(("toss", "left"), [(0.1, [2, 3]), (0.9, [1, 2])])
def test_the_random_opponent_tosses_a_coin(visit, toss, left):
    page = visit("row=1,2,3&against=random&seat=2")
    page.evaluate("toss => { Math.random = () => toss; }", toss)
    let_the_computer_move(page)
    assert cards_left(page) == left


def test_no_one_can_move_for_the_computer(visit):
    page = visit("row=1,2,3,4")
    for _ in range(3):
        page.keyboard.press("ArrowLeft")
    page.locator("#board-cards .card").last.click()
    assert cards_left(page) == [2, 3, 4]


def test_undo_takes_back_the_reply_too_or_forestalls_it(visit):
    page = visit("moves=LRLL")
    page.click("#undo")
    assert "moves=LR&" in fragment(page)
    page.click("#takeR")
    page.click("#undo")
    let_the_computer_move(page)
    assert "moves=LR&" in fragment(page)
    page.click("#restart")
    assert cards_left(page) == oracle.EXERCISE
    expect(page.locator("#undo")).to_be_disabled()


def test_a_hint_comes_on_demand_and_lasts_one_move(visit):
    page = visit("against=person")
    assert texts(page, ".take small") == ["", ""]
    page.click("#hint")
    assert texts(page, ".take small") == ["guarantees 63", "guarantees 65"]
    assert text(page, "#advice").startswith("The right card guarantees a final total of 65")
    page.click("#takeL")
    assert texts(page, ".take small, #advice") == ["", "", ""]

    page.click("#takeR")
    page.click("#hint")
    rest = oracle.solution(oracle.EXERCISE[1:-1])
    assert texts(page, ".take small") == [
        f"guarantees {4 + rest[side]}" for side in ("left", "right")
    ]


@pytest.mark.parametrize(
    ("link", "result", "half"),
    [
        ("row=-5&moves=L", "Player 2 wins, 0 to −5.", "(−2.5)"),
        ("row=-1&moves=L&lang=fr", "Le joueur 2 gagne par 0 à −1.", "(−0,5)"),
        ("row=1,1&moves=LL", "A draw: 1 each.", "(1)"),
    ],
)
def test_the_smallest_games(visit, link, result, half):
    page = visit(link)
    assert text(page, "#status") == result
    assert half in text(page, "#chart-legend")


def test_a_very_long_number_is_visibly_cut_on_a_card_and_whole_in_the_result(visit):
    card = 12345 * 10**95 + 67890
    page = visit(f"row={card}&moves=L")
    assert text(page, "#board-cards b") == "12345…[90]…67890"
    assert page.get_attribute("#board-cards b span", "title") == str(card)
    assert text(page, "#status") == f"Player 1 wins, {card} to 0."
