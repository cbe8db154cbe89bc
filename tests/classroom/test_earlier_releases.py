"""What earlier releases stored opens whole. The files are as twoends 1.0.0 wrote them."""

import shutil

import pytest

from tests.helpers.classes import rows_of
from tests.helpers.courses import Moodle
from tests.helpers.labs import RIGHT_TABLE, WRONG_TABLE
from tests.helpers.machine import ROOT

MISNAMED = RIGHT_TABLE.replace("fill_table", "fill_tables")
WORK = {"Ann": WRONG_TABLE, "Łukasz": MISNAMED, "007": WRONG_TABLE, "Zoé": f"{MISNAMED}z = 1\n"}


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("fr", ";")])
def test_a_review_file_and_comments_from_before_the_gradebook(
    run, folder, ran, language, delimiter
):
    stored = ROOT / "tests/samples/stored" / language
    shutil.copytree(stored, folder, dirs_exist_ok=True)
    moodle = Moodle(run, folder, WORK)
    for _number, name, _status, grade, *_others, comment in rows_of(stored / "marks-worksheet.csv")[
        1:
    ]:
        moodle.grades[name], moodle.comments[name] = float(grade), comment
    assert moodle.grades == {"Ann": 2, "Łukasz": 2, "007": 9, "Zoé": 8.5}
    moodle.grades["Łukasz"] = 4

    assert moodle.grade(f"--lang {language}").status == 0
    marks = (folder / "marks.csv").read_text("utf-8-sig").replace('"', "").splitlines()
    earlier = (stored / "marks.csv").read_text("utf-8-sig").replace('"', "").splitlines()
    assert marks == [line.replace(f"Łukasz{delimiter}2", f"Łukasz{delimiter}4") for line in earlier]
    assert [row[1] for row in rows_of(folder / "marks-worksheet.csv")[1:]] == ["Łukasz"]
    assert moodle.review.read_bytes() == (stored / moodle.review.name).read_bytes()
    assert "=Only misnamed" in (folder / "marks-feedback/Zoé.txt").read_text("utf-8")
