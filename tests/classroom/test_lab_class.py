"""A class marked on a lab: the marks, the teacher's page, and the way back into Moodle."""

import zipfile
from html import escape

import pytest

from tests.helpers.classes import rows_of, zipped
from tests.helpers.labs import LAB, RIGHT, notebook
from tests.helpers.samples import write

GRADE = "grade class.zip --lab lab.toml -o marks.csv"
REVERSED = RIGHT.replace("<=", ">=")
ENGLISH = """\
Identifier,"Full name",Grade,"Maximum grade","Last modified (grade)","Feedback comments"
"Participant 101","Student A",,100.00,-,
"Participant 102","Élève O'B",,100.00,-,"Seen <in> class \\"
"Participant 103","Student C",,100.00,-,
"Participant 104","Student D",,100.00,-,kept
"""
FRENCH = """Identifiant;Groupe;Note;Note maximale;Dernière modification (note)
Participant1;Binôme_1;;15,50;-
Participant2;Binôme_1;;15,50;-
Participant3;Groupe par défaut;;15,50;-
Participant4;Binôme 2;;15,50;-
"""


def test_from_moodle_s_download_to_its_upload(run, folder):
    pasted = "".join(
        f"<p>{escape(line).replace('  ', '&nbsp; ')}</p>" for line in RIGHT.split("\n")
    )
    files = {
        "Student A_101_assignsubmission_onlinetext/onlinetext.html": pasted,
        "Élève OB_102_assignsubmission_file/lab.ipynb": notebook(REVERSED),
        "Élève OB_102_assignsubmission_onlinetext/onlinetext.html": "<p>Here it is.</p>",
        "Student C_103_assignsubmission_file/lab.ipynb": "{",
        "Student E_105_assignsubmission_file/lab.py": "",
        "Student E_105_assignsubmission_file/lab (1).py": RIGHT,
    }
    write(folder, {"class.zip": zipped(files), "lab.toml": LAB, "sheet.csv": "\ufeff" + ENGLISH})
    result = run(f"{GRADE} --worksheet sheet.csv")
    assert (result.status, result.err) == (0, "")
    assert (folder / "marks.csv").read_text("utf-8-sig").splitlines() == [
        '"student","mark","A","Q2","Q3"',
        '"Élève OB",11,3,8,0',
        '"Student A",15.5,3,8,4.5',
        '"Student C",0,0,0,0',
        '"Student E",15.5,3,8,4.5',
    ]
    headings, *rows = rows_of(folder / "marks-worksheet.csv")
    assert headings == rows_of(folder / "sheet.csv")[0]
    assert [row[:5] for row in rows] == [
        ["Participant 101", "Student A", "100.00", "100.00", "-"],
        ["Participant 103", "Student C", "0.00", "100.00", "-"],
    ]
    assert "Q3: 4.5 / 4.5, Correct" in rows[0][5]
    assert rows_of(folder / "marks-grades-only.csv")[1:] == [
        ["Participant 102", "Élève O'B", "70.97", "100.00", "-"]
    ]
    with zipfile.ZipFile(folder / "marks-feedback.zip") as archive:
        pages = {name.split("_")[1]: archive.read(name).decode() for name in archive.namelist()}
        assert "Student A_101_assignsubmission_file_/feedback.html" in archive.namelist()
    assert set(pages) == {"101", "102", "103"}
    assert "damaged notebook" in pages["103"]
    for words in ("15.5 to its maximum of 100", "worksheet: Student E.", "ungraded: Student D."):
        assert words in result.out
    assert "check them: Student C." in result.out


def test_groups_in_french(run, folder):
    files = {
        "Binôme 1_7_assignsubmission_file_/tp.py": RIGHT,
        "Groupe par défaut_assignsubmission_file/tp.py": REVERSED,
    }
    write(folder, {"class.zip": zipped(files), "lab.toml": LAB, "f.csv": FRENCH.encode("cp1252")})
    result = run(f"{GRADE} --worksheet f.csv --lang fr")
    assert '"Binôme 1";"15,5";3;8;"4,5"' in (folder / "marks.csv").read_text("utf-8")
    assert [(row[0], row[2]) for row in rows_of(folder / "marks-worksheet.csv")[1:]] == [
        ("Participant1", "15.50"),
        ("Participant2", "15.50"),
        ("Participant3", "11.00"),
    ]
    with zipfile.ZipFile(folder / "marks-feedback.zip") as archive:
        assert archive.namelist() == ["Binôme 1_7_assignsubmission_file_/feedback.html"]
    assert "groupe\xa0: Groupe par défaut." in result.out


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Participant 1", "Participant 9", "another assignment"),
        ("Student A", "Someone Else", "another assignment"),
        ("Identifier", "Id", "no column “Identifier”"),
        (",-,kept", "", "row 5: it has 4 fields for 6 headings"),
        ("100.00", "Pass", "“Maximum grade” holds “Pass”"),
        (ENGLISH, "", "not a Moodle grading worksheet"),
    ],
)
def test_a_wrong_worksheet_is_refused_and_nothing_is_written(run, folder, old, new, cause):
    files = {"class.zip": zipped({"Student A_101_assignsubmission_file/a.py": RIGHT})}
    write(folder, files | {"lab.toml": LAB, "sheet.csv": ENGLISH.replace(old, new)})
    result = run(f"{GRADE} --worksheet sheet.csv")
    assert (result.status, result.out, cause in result.err) == (2, "", True)
    assert {path.name for path in folder.iterdir()} == {"class.zip", "lab.toml", "sheet.csv"}
