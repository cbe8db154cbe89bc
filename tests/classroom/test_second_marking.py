"""Marking again, with a worksheet that Moodle has exported since the first upload."""

import csv
import html
import io
import re
from decimal import Decimal

import pytest

from tests.helpers.classes import REVIEW_HEADINGS, handed_in, rows_of, zipped
from tests.helpers.labs import RIGHT_TABLE, SHORT_LAB, WRONG_TABLE
from tests.helpers.samples import write
from twoends.classroom.moodle_comment import read_comment

GRADE = "grade class.zip --lab lab.toml -o marks.csv --worksheet sheet.csv"
COLUMNS = ["Identifier", "Full name", "Status", "Grade", "Maximum grade", "Last modified (grade)"]


def exported(comment):
    """As PHP's strip_tags, then html_entity_decode with ENT_COMPAT, which skips the apostrophe."""
    return html.unescape(re.sub("<[^>]*>", "", comment).replace("&#x27;", "&amp;#x27;"))


class Moodle:
    """It keeps grades and comments, and exports a comment without its tags."""

    def __init__(self, run, folder, work, maximum="10.00"):
        self.run, self.folder, self.work, self.maximum = run, folder, work, maximum
        self.grades, self.comments = dict.fromkeys(work, ""), dict.fromkeys(work, "")
        self.statuses = dict.fromkeys(work, "Submitted for grading -  - ")
        write(folder, {"lab.toml": SHORT_LAB})

    def mark(self):
        """Download, grade, upload. Gives the names of the rows sent, and the summary."""
        sheet, files = io.StringIO(), {}
        csv.writer(sheet).writerow([*COLUMNS, "Feedback comments"])
        for number, name in enumerate(self.work, 1):
            comment = exported(self.comments[name])
            row = [f"Participant {number}", name, self.statuses[name], self.grades[name]]
            csv.writer(sheet).writerow([*row, self.maximum, "-", comment])
            files[f"{name}_{number}_assignsubmission_file/lab.py"] = f"# {name}\n{self.work[name]}"
        write(self.folder, {"class.zip": zipped(files), "sheet.csv": sheet.getvalue()})
        result = self.run(GRADE)
        assert (result.status, result.err) == (0, "")
        sent = rows_of(self.folder / "marks-worksheet.csv")[1:]
        for _identifier, name, _status, grade, _maximum, _date, comment in sent:
            self.grades[name], self.comments[name] = grade or self.grades[name], comment
        return [row[1] for row in sent], " ".join(result.out.split())


def test_only_what_changes_is_sent_and_no_grade_of_a_person_s(run, folder):
    moodle = Moodle(run, folder, dict.fromkeys("ABCDE", WRONG_TABLE), maximum="100.00")
    moodle.grades["E"] = "70.00"
    assert moodle.mark()[0] == list("ABCD")
    assert "On this assignment's scale, that is 20 / 100." in moodle.comments["A"]
    assert moodle.mark()[0] == []

    moodle.work |= {"A": RIGHT_TABLE, "B": RIGHT_TABLE, "C": RIGHT_TABLE}
    moodle.comments["A"] = f"<p>Use i &lt; j.</p>{moodle.comments['A']}<p>See <a>my notes</a>.</p>"
    moodle.grades["B"] = "40.00"
    moodle.comments["C"] = moodle.comments["C"].replace("Q4", "Well tried! Q4")
    sent, out = moodle.mark()
    assert sent == ["A"]
    assert re.fullmatch(
        r"<p>Use i &lt; j.</p><p>\[twoends] Mark: 10 / 10.*]</p><p>See my notes.</p>",
        moodle.comments["A"],
    )
    assert "loses its links and layout: A." in out
    assert "B (40.00 there, 100 here), C (20.00 there, 100 here), E (70.00 there, 20 here)." in out

    write(folder, {"marks-review.csv": REVIEW_HEADINGS + "C,,,,9,Better\nB,Q2,,,,Seen\n"})
    assert moodle.mark()[0] == ["B", "C"]
    assert list(moodle.grades.values()) == ["100.00", "40.00", "90.00", "20.00", "70.00"]
    for words in ("Well tried!", "Set by the teacher", "comment: Better"):
        assert words in moodle.comments["C"]
    assert "comment: Seen" in moodle.comments["B"]
    assert moodle.mark()[0] == []


def test_a_teacher_s_text_is_the_same_after_several_markings():
    comment = own = '<p>Vu à l\'oral : i &lt; j &amp; "tv".</p>'
    for mark in range(3):
        comment = read_comment(exported(comment)).with_ours([f"Note : {mark} / 20"])
        assert comment.startswith(own)


def test_an_unsealed_comment_is_recognised(run, folder):
    old = "[twoends] Mark: 2 / 10 Q2: 0 / 8, Wrong, cooperative Q4: 2 / 2, Correct   "
    moodle = Moodle(run, folder, {"A": WRONG_TABLE, "B": RIGHT_TABLE, "C": RIGHT_TABLE})
    moodle.grades = {"A": "2.00", "B": "2.00", "C": "4.00"}
    moodle.comments = {"A": old, "B": f"Before{old}After: 1 / 2.", "C": f"{old}Regraded."}
    assert moodle.mark()[0] == ["B"]
    assert list(moodle.grades.values()) == ["2.00", "10.00", "4.00"]
    moodle.comments["A"] = old.replace("Wrong, cooperative", "Wrong")
    assert moodle.mark()[0] == ["A"]
    assert moodle.mark()[0] == []
    assert re.fullmatch(r"<p>Before</p><p>[^W]*</p><p>After: 1 / 2.</p>", moodle.comments["B"])


def test_an_old_comment_in_french():
    ours = "Note\xa0: 2,5 / 10 Q2: 0 / 7,5, Non traitée Q4: 2,5 / 2,5, Faux, odd-length"
    comment = read_comment(f"[twoends] {ours}   Revu.")
    assert (comment.share, comment.after) == ((Decimal("2.5"), 10), "Revu.")


def test_the_summary_tells_namesakes_apart(run, folder):
    rows = [",".join(COLUMNS), "P 8,C,,,10,-", "P 9,C,,7,10,-", "P 10,C,,,10,-"]
    work = zipped({f"C_{number}_assignsubmission_file/lab.py": RIGHT_TABLE for number in (8, 9)})
    write(folder, {"class.zip": work, "sheet.csv": "\n".join(rows), "lab.toml": SHORT_LAB})
    out = " ".join(run(GRADE).out.split())
    assert "review file: C (9) (7 there, 10 here)." in out
    assert "left ungraded: C (10)." in out


def test_a_draft_is_a_doubt(run, folder):
    moodle = Moodle(run, folder, {"A": RIGHT_TABLE, "B": RIGHT_TABLE})
    moodle.statuses["B"] = "Draft (not submitted) -  - "
    moodle.mark()
    [[student, _question, _automatic, why, *_rest]] = rows_of(folder / "marks-review.csv")[1:]
    assert (student, "a draft" in why) == ("B", True)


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
    work = zipped({f"{entry}_assignsubmission_file/lab.py": RIGHT_TABLE})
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


WHEN = "attempt_2026-10-01-10-00-00"


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (
            ["aa_11_9001_lab.py", "aa_11_9002_tools.py", "bb_LATE_12_9003_lab.py"],
            {"aa": ["lab.py", "tools.py"], "bb": ["lab.py"]},
        ),
        (
            [f"Lab_1_{who}_{WHEN}{end}" for who in ("a_x", "b_x") for end in (".txt", "_lab.py")],
            {"a_x": ["lab.py"], "b_x": ["lab.py"]},
        ),
        (
            ["tp_1_2026_aa.py", "tp_1_2026_bb.py"],
            {"tp_1_2026_aa": ["tp_1_2026_aa.py"], "tp_1_2026_bb": ["tp_1_2026_bb.py"]},
        ),
    ],
    ids=["Canvas", "Blackboard", "neither"],
)
def test_a_platform_s_download_is_read_by_student(tmp_path, names, students):
    write(tmp_path, {"class.zip": zipped(dict.fromkeys(names, RIGHT_TABLE))})
    work = handed_in(tmp_path / "class.zip")
    assert {name: sorted(each.files) for name, each in work.items()} == students
