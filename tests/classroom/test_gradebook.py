"""No decision is lost, and none lands on other work."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.helpers.classes import rows_of
from tests.helpers.courses import Course
from tests.helpers.labs import PARITY, RIGHT_TABLE, SHORT_LAB, WRONG_TABLE, one_question
from tests.helpers.samples import write
from twoends.classroom import lab_grading
from twoends.classroom.gradebook.book import opened


@pytest.fixture
def course(run, folder, ran):
    """A class that was marked once: Ann has 2, and Bob and Cyd have 10."""
    course = Course(
        run, folder, {"Ann": WRONG_TABLE, "Bob": RIGHT_TABLE, "Cyd": "\n" + RIGHT_TABLE}
    )
    course.work["Cyd"] += "Cyd = 1\n"
    assert course.mark() == {"Ann": "2", "Bob": "10", "Cyd": "10"}
    ran.clear()
    return course


def test_unchanged_work_is_not_run_again_and_gives_the_same_outputs(course, ran):
    before = course.outputs()
    course.mark()
    assert (ran, course.outputs()) == ([], before)
    course.decide("Ann,Q2,,,5,")
    course.work["Bob"] = WRONG_TABLE
    assert (course.mark(), ran) == ({"Ann": "7", "Bob": "2", "Cyd": "10"}, ["Bob"])


@pytest.mark.parametrize("options", ["--rerun", "--positive", "--timeout 50", "--seed 1"])
def test_other_flags_run_it_all_again(course, ran, options):
    course.mark(options)
    assert ran == ["Ann", "Bob", "Cyd"]


def test_so_does_another_version_of_ours(course, ran, monkeypatch):
    write(course.folder, {"later/a.py": "# Another release"})
    monkeypatch.setattr(lab_grading, "_PACKAGE", course.folder / "later")
    course.mark()
    assert len(ran) == 3


@pytest.mark.parametrize("new_work", [RIGHT_TABLE, ""], ids=["right", "empty"])
@pytest.mark.parametrize("is_marked_between", [True, False])
@pytest.mark.parametrize("question", ["Q2", ""])
def test_points_on_work_that_has_changed_are_held(course, new_work, is_marked_between, question):
    course.decide(f"Ann,{question},,,5,Half of it")
    if is_marked_between:
        course.mark()
    course.work["Ann"] = new_work
    assert course.mark() == course.mark() == {"Ann": "", "Bob": "10", "Cyd": "10"}
    assert rows_of(course.folder / "marks.csv")[1] == ["Ann", "", "", ""]
    assert course.said.startswith(f"Ann {question}".strip() + " – Held: you gave 5, and the work")
    assert "Submissions: 3. Held: 1. Mean: 10 / 10." in course.said
    assert b"no mark yet" in course.outputs()["Ann.txt"]
    assert b"Held: you gave 5" in course.outputs()["marks-report.html"]
    [_headings, _decision, hold] = rows_of(course.review)
    assert (hold[:2], hold[3][:5]) == (["Ann", question], "Held:")


@pytest.mark.parametrize(
    ("old", "new", "mark"),
    [
        ('since.",,', 'since.",5,', "7"),
        ('since.",,', 'since.",8,', "10"),
        ("Ann,Q2,,,5,Half", "Ann,Q2,,,6,", "8"),
        ("Ann,Q2,,,5,Half", "Ann,Q2,,,5,Half\nAnn,,,,9,", "9"),
        ("Ann,Q2,,,5,Half", "", "10"),
        ("Ann,Q2,,,5,Half", "Ann,Q2,,A note,5.0,Half", ""),
        ("Ann,Q2,,,5,Half", "Ann,Q2,,,5,Half\nAnn,Q4,,,1,", ""),
        ('since.",,', 'since.",,A word', ""),
    ],
)
def test_what_releases_a_held_mark(course, old, new, mark):
    course.decide("Ann,Q2,,,5,Half")
    course.work["Ann"] = RIGHT_TABLE
    course.mark()
    course.edit(old, new)
    assert course.mark()["Ann"] == course.mark()["Ann"] == mark
    assert b"Half" not in course.outputs()["Ann.txt"]


def test_the_old_line_may_go_once_a_new_one_gives_the_same_points(course):
    course.decide("Ann,Q2,,,5,")
    course.work["Ann"] = RIGHT_TABLE
    course.mark()
    course.decide("Ann,Q2,,again,5,")
    assert course.mark()["Ann"] == "7"
    course.edit("Ann,Q2,,,5,\n", "")
    assert course.mark()["Ann"] == "7"


def test_a_note_on_an_answered_hold_does_not_bring_its_points_back(course):
    course.decide("Ann,Q2,,Held: some reason,3,")
    course.work["Ann"] = RIGHT_TABLE
    course.mark()
    course.edit("Held: some reason", "Second try")
    assert course.mark()["Ann"] == ""


def test_a_whole_mark_is_held_when_the_lab_s_total_changes(course):
    course.decide("Ann,,,,8,")
    course.mark()
    write(course.folder, {"lab.toml": SHORT_LAB.replace("points = 2", "points = 0")})
    assert course.mark() == {"Ann": "", "Bob": "8", "Cyd": "8"}
    course.edit('since.",,', 'since.",8,')
    assert course.mark()["Ann"] == "8"


def test_a_newcomer_with_the_name_that_was_typed_for_another(course):
    course.decide("Änn,Q2,,,3,")
    course.mark()
    course.work["Änn"] = PARITY
    assert course.mark()["Ann"] == course.mark()["Ann"] == "5"
    course.decide("Änn,Q2,,,7,")
    assert "write one of: Ann, Änn (Änn.py)" in course.refusal()
    course.edit("Änn,Q2,,,7,", "Änn (Änn.py),Q2,,,7,")
    assert course.mark() == {"Ann": "5", "Änn": "9", "Bob": "10", "Cyd": "10"}


def test_a_comment_on_other_work_is_not_shown_and_holds_nothing(course):
    course.decide("Ann,Q2,,,,Use min")
    course.work["Ann"] = RIGHT_TABLE
    assert course.mark()["Ann"] == "10"
    assert b"Use min" not in course.outputs()["Ann.txt"]


def test_the_newest_points_win_but_not_against_a_whole_mark(course):
    for line, mark in [("Ann,Q2,,,5,One", "7"), ("Ann,Q2,,,6,Two", "8"), ("Ann,,,,3,", "3")]:
        course.decide(line)
        assert (course.mark()["Ann"], "beats them" in course.said) == (mark, False)
    assert b"comment: Two\n" in course.outputs()["Ann.txt"]
    course.decide("Ann,Q4,,,1,")
    assert course.mark()["Ann"] == "3"
    assert "a whole mark beats them: Ann Q4." in course.said
    course.edit("Ann,,,,3,\n", "")
    assert course.mark()["Ann"] == "7"
    assert "deleted their lines: Ann." in course.said


def test_a_review_file_that_is_gone_loses_nothing(course):
    course.decide("Ann,Q2,,,5,")
    course.mark()
    course.review.unlink()
    assert "put it back" in course.refusal()
    course.review.touch()
    assert course.mark()["Ann"] == "2"


def test_a_student_who_leaves_and_comes_back_keeps_their_points(course):
    course.decide("Ann,Q2,,,5,")
    course.mark()
    away = course.work.pop("Ann")
    assert (list(course.mark()), "Ann.txt" in course.outputs()) == (["Bob", "Cyd"], False)
    course.work["Ann"] = away
    assert course.mark()["Ann"] == "7"


def test_a_file_under_another_suffix_is_the_same_student_s(run, folder, ran):
    write(folder, {"class/Ann.py": f"#\n{WRONG_TABLE}", "lab.toml": SHORT_LAB})
    course = Course(run, folder, {})
    course.hand_in = lambda: "class"
    course.decide("Ann,Q2,,,5,")
    course.mark()
    (folder / "class/Ann").mkdir()
    (folder / "class/Ann.py").rename(folder / "class/Ann/lab.py")
    assert course.mark() == {"Ann": "7"}


@pytest.mark.parametrize(
    "lab",
    [
        SHORT_LAB.replace("fill_table", "tv"),
        SHORT_LAB.replace('answer = "parity"', 'answer = "first"'),
        one_question(name="Q2", function="parity", answer="parity", points=8),
    ],
    ids=["function", "kind", "renumbered"],
)
def test_another_lab_is_refused(course, lab):
    write(course.folder, {"lab.toml": lab})
    assert "the gradebook of another lab" in course.refusal()


def test_a_change_of_points_credit_or_rows_is_the_same_lab(course):
    course.decide("Ann,Q2,,,5,")
    changed = SHORT_LAB.replace("points = 2", "points = 4")
    write(course.folder, {"lab.toml": f"[credit]\nslow = 1\n[rows]\neven = true\n{changed}"})
    assert course.mark() == {"Ann": "9", "Bob": "12", "Cyd": "12"}


@pytest.mark.parametrize(
    "names", [["Dan", "Eve"], ["Ann", "Dan", "Eve"], ["Ann"], ["Ann", "Bob", "Cyd"]]
)
def test_another_class_is_refused(course, names):
    course.work = dict.fromkeys(names, PARITY)
    assert "the gradebook of another class, with " in course.refusal()


def test_a_lone_question_does_not_replace_a_lab_s_marks(course, run):
    assert "has the marks of a lab" in run("grade class.zip --answer first -o marks.csv").err


def test_a_second_run_at_the_same_time_is_refused(course, monkeypatch):
    monkeypatch.setattr("twoends.classroom.gradebook.book._PATIENCE_SECONDS", 0)
    course.decide("Ann,Q2,,,5,")
    with opened(course.folder / "marks-book.sqlite") as book:
        book.save()
        assert "another run is using" in course.refusal()
    assert course.mark()["Ann"] == "7"


@pytest.mark.parametrize("moment", ["_run_what_has_changed", "write_views"])
def test_an_edit_during_a_run_is_applied_by_that_run(course, monkeypatch, moment):
    step, edits = getattr(lab_grading, moment), ["Ann,Q2,,,5,", "Bob,Q2,,,1,"]

    def step_then_edit(*arguments, **options):
        result = step(*arguments, **options)
        course.decide(*edits)
        edits.clear()
        return result

    monkeypatch.setattr(lab_grading, moment, step_then_edit)
    course.work["Bob"] = PARITY
    assert course.mark() == {"Ann": "7", "Bob": "", "Cyd": "10"}


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 2", "from a later twoends"),
        ("PRAGMA application_id = 1", "is not a gradebook"),
    ],
)
def test_a_book_that_is_not_ours_to_read_is_left_alone(course, statement, cause):
    with closing(sqlite3.connect(course.folder / "marks-book.sqlite")) as database:
        database.execute(statement)
    assert cause in course.refusal()
    write(course.folder, {"marks-book.sqlite": "My own notes, in a file with an unlucky name"})
    assert "cannot use the gradebook" in course.refusal()
    assert (course.folder / "marks-book.sqlite").read_text().startswith("My own notes")


def test_work_that_this_machine_cannot_run_is_held_and_tried_again(run, folder, monkeypatch):
    needs = "import scarce\n" + RIGHT_TABLE.replace("return t", "return scarce.same(t)")
    write(
        folder, {"class/Ann.py": needs, "class/Bob.py": RIGHT_TABLE, "class/Cyd.ml": "let parity v"}
    )
    course = Course(run, folder, {})
    course.hand_in = lambda: "class --no-isolate"
    monkeypatch.setenv("PATH", "")
    assert course.mark() == {"Ann": "", "Bob": "10", "Cyd": ""}
    assert "Ann Q2 – Held: it needs a module that this machine lacks (No module" in course.said
    assert "Held: Cyd.ml needs a compiler" in course.said
    write(folder, {"installed/scarce.py": "same = lambda value: value"})
    monkeypatch.setenv("PYTHONPATH", str(folder / "installed"))
    course.decide("Cyd,,,,4,")
    assert course.mark() == {"Ann": "10", "Bob": "10", "Cyd": "4"}


# It ends as a kill would, just before its Nth change to a file.
KILLED = """
import os, sys
from twoends.classroom.gradebook.book import Gradebook
from twoends.classroom.review_file import ReviewFile
from twoends.cli import main
left = int(sys.argv[1])
def mortal(step):
    def counted(*arguments):
        global left
        if (left := left - 1) < 0:
            os._exit(9)
        return step(*arguments)
    return counted
os.replace, Gradebook.save = mortal(os.replace), mortal(Gradebook.save)
ReviewFile.append = mortal(ReviewFile.append)
sys.exit(main("grade class.zip --lab lab.toml -o marks.csv --no-isolate".split()))
"""


@pytest.mark.sweep
def test_after_a_kill_at_any_step_the_next_run_puts_everything_right(run, folder, monkeypatch):
    results, status = [], 9
    while status == 9:
        (place := folder / str(len(results))).mkdir()
        monkeypatch.chdir(place)
        course = Course(run, place, {"Ann": WRONG_TABLE, "Bob": PARITY})
        course.mark("--no-isolate")
        course.decide("Ann,Q2,,,5,", "Bob,Q2,,,1,")
        course.work["Bob"] = RIGHT_TABLE
        course.hand_in()
        status = subprocess.call([sys.executable, "-c", KILLED, str(len(results))])
        assert course.mark("--no-isolate") == {"Ann": "7", "Bob": ""}
        results.append((course.outputs(), sorted(path.name for path in place.rglob("*"))))
    assert (status, len(results) > 10) == (0, True)
    assert all(each == results[-1] for each in results)
