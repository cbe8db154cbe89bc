"""Marking again, with a worksheet that Moodle has exported since the first upload."""

import zipfile
from decimal import Decimal

import pytest

from tests.helpers.classes import rows_of, zipped
from tests.helpers.courses import COLUMNS, Course, Moodle, exported
from tests.helpers.labs import PARITY, RIGHT_TABLE, SHORT_LAB, WRONG_TABLE
from tests.helpers.samples import write
from twoends.classroom.moodle.comment import comment_html, read_comment

pytestmark = pytest.mark.usefixtures("ran")

GRADE = "grade class.zip --lab lab.toml -o marks.csv --worksheet sheet.csv"


@pytest.fixture
def moodle(run, folder):
    """Ann and Bob have 2 / 10, which is in Moodle."""
    moodle = Moodle(run, folder, {"Ann": WRONG_TABLE, "Bob": PARITY})
    assert moodle.upload() == ["Ann", "Bob"]
    return moodle


def feedback_files(folder):
    with zipfile.ZipFile(folder / "marks-feedback.zip") as archive:
        return {name.split("_")[0]: archive.read(name).decode() for name in archive.namelist()}


def test_only_what_changes_is_sent_and_the_summary_has_each_figure(moodle):
    assert moodle.upload() == []
    moodle.work["Ann"] = RIGHT_TABLE
    moodle.statuses["Ann"] = "Submitted for grading - 2 hours late -  - "
    assert (moodle.upload(), moodle.grades) == (["Ann"], {"Ann": 10, "Bob": 2})
    assert "Grades that change: Ann (2 → 10)." in moodle.said
    assert "Handed in late: Ann." in moodle.said


def test_a_grade_changed_in_moodle_is_the_mark_in_every_output(moodle):
    moodle.decide("Ann,Q4,,,1,")
    moodle.upload()
    moodle.grades["Ann"] = 9
    for _run in range(2):
        moodle.upload()
        assert (moodle.marks["Ann"], moodle.grades["Ann"]) == ("9", 9)
        assert "Mark: 9 / 10" in moodle.comments["Ann"]
        assert "Mark: 9 / 10" in feedback_files(moodle.folder)["Ann"]
        assert b"Mark: 9 / 10" in moodle.outputs()["Ann.txt"]
    assert moodle.run(GRADE.removesuffix(" --worksheet sheet.csv")).status == 0
    assert rows_of(moodle.folder / "marks.csv")[1][:2] == ["Ann", "9"]


@pytest.mark.parametrize("is_marked_between", [True, False])
def test_a_grade_by_hand_then_a_resubmission_is_held(moodle, is_marked_between):
    moodle.grades["Ann"] = 8
    if is_marked_between:
        moodle.upload()
    moodle.work["Ann"] = RIGHT_TABLE
    assert (moodle.upload(), moodle.marks["Ann"], moodle.grades["Ann"]) == ([], "", 8)
    assert list(feedback_files(moodle.folder)) == ["Bob"]
    moodle.grades["Ann"] = 9
    assert (moodle.upload(), moodle.marks["Ann"]) == (["Ann"], "9")


def test_a_zero_for_handing_in_nothing_does_not_land_on_late_work(moodle):
    moodle.work["Cyd"], moodle.grades["Cyd"] = None, 0
    moodle.upload()
    moodle.work["Cyd"] = RIGHT_TABLE
    assert (moodle.upload(), moodle.marks["Cyd"]) == ([], "")


def test_between_moodle_and_the_review_file_the_newer_wins_and_a_tie_is_held(moodle):
    moodle.grades |= {"Ann": 8, "Bob": 6}
    moodle.decide("Ann,,,,7,", "Bob,,,,6,")
    assert (moodle.upload(), moodle.marks) == (["Bob"], {"Ann": "", "Bob": "6"})
    assert "Held: Moodle gives 8 and the review file gives 7." in moodle.said
    moodle.decide("Ann,,,,7.5,")
    moodle.grades["Bob"] = 5
    moodle.upload()
    moodle.upload()
    assert (moodle.marks, moodle.grades) == ({"Ann": "7.5", "Bob": "5"}, {"Ann": 7.5, "Bob": 5})


def test_going_back_by_hand_to_a_grade_that_we_once_sent(moodle):
    moodle.work["Ann"] = RIGHT_TABLE
    moodle.upload()
    moodle.grades["Ann"] = 2
    moodle.upload()
    assert (moodle.marks["Ann"], moodle.grades["Ann"]) == ("2", 2)


def test_a_worksheet_that_was_not_uploaded_or_is_an_old_download_decides_nothing(moodle):
    moodle.work["Ann"] = RIGHT_TABLE
    assert moodle.mark()["Ann"] == moodle.mark()["Ann"] == "10"
    old_download = (moodle.folder / "sheet.csv").read_bytes()
    moodle.upload()
    moodle.upload()
    write(moodle.folder, {"old.csv": old_download})
    assert moodle.mark("--worksheet old.csv")["Ann"] == "10"
    assert "by hand" not in moodle.said


def test_what_may_have_been_uploaded_since_a_download_is_put_right(moodle):
    moodle.decide("Ann,Q2,,,6,")
    moodle.upload()
    moodle.edit("Ann,Q2,,,6,", "")
    out = " ".join(moodle.run(GRADE).out.split())
    assert [row[1:4:2] for row in rows_of(moodle.folder / "marks-worksheet.csv")[1:]] == [
        ["Ann", "2.00"]
    ]
    assert "download the worksheet again first, or Moodle will skip them: Ann." in out


def test_a_run_without_the_worksheet_does_not_move_a_grade_to_new_work(moodle):
    moodle.grades |= {"Ann": 4, "Cyd": 0}
    moodle.work |= dict.fromkeys(["Ann", "Cyd"], RIGHT_TABLE)
    moodle.hand_in()
    assert moodle.run(GRADE.removesuffix(" --worksheet sheet.csv")).status == 0
    assert moodle.mark() == {"Ann": "", "Bob": "2", "Cyd": ""}


def test_with_the_gradebook_lost_the_teacher_s_grades_in_moodle_stand(moodle):
    moodle.decide("Ann,Q2,,,6,")
    moodle.upload()
    moodle.review.unlink()
    (moodle.folder / "marks-book.sqlite").unlink()
    moodle.work["Bob"] = RIGHT_TABLE
    assert moodle.mark() == {"Ann": "8", "Bob": "10"}


@pytest.mark.parametrize("factor", [1, 2], ids=["kept", "rescaled"])
def test_a_new_maximum_in_moodle_makes_no_grade_the_teacher_s(moodle, factor):
    moodle.maximum, moodle.grades = 20, dict.fromkeys(moodle.grades, 2 * factor)
    moodle.decide("Ann,Q2,,,6,")
    moodle.upload()
    assert (moodle.grades, "by hand" in moodle.said) == ({"Ann": 16, "Bob": 4}, False)


def test_a_zero_that_moodle_did_not_save_is_sent_again(moodle):
    moodle.decide("Ann,Q4,,,0,")
    moodle.upload()
    moodle.grades["Ann"] = 2
    assert (moodle.upload(), moodle.marks["Ann"]) == (["Ann"], "0")


def test_erasing_a_grade_in_moodle_withdraws_it(moodle):
    moodle.grades["Ann"] = 8
    moodle.upload()
    del moodle.grades["Ann"]
    moodle.upload()
    assert (moodle.marks["Ann"], moodle.grades["Ann"]) == ("2", 2)


def test_grades_are_scaled_and_one_by_hand_is_not_rounded_on_the_way(run, folder):
    moodle = Moodle(run, folder, {"Ann": WRONG_TABLE, "Bob": PARITY}, maximum=300)
    moodle.grades["Bob"] = 100
    moodle.upload()
    assert (moodle.marks, moodle.grades) == ({"Ann": "2", "Bob": "3.33"}, {"Ann": 60, "Bob": 100})
    assert "On this assignment's scale, that is 60 / 300." in moodle.comments["Ann"]
    assert moodle.upload() == []


def test_a_grade_that_the_export_rounded_is_still_ours(run, folder):
    moodle = Moodle(run, folder, {"Ann": WRONG_TABLE}, decimals=0)
    moodle.decide("Ann,Q2,,,4.5,")
    moodle.upload()
    assert (moodle.upload(), moodle.marks["Ann"]) == ([], "6.5")
    moodle.edit("4.5", "5")
    assert (moodle.upload(), moodle.grades["Ann"]) == (["Ann"], 7)
    assert "Ann (6.5 → 7)" in moodle.said


@pytest.mark.parametrize("own_text", ["<p>See <a>my notes</a>.</p>{}", "{}<p>Seen.</p>", "Seen."])
def test_a_comment_with_the_teacher_s_text_is_never_sent_back(moodle, own_text):
    comment = moodle.comments["Ann"] = own_text.format(moodle.comments["Ann"])
    moodle.work |= dict.fromkeys(["Ann", "Bob"], RIGHT_TABLE)
    assert moodle.upload() == ["Bob", "Ann"]
    assert (moodle.grades["Ann"], moodle.comments["Ann"]) == (10, comment)
    assert rows_of(moodle.folder / "marks-grades-only.csv")[0] == COLUMNS
    assert "marks-worksheet.csv, marks-grades-only.csv, marks-feedback.zip." in moodle.said
    assert (moodle.upload(), moodle.marks["Ann"], "by hand" in moodle.said) == ([], "10", False)
    assert not (moodle.folder / "marks-grades-only.csv").exists()


def test_our_part_of_a_comment_is_the_teacher_s_once_it_is_edited():
    comment = comment_html(["Note : 2,5 / 20", 'Vu à l\'oral : i < j & "tv".'])
    assert read_comment(exported(comment)).share == (Decimal("2.5"), 20)
    edited = read_comment(exported(comment.replace("Vu", "Revu")))
    assert (edited.share, edited.has_teacher_s_text) == (None, True)


def test_a_run_without_the_worksheet_puts_the_old_upload_aside(moodle):
    before = moodle.outputs()
    assert moodle.run(GRADE.removesuffix(" --worksheet sheet.csv")).status == 0
    for name in ("marks-worksheet.csv", "marks-feedback.zip"):
        assert name not in moodle.outputs()
        aside = moodle.folder / "marks-backups" / name.replace(".", ".backup-1.")
        assert aside.read_bytes() == before[name]


def test_a_namesake_who_hands_in_late_takes_nobody_s_points(moodle):
    moodle.decide("Ann,Q2,,,5,")
    moodle.work["Ann #2"] = WRONG_TABLE
    assert moodle.mark() == moodle.mark() == {"Ann (1)": "7", "Ann (3)": "2", "Bob": "2"}
    moodle.edit("Ann,Q2,,,5,", "Ann,Q2,,,6,\nAnn (3),Q2,,,1,")
    assert moodle.mark() == {"Ann (1)": "8", "Ann (3)": "3", "Bob": "2"}
    moodle.decide("Ann,Q4,,,1,")
    assert "write one of: Ann (1), Ann (3)" in moodle.refusal()


def test_another_class_with_the_same_numbers_is_refused(moodle):
    moodle.work = {"Cyd": WRONG_TABLE, "Dan": PARITY}
    assert "another class" in moodle.refusal()


def test_an_unsealed_comment_is_recognised(run, folder):
    old = "[twoends] Mark: 2 / 10 Q2: 0 / 8, Wrong, cooperative Q4: 2 / 2, Correct   "
    moodle = Moodle(run, folder, {"A": WRONG_TABLE, "B": RIGHT_TABLE, "C": RIGHT_TABLE})
    moodle.grades = {"A": 2, "B": 2, "C": 4}
    moodle.comments = {"A": old, "B": f"Before{old}After: 1 / 2.", "C": f"{old}Regraded."}
    assert (moodle.upload(), moodle.marks) == (["B"], {"A": "2", "B": "10", "C": "4"})
    moodle.comments["A"] = old.replace("Wrong, cooperative", "Wrong")
    assert moodle.upload() == ["A"]


def test_an_unsealed_comment_in_french():
    ours = "Note\xa0: 2,5 / 10 Q2: 0 / 7,5, Non traitée Q4: 2,5 / 2,5, Faux, odd-length"
    comment = read_comment(f"[twoends] {ours}   Revu.")
    assert (comment.share, comment.after) == ((Decimal("2.5"), 10), "Revu.")


def test_the_summary_tells_namesakes_apart(run, folder):
    rows = [",".join(COLUMNS), "P 8,C,,,10,-", "P 9,C,,7,10,-", "P 10,C,,,10,-"]
    work = zipped({f"C_{number}_assignsubmission_file/lab.py": f"#\n{PARITY}" for number in (8, 9)})
    write(folder, {"class.zip": work, "sheet.csv": "\n".join(rows), "lab.toml": SHORT_LAB})
    out = " ".join(run(GRADE).out.split())
    assert "taken as your mark: C (9) (7)." in out
    assert "left ungraded: C (10)." in out


def test_a_draft_is_a_doubt(moodle):
    moodle.statuses["Bob"] = "Draft (not submitted) -  - "
    moodle.mark()
    [[student, _question, _automatic, why, *_rest]] = rows_of(moodle.review)[1:]
    assert (student, "a draft" in why) == ("Bob", True)


@pytest.fixture
def groups(run, folder):
    """In French. Ann and Bob are Red, whose number is 7, and Cyd is Blue, whose number is Bob's."""

    def groups(ann=",-", bob=",-", names="work-77.zip sheet-77.csv", first_number=1, bob_in="Red"):
        members = [f"Ann,Red,{ann}", f"Bob,{bob_in},{bob}", "Cyd,Blue,,-"]
        rows = [f"Participant{k},10,{each}" for k, each in enumerate(members, first_number)]
        headings = "Identifiant,Note maximale,Nom complet,Groupe,Note,Dernière modification (note)"
        work = {"Red_7": f"#\n{WRONG_TABLE}", "Blue_2": f"#\n{PARITY}"}
        files = {f"{name}_assignsubmission_file/lab.py": code for name, code in work.items()}
        source, sheet = names.split(" ", 1)
        write(folder, {source: zipped(files), sheet: "\n".join([headings, *rows])})
        course = Course(run, folder, {})
        course.hand_in = lambda: f"{source} --worksheet '{sheet}'"
        return course

    return groups


def test_a_member_s_name_stands_for_their_group(groups):
    course = groups()
    course.decide("Bob,Q2,,,5,")
    assert course.mark() == {"Blue": "2", "Red": "7"}


def test_in_a_group_a_grade_by_hand_is_that_member_s_alone(groups, folder):
    def grades_sent():
        return {row[2]: row[4] for row in rows_of(folder / "marks-worksheet.csv")[1:]}

    groups().mark()
    course = groups(ann="9,lundi", bob="2,lundi")
    course.decide("Red,Q2,,,5,")
    assert (course.mark()["Red"], grades_sent()) == ("7", {"Bob": "7.00", "Cyd": "2.00"})
    course.decide("Red,,,,6,")
    assert (course.mark()["Red"], grades_sent()["Ann"]) == ("6", "6.00")


def test_a_grade_that_every_member_was_given_is_the_group_s(groups, folder):
    groups().mark()
    assert groups(ann="9,lundi", bob="9,lundi").mark()["Red"] == "9"
    assert "Mark: 9 / 10" in feedback_files(folder)["Red"]


def test_a_member_s_grade_is_not_lost_when_they_change_groups(groups):
    groups(bob="9,lundi").mark()
    assert groups(bob="9,lundi", bob_in="Blue").mark() == {"Blue": "", "Red": "2"}


def test_a_group_whose_number_is_a_participant_s_gets_no_file(groups, folder):
    (course := groups()).mark()
    assert list(feedback_files(folder)) == ["Red"]
    assert "for a participant's: Blue." in course.said


def test_in_french_any_row_with_a_record_needs_the_box(groups):
    (course := groups(bob=",lundi")).mark()
    assert "update newer records: Bob." in course.said


def test_another_assignment_with_the_same_groups_is_refused(groups):
    assert "different numbers" in groups(names="work-77.zip sheet-78 (1).csv").refusal()
    groups(names="work-77.zip sheet-77 (1).csv").mark()
    assert "knows other participants" in groups(first_number=11).refusal()


@pytest.mark.parametrize(
    ("entry", "heading", "cell"),
    [
        ("Aamp;B_2", "Group", "A&B"),
        ("É amp; F_2", "Group", "É & F"),
        ("Łukasz K_1", "Full name", "?ukasz K"),
        ("Élève B_1", "Full name", "Ã‰lÃ¨ve B"),
    ],
)
def test_a_name_that_was_altered_on_the_way_still_gets_its_mark(run, folder, entry, heading, cell):
    sheet = f"Identifier,{heading},Grade,Maximum grade,Last modified (grade)\nP 1,{cell},,10,-\n"
    work = zipped({f"{entry}_assignsubmission_file/lab.py": f"#\n{RIGHT_TABLE}"})
    write(folder, {"class.zip": work, "sheet.csv": sheet, "lab.toml": SHORT_LAB})
    assert run(GRADE).err == ""
    assert rows_of(folder / "marks-worksheet.csv")[1][2] == "10.00"


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (zipped({"xl/workbook.xml": ""}), "saved as a workbook"),
        ('"Identifier,""Full name"",Grade"\n"""Participant 1"",A,"\n', "in one column"),
        ("Identifier,Grade,Maximum grade,Last modified (grade)\n", "no participant"),
    ],
)
def test_a_worksheet_that_was_saved_amiss_is_refused_for_that_cause(run, folder, sheet, cause):
    write(folder, {"class.zip": zipped({"a.py": ""}), "sheet.csv": sheet, "lab.toml": SHORT_LAB})
    result = run(GRADE)
    assert (result.status, cause in result.err) == (2, True)
