"""Making a class, and reading what `grade` writes of it."""

import csv
import io
import zipfile

from twoends.classroom.groups import require_no_groups
from twoends.classroom.roster import students_in
from twoends.classroom.student import submission_of

REVIEW_HEADINGS = "student,question,automatic,why,points,comment\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def rows_in(data, delimiter=","):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def handed_in(path):
    with students_in(path, []) as students:
        require_no_groups(students)
        return {student.name: submission_of(student, False) for student in students}


def rows_of(path):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig"))))


def marks_in(folder):
    return {row[0]: row[1] for row in rows_in((folder / "marks.csv").read_bytes())[1:]}
