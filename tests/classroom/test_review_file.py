"""The review file: how its lines are read, and what we may write in it."""

import csv
import io

import pytest

from tests.helpers.classes import REVIEW_HEADINGS, rows_of
from tests.helpers.courses import Course
from tests.helpers.labs import RIGHT_TABLE, WRONG_TABLE
from tests.helpers.samples import write

MISNAMED = RIGHT_TABLE.replace("fill_table", "fill_tables")


@pytest.fixture
def course(run, folder, ran):
    """Each has 0 / 8 and 2 / 2, and Łukasz has a doubt on Q2."""
    return Course(run, folder, {"Alice": WRONG_TABLE, "Łukasz": MISNAMED})


def feedback(course, name):
    return " ".join((course.folder / f"marks-feedback/{name}.txt").read_text("utf-8").split())


@pytest.mark.parametrize(
    ("question", "typed", "mark"),
    [
        ("Q4", "0", "0"),
        ("Q2", "8", "10"),
        ("Q4", "2.00", "2"),
        ("", "10", "10"),
        ("", "0", "0"),
        ("Q2", '" 6,5 "', "8.5"),
        ("Q2", "0.125", "2.13"),
    ],
)
def test_any_points_from_none_to_all_are_accepted(course, question, typed, mark):
    course.decide(f"Alice,{question},,,{typed},")
    assert course.mark() == {"Alice": mark, "Łukasz": "2"}


@pytest.mark.parametrize(
    ("cells", "mark", "comment"),
    [
        (["3,", ",Seen."], "5", "Seen."),
        ([",Seen.", "3,"], "5", "Seen."),
        (["1,One.", ",Two."], "3", "One. Two."),
        ([",One.", "1,One.", "1.0,"], "3", "One."),
        ([",=1+1"], "2", "=1+1"),
        ([",'=1+1"], "2", "=1+1"),
        ([",'Tis well"], "2", "'Tis well"),
        ([',"One,\ntwo, ""three"", four, five"'], "2", 'One, two, "three", four, five'),
    ],
)
def test_the_lines_on_one_question_add_up(course, cells, mark, comment):
    course.decide(*(f"Alice,Q2,,,{each}" for each in cells))
    assert course.mark()["Alice"] == mark
    assert f"The teacher's comment: {comment} Wrong" in feedback(course, "Alice")


@pytest.mark.parametrize(
    ("line", "doubts"),
    [
        ("Łukasz,Q2,,,0,", 0),
        ("Łukasz,Q2,,,,Seen", 0),
        ("Łukasz,,,,0,", 0),
        ("Łukasz,Q2,,,,", 1),
        ("Łukasz,Q4,,,1,", 1),
        ("Łukasz,,,,,Seen", 1),
        ("Alice,,,,5,", 1),
    ],
)
def test_the_doubts_that_a_line_settles(course, line, doubts):
    course.decide(line)
    course.mark()
    assert f"Doubts to review: {doubts}." in course.said
    assert len(rows_of(course.review)) == 2 + doubts


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Łukasz", " łUKASZ "),
        ("Łukasz", "?ukasz"),
        ("Łukasz", "Lukasz"),
        ("Élève d'Été", "eleve dete"),
        ("Élève d'Été", "Élève d’Été"),
        ("007", "'007"),
    ],
)
def test_a_name_is_found_as_it_is_typed_or_saved(course, name, typed):
    course.work = {"Alice": WRONG_TABLE, name: MISNAMED}
    course.decide(f"{typed},q4,,,1,")
    assert sorted(course.mark().values()) == ["1", "2"]


def test_a_name_without_its_accents_must_fit_only_one(course):
    course.work = dict.fromkeys(["René", "Renè", "Rene B"], WRONG_TABLE)
    course.decide("René,,,,1,", "Rene,,,,3,")
    assert "line 3: “Rene” fits several students, so write one of: Renè, René" in course.refusal()


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("Alise,Q2,,,3,", "line 3: there is no student “Alise”; the nearest is “Alice”"),
        (",Q2,,,3,", "line 3: there is no student “”"),
        ("Alice,Q3,,,,Good", "line 3: there is no question “Q3”"),
        ("Alice,?,,,3,", "line 3: there is no question “?”"),
        ("Alice,Q2,,,8.5,", "line 3: the points must be a number from 0 to 8, not “8.5”"),
        ("Alice,,,,-1,", "from 0 to 10"),
        ("Alice,,,,9/10,", "not “9/10”"),
        ("Alice,Q2,,,6,5,Good", "more fields than there are headings"),
        ("Alice,Q2,,,6,\nalice,q2,,,7,", "line 4: an earlier line gives other points"),
        ("Alice,Q2,,6", "line 3: 6 is in the column “why”"),
        ("Alice,Q2,6,,,", "line 3: 6 is in the column “automatic”"),
        ('Alice,Q2,,,6,"Good', "line 3: a quote is opened"),
        ('Alice,Q2,,,6,"Good\nŁukasz,Q2,,,1,Bad', "line 3: a quote is opened"),
        ('Alice,Q2,,,6,"Good\n"Łukasz","Q2",0,"",1,"Bad"', "line 3: a quote is opened"),
        ('Alice,Q2,,,6,"Good\nŁukasz,Q2,,,1,Bad"', "line 3: a quote is opened"),
    ],
)
def test_a_mistyped_line_is_refused_before_any_marking(course, ran, lines, cause):
    course.decide("", lines)
    assert cause in course.refusal()
    assert (ran, [path.name for path in course.folder.glob("marks*")]) == ([], [course.review.name])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04\x14\x00", "saved as a workbook"),
        (b'"student,""question"",""points"",""comment""";\r\n"A,,3,";\r\n', "in one column"),
        (b"A,Q2,,,3,\n", "needs its first line"),
    ],
)
def test_a_file_that_was_saved_amiss_is_refused_for_that_cause(course, data, cause):
    course.review.write_bytes(data)
    assert cause in course.refusal()


def test_points_typed_over_our_automatic_ones_are_refused_and_kept(course):
    course.mark()
    course.edit('"Q2",0,', '"Q2",6,')
    assert "line 2: 6 is in the column “automatic”" in course.refusal()


def test_an_untouched_file_is_written_anew(course):
    course.mark()
    course.work["Łukasz"] = RIGHT_TABLE
    course.mark()
    assert rows_of(course.review) == [REVIEW_HEADINGS.strip().split(",")]


@pytest.mark.parametrize(
    ("encoding", "delimiter", "ending"),
    [("utf-8-sig", ",", "\n"), ("cp1252", ";", "\r\n"), ("utf-16", "\t", "\r\n")],
)
def test_a_touched_file_is_only_added_to_in_its_own_dialect(course, encoding, delimiter, ending):
    course.mark()
    [student, question, automatic, why, *_empty] = rows_of(course.review)[1]
    rows = [
        ["Relecture, été"],
        ["question", "student", "seen", "why", "automatic", "points"],
        [question, student, "Tuesday", f"{why} Ask him.", automatic, ""],
        ["", "A note of mine", "", "", "", ""],
        ["Q4", "Alice", "", "", "", "1,5"],
    ]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=ending).writerows(rows)
    course.review.write_bytes(saved := text.getvalue().rstrip().encode(encoding, "replace"))
    assert course.mark() == {"Alice": "1.5", "Łukasz": "2"}
    assert course.review.read_bytes() == saved

    course.work["Zoé"] = MISNAMED
    course.mark()
    course.mark()
    assert course.review.read_bytes().startswith(saved)
    lines = course.review.read_bytes().decode(encoding).split(ending)
    assert list(csv.reader(lines[5:-1], delimiter=delimiter)) == [["Q2", "Zoé", "", why, "0", ""]]


def test_the_three_columns_that_matter_are_enough(course):
    write(course.folder, {course.review.name: "student,question,points\nAlice,Q2,1\n"})
    course.mark()
    assert course.mark()["Alice"] == "3"
    assert rows_of(course.review)[2:] == [["Łukasz", "Q2", ""]]
