"""The teacher's decisions, as the review file gives them."""

from decimal import Decimal

import pytest

from tests.helpers.classes import REVIEW_HEADINGS, rows_in
from tests.helpers.labs import SHORT_LAB
from tests.helpers.samples import write
from twoends import TwoEndsError
from twoends.classroom.doubts import Doubt
from twoends.classroom.marks import Scored
from twoends.classroom.review_file import ReviewFile
from twoends.marking.finding import Finding
from twoends.marking.lab_file import parsed_lab
from twoends.marking.score import WHOLE_MARK, Ruling, Score

LAB = parsed_lab(SHORT_LAB)
NAMES = ["Alice", "Łukasz"]
# Each has 0 / 8 and 2 / 2.
CLASS = [Scored(name, Score(LAB, [Finding("wrong"), Finding("correct")])) for name in NAMES]


@pytest.fixture
def review(tmp_path):
    def review(*lines, names=NAMES):
        write(tmp_path, {"review.csv": REVIEW_HEADINGS + "\n".join(lines)})
        return ReviewFile(tmp_path / "review.csv", LAB, names)

    return review


@pytest.mark.parametrize(
    ("question", "typed", "points"),
    [
        ("Q2", "0", "0"),
        ("Q2", "8", "8"),
        ("Q4", "2.00", "2"),
        ("", "10", "10"),
        ("Q2", '" 6,5 "', "6.5"),
        ("Q2", "0.125", "0.13"),
    ],
)
def test_any_points_from_none_to_all_are_accepted(review, question, typed, points):
    file = review(f"Alice,{question},,,{typed},")
    assert (file.rulings_on(0), file.rulings_on(1)) == ({question: Ruling(Decimal(points))}, {})


@pytest.mark.parametrize(
    ("cells", "ruling"),
    [
        (["3,", ",Seen"], Ruling(3, "Seen")),
        ([",Seen", "3,"], Ruling(3, "Seen")),
        (["0,One.", ",Two."], Ruling(0, "One. Two.")),
        ([",One.", "0,One."], Ruling(0, "One.")),
        (["3,", "3.0,"], Ruling(3)),
    ],
)
def test_two_lines_on_one_question_add_up(review, cells, ruling):
    assert review(*(f"Alice,Q2,,,{each}" for each in cells)).rulings_on(0) == {"Q2": ruling}


@pytest.mark.parametrize(
    ("line", "settled"),
    [
        ("Alice,Q2,,,0,", {"Q2"}),
        ("Alice,Q2,,,,Seen", {"Q2"}),
        ("Alice,Q2,,,,", set()),
        ("Alice,,,,0,", {"Q2", "Q4", WHOLE_MARK}),
        ("Alice,,,,,Seen", {WHOLE_MARK}),
        ("Łukasz,,,,5,", set()),
    ],
)
def test_the_doubts_that_a_line_settles(review, line, settled):
    file, doubts = review(line), [Doubt(name, "why") for name in ("Q2", "Q4", WHOLE_MARK)]
    assert {each.question for each in doubts if file.is_settled(0, each)} == settled
    _headings, _own_line, *added = rows_in(file.rewritten(CLASS, [doubts, []]))
    assert len(added) == len(doubts) - len(settled)


@pytest.mark.parametrize(
    ("typed", "comment", "written"),
    [
        ("=1+1", "=1+1", "'=1+1"),
        ("'=1+1", "=1+1", "'=1+1"),
        ("'Tis well", "'Tis well", "'Tis well"),
        ("a-1", "a-1", "a-1"),
        (" -1 ", "-1", "-1"),
    ],
)
def test_a_comment_is_guarded_in_the_file_and_nowhere_else(review, typed, comment, written):
    file = review(f"Alice,Q2,,,,{typed}")
    assert file.rulings_on(0) == {"Q2": Ruling(comment=comment)}
    assert rows_in(file.rewritten(CLASS, [[], []]))[1][-1] == written


@pytest.mark.parametrize("typed", ["Łukasz", " łUKASZ ", "?ukasz", "'Łukasz"])
def test_a_name_is_found_as_it_is_typed_or_saved(review, typed):
    assert review(f"{typed},q4,,,1,").rulings_on(1) == {"Q4": Ruling(1)}


def test_a_name_that_fits_two_students_is_refused(review):
    assert review("ann,,,,1,", names=["Ann", "ann"]).rulings_on(1)
    with pytest.raises(TwoEndsError, match="no student “ANN”"):
        review("ANN,,,,1,", names=["Ann", "ann"])


def test_a_ruling_is_outdated_when_the_automatic_points_have_changed(review):
    file = review("Alice,Q2,4,,6,", "Alice,Q4,2,,1,", "Łukasz,Q2,,,6,", "Łukasz,Q4,1,,,")
    assert list(file.outdated(CLASS)) == [("Alice", "Q2", 4, 0)]
    automatic = [row[2] for row in rows_in(file.rewritten(CLASS, [[], []]))[1:]]
    assert automatic == ["4", "2", "0", "2"]


def test_a_doubt_that_nobody_touched_goes_when_it_is_no_longer_raised(review):
    file = review("Gone,Q9,0,An old doubt,,", "Łukasz,Q2,0,Another,,Seen")
    assert rows_in(file.rewritten(CLASS, [[Doubt("Q4", "=New")], []]))[1:] == [
        ["Alice", "Q4", "2", "'=New", "", ""],
        ["Łukasz", "Q2", "0", "Another", "", "Seen"],
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Alise,Q2,,,3,", "line 3: there is no student “Alise”; the nearest is “Alice”"),
        ("Alice,Q3,,,,Good", "line 3: there is no question “Q3”"),
        ("Alice,Q2,,,8.5,", "line 3: the points must be a number from 0 to 8, not “8.5”"),
        ("Alice,,,,-1,", "from 0 to 10"),
        ("Alice,,,,9/10,", "not “9/10”"),
        ("Alice,Q2,,,6,5,Good", "more fields than there are headings"),
        ("Alice,Q2,,,6,\nalice,q2,,,7,", "line 4: an earlier line gives other points"),
    ],
)
def test_a_mistyped_line_is_refused_with_its_number(review, line, cause):
    with pytest.raises(TwoEndsError, match=cause):
        review("", line)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04\x14\x00", "saved as a workbook"),
        (b'"student,""question"",""points"",""comment""";\r\n"A,,3,";\r\n', "in one column"),
        (b"A,Q2,,,3,\n", "needs its first line"),
    ],
)
def test_a_review_file_that_was_saved_amiss_is_refused_for_that_cause(tmp_path, data, cause):
    write(tmp_path, {"review.csv": data})
    with pytest.raises(TwoEndsError, match=cause):
        ReviewFile(tmp_path / "review.csv", parsed_lab(SHORT_LAB), ["A"])
