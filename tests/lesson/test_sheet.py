import html
import json
import re
from itertools import islice
from xml.etree import ElementTree

import pytest

from tests import oracle
from twoends import Side
from twoends.lesson import drawing
from twoends.lesson.drawing import EXAM_METHODS
from twoends.lesson.moodle import cloze_text


def rows_of(result):
    return [json.loads(line)["cards"] for line in result.out.splitlines()]


@pytest.mark.parametrize("size", [5, 8, 13])
def test_rows_tell_the_methods_apart(run, size):
    rows = rows_of(run(f"sheet --variants 12 --size {size} --seed 3 --no-mixed --json"))
    assert len(set(map(tuple, rows))) == 12
    for cards in rows:
        solution = oracle.solution(cards)
        assert len(cards) == size
        assert all(1 <= card <= 20 for card in cards)
        assert cards[0] != cards[-1]
        assert solution["best"] == (("L",) if cards[0] < cards[-1] else ("R",))
        for tie in Side:
            wrong = {method(cards, tie) for method in EXAM_METHODS.values()}
            assert len(wrong - {solution["first"]}) == 4


def test_no_row_comes_twice_even_mirrored(monkeypatch):
    monkeypatch.setattr(drawing, "HIGHEST_VALUE", 4)
    monkeypatch.setattr(drawing, "separates_methods", lambda *_: True)
    rows = islice(drawing.draw_rows(4, seed=1), 6)
    assert len({min(tuple(row), tuple(row[::-1])) for row in rows}) == 6


def test_a_seed_names_the_same_rows_for_ever(run):
    assert run("sheet --variants 2 --size 8 --seed 1 --no-mixed --json").out == (
        '{"variant": 1, "cards": [18, 20, 4, 3, 20, 5, 3, 6]}\n'
        '{"variant": 2, "cards": [14, 15, 18, 13, 9, 13, 20, 18]}\n'
    )


def guesses(cards):
    odd, even = sum(cards[0::2]), sum(cards[1::2])
    leanings = [1, cards[0] - cards[-1], (cards[0] - cards[1]) - (cards[-1] - cards[-2])]
    return ["L" if each > 0 else "R" for each in leanings + [odd - even] * (len(cards) % 2 == 0)]


@pytest.mark.parametrize(("size", "count"), [(7, 30), (8, 45), (20, 30)])
def test_no_simple_rule_guesses_a_mixed_class_s_openings(run, size, count):
    result = run(f"sheet --variants {count} --size {size} --seed 5 --mixed --json")
    rows, marks = rows_of(result), []
    for cards in rows:
        [best], right = oracle.solution(cards)["best"], oracle.solution(cards)["first"]
        marks.append([guess == best for guess in guesses(cards)])
        assert len({m(cards, Side.LEFT) for m in EXAM_METHODS.values()} - {right}) == 4
    for students in range(4, count + 1):
        assert all(
            0.4 <= sum(rule) / students <= 0.6 for rule in zip(*marks[:students], strict=True)
        )
    assert result.err == ""


def test_a_mixed_seed_names_the_same_rows_for_ever(run):
    assert rows_of(run("sheet --variants 30 --seed 1 --mixed --json"))[::29] == [
        [12, 17, 18, 2, 3, 19, 8, 9],
        [11, 6, 5, 8, 20, 14, 17, 20],
    ]


@pytest.mark.parametrize(
    ("flags", "printed"),
    [
        ("", "--mixed"),
        ("--seed 1", "--mixed"),
        ("--size 7 --seed 1", "--mixed"),
        ("--size 5", "--no-mixed"),
        ("--no-mixed", "--no-mixed"),
    ],
)
def test_rows_are_mixed_by_default_and_the_key_says_which_they_are(run, flags, printed):
    result = run(f"sheet {flags}")
    assert f" {printed} --lang" in result.out
    assert ("smaller end" in result.err) == (printed == "--no-mixed")
    assert ("add --no-mixed" in result.err) == ("--seed" in flags)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--mixed --size 6", "at least 7 cards"),
        ("1 2 --no-mixed", "cannot be used together"),
        ("1 2 --seed 0", "cannot be used together"),
        ("1 2 --variants 3", "cannot be used together"),
        ("7 " * 21, "at most 20 cards"),
        ("-o exam.docx", ".pdf .html .md .xml"),
        ("--title " + "x" * 121, "at most 120"),
    ],
)
def test_refusals(run, arguments, words):
    assert words in run(f"sheet {arguments}").err


def test_the_teacher_s_own_row(run, tmp_path):
    result = run("sheet 5 -3 1 5")
    assert "| 1 | `5 -3 1 5` | 6 | left or right |" in result.out
    assert "`twoends sheet 5 -3 1 5 --lang en`" in result.out
    assert "gives the right total: both-greedy" in result.err
    assert run("sheet 18 20 4 3 20 5 3 6").err == ""
    for suffix in ("xml", "html", "pdf"):
        assert run(["sheet", "7", "-o", tmp_path / f"one.{suffix}"]).status == 0


def test_the_key_s_command_makes_the_same_sheets(run, tmp_path, monkeypatch):
    seeds = iter([7, 8])
    monkeypatch.setattr("secrets.randbelow", lambda _: next(seeds))
    rows = rows_of(run(f"sheet --variants 2 --size 9 --json -o '{tmp_path / 'exam.md'}'"))
    command = re.search("`twoends (sheet .*?)`", (tmp_path / "exam-key.md").read_text("utf-8"))
    assert rows_of(run(command[1] + " --json")) == rows


def test_the_sheets_give_nothing_away_and_the_key_gives_every_cause(run, tmp_path):
    run(["sheet", "--variants", 2, "--seed", 1, "--no-mixed", "-o", tmp_path / "exam.md"])
    sheets, key = ((tmp_path / name).read_text("utf-8") for name in ("exam.md", "exam-key.md"))
    assert sheets.count("Name:") == 2
    assert "48" not in sheets
    assert "guarantees **48** by opening **right**" in key
    assert "| 32 | both-greedy (ties to the left) |" in key
    assert "| 47 | both-greedy (ties to the right); worse opening |" in key
    least = -oracle.totals((-18, -20, -4, -3, -20, -5, -3, -6))[0]
    assert re.search(rf"\| {least} \| cooperative \(S − max\)", key)


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_a_size_without_such_rows(run, tmp_path, monkeypatch, size):
    monkeypatch.setattr(drawing, "DRAWS_PER_ROW", 3000)
    status, _, err = run(["sheet", "--size", size, "--seed", 1, "-o", tmp_path / "exam.html"])
    assert status == 2
    assert "--size 8 works" in err
    assert list(tmp_path.iterdir()) == []


def gaps(text):
    """Each cloze gap's kind and its (mark, answer, feedback), split at unescaped signs."""
    for kind, body in re.findall(r"\{\d+:([A-Z]+):(.*?)(?<!\\)\}", text):
        yield kind, [re.fullmatch(r"(=|%0%)(.+?)#(.+)", part).groups() for part in body.split("~")]


@pytest.mark.parametrize(("language", "sides"), [("en", "left right"), ("fr", "gauche droite")])
def test_moodle_marks_the_right_answers(run, tmp_path, language, sides):
    bank = tmp_path / "bank.xml"
    rows = rows_of(run(f"sheet --variants 4 --seed 2 --json --lang {language} -o '{bank}'"))
    category, *questions = ElementTree.parse(bank).getroot()
    assert category.get("type") == "category"
    for cards, question in zip(rows, questions, strict=True):
        solution = oracle.solution(cards)
        found = dict(gaps(question.findtext("questiontext/text")))
        marks = {answer: mark for mark, answer, _ in found["NUMERICAL"]}
        assert len(marks) == len(found["NUMERICAL"])
        assert [answer for answer in marks if marks[answer] == "="] == [f"{solution['first']}:0"]
        for method in EXAM_METHODS.values():
            assert marks[f"{method(cards, Side.LEFT)}:0"] == "%0%"
        right = [answer for mark, answer, _ in found["MULTICHOICE"] if mark == "="]
        assert right == [sides.split()["LR".index(solution["best"][0])]]


def test_feedback_survives_moodle_s_import():
    text = 'a} #b ~c /d "e" \\ <f> & g\\'
    [(_, [(_, _, feedback)])] = gaps(f"{{1:NUMERICAL:=1#{cloze_text(text)}}}")
    assert html.unescape(feedback).replace("\\}", "}").replace("\\#", "#") == text
    assert not re.search(r"""[}#~/"\\<>&]""", re.sub(r"\\[}#]|&#?\w+;", "", feedback))


@pytest.mark.parametrize(("size", "language"), [(12, "en"), (20, "fr")])
@pytest.mark.sweep
def test_the_html_prints_each_variant_on_whole_sheets(run, tmp_path, browser, size, language):
    path = tmp_path / "exam.html"
    run(["sheet", "--variants", 3, "--size", size, "--seed", 1, "--lang", language, "-o", path])
    with browser.new_page() as page:
        page.goto(path.as_uri())
        for paper in ("A4", "Letter", "A0"):  # On A0, only a page break fills a page.
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 3 * (
                2 if size <= 12 else 4
            )
