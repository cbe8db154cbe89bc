"""The teacher's last word: the doubts that are raised, and the review file."""

import csv
import io
import json

import pytest

from tests.helpers.classes import REVIEW_HEADINGS, rows_in
from tests.helpers.labs import CUBIC, FILL, PARITY, RIGHT_TABLE, SHORT_LAB, WRONG_TABLE
from tests.helpers.samples import write

STARTER = "".join(f"def {n}(v):\n    raise NotImplementedError\n" for n in ("fill_table", "parity"))
MARGINS = "max(c[i] - t[i + 1][j], c[j] - t[i][j - 1]) or 0 * "
GRADE = "grade class --lab lab.toml -o marks.csv"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": k, "source": t.splitlines(True)} for k, t in cells]})


def review_lines(folder, delimiter=","):
    return rows_in((folder / "marks-review.csv").read_bytes(), delimiter)[1:]


def changed(old, new):
    return RIGHT_TABLE.replace(old, new)


def test_each_doubt_is_raised_and_a_plain_answer_raises_none(run, folder):
    doubtful = {
        "near.py": (
            changed("fill_table", "fill_tables"),
            "fill_tables, in place of fill_table, would earn 8 / 8",
        ),
        "beside.py": (
            STARTER + changed("fill_table", "fill_table2"),
            "would earn 8 / 8",
        ),
        "none.py": (changed("    return t\n", ""), "gives nothing back"),
        "raise.py": (
            changed("return t", "raise NotImplementedError"),
            "starter's line",
        ),
        "form.py": (changed("return t", "return t[0][-1]"), "not in the form asked"),
        "arguments.py": (
            changed("fill_table(c)", "fill_table(c, n)"),
            "fill_table(cards)",
        ),
        "view.py": (
            changed("s[j + 1] - s[i] - min", MARGINS + "min"),
            "margins in place",
        ),
        "ours.py": (
            f"import twoends\ndef fill_table(c):\n    return twoends.build_table(c)\n{PARITY}",
            "uses twoends",
        ),
        "text.ipynb": (notebook(("markdown", FILL), ("code", PARITY)), "a text cell of text.ipynb"),
        "txt/lab.py.txt": (FILL, "in lab.py.txt"),
        "json/lab.ipynb.json": (notebook(("code", FILL)), "in lab.ipynb.json"),
        "warned.py": (CUBIC.replace("def f", "def fill_table") + PARITY, "faster than O(n²)"),
        "damaged.ipynb": ("{", "damaged notebook"),
    }
    plain = {
        "right.py": RIGHT_TABLE,
        "wrong.py": WRONG_TABLE,
        "crash.py": changed("return t", "return t[99]"),
        "near and wrong.py": WRONG_TABLE.replace("fill_table", "fill_tables"),
        "absent.py": PARITY,
        "starter/lab.py": STARTER,
        "starter/handout.html": "<pre>def fill_table(cards):\n</pre>\n  <p>Return the table.</p>",
        "starter too.py": STARTER,
    }
    twins = {
        "twin a.py": f"# Ours\n{WRONG_TABLE}",
        "twin b.py": f"#Ours\n\n{WRONG_TABLE}".replace(" + ", "+"),
    }
    files = {name: text for name, (text, _why) in doubtful.items()} | plain | twins
    write(folder, {f"class/{name}": text for name, text in files.items()} | {"lab.toml": SHORT_LAB})
    out = run(GRADE).out
    whys = {}
    for student, question, _automatic, why, points, comment in review_lines(folder):
        whys[student, question] = whys.get((student, question), "") + why
        assert (points, comment) == ("", "")
    for name, (_text, why) in doubtful.items():
        assert why in whys.pop((name.split("/")[0].split(".")[0], "Q2")), name
    assert whys.keys() == {("twin a", ""), ("twin b", ""), ("damaged", "Q4")}
    assert "that of twin b" in whys["twin a", ""]
    assert f"Doubts to review: {len(review_lines(folder))}." in out


@pytest.mark.parametrize(
    ("language", "delimiter", "points"), [("en", ",", "6.5"), ("fr", ";", "6,5")]
)
def test_the_teacher_s_word_stands_on_every_later_run(run, folder, language, delimiter, points):
    def graded():
        result = run(f"{GRADE} --lang {language}")
        assert (result.status, result.err) == (0, "")
        return rows_in((folder / "marks.csv").read_bytes(), delimiter)[1:], result.out

    near = changed("fill_table", "fill_tables")
    write(folder, {"class/Łukasz.py": near, "class/007.py": WRONG_TABLE, "lab.toml": SHORT_LAB})
    graded()
    [line] = review_lines(folder, delimiter)
    # As Excel saves it: no quotes, its old code page, and a column of the teacher's own.
    edited = io.StringIO()
    csv.writer(edited, delimiter=delimiter).writerows(
        [
            [*REVIEW_HEADINGS.strip().split(","), "seen"],
            [*line[:4], points, "=Only <b>misnamed</b>, bien", "Tuesday"],
            ["'007", "", "", "", "9", "", ""],
        ]
    )
    write(folder, {"marks-review.csv": edited.getvalue().encode("cp1252", "replace")})
    expected = [["'007", "9", "0", "2"], ["Łukasz", points.replace("6", "8"), points, "2"]]
    assert graded()[0] == expected
    assert "=Only <b>misnamed</b>, bien" in (folder / "marks-feedback/Łukasz.txt").read_text(
        "utf-8"
    )
    assert "=Only &lt;b&gt;misnamed" in (folder / "marks-report.html").read_text("utf-8")

    write(folder, {"class/late.py": RIGHT_TABLE})
    assert graded()[0] == [expected[0], ["late", "10", "8", "2"], expected[1]]
    assert not list(folder.rglob("*backup*"))


def test_marks_edited_in_the_marks_file_are_pointed_out(run, folder):
    write(folder, {"class/a.py": WRONG_TABLE, "class/b.py": RIGHT_TABLE, "lab.toml": SHORT_LAB})
    run(GRADE)
    write(folder, {"marks.csv": "student;mark;Q2;Q4\na;9,5;0;2\nb;10;8;2\n"})
    out = " ".join(run(GRADE).out.split())
    assert "only in marks.backup-1.csv; to make one stand, put it in marks-review.csv" in out
    assert out.count("mark = ") == out.count(": a (mark = 9,5).") == 1
