import io
import shlex
import unicodedata
import zipfile

import pytest

from tests.helpers.classes import handed_in, rows_in, zipped
from tests.helpers.samples import source, write
from twoends.classroom.marks import Marked, marks_csv
from twoends.marking.finding import Finding
from twoends.marking.rows import Domain

RIGHT, GREEDY = source("<total>\n"), source("<greedy>\n")
GRADE = "--answer first -o marks.csv"
HEADER = (
    "student verdict mistake counterexample "
    "small greedy parity opponent ties odd negative large random long"
)


def oversized():
    """A zip that declares 600 MB."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("student-a.py", "")
        archive.filelist[0].file_size = 600_000_000
    return data.getvalue()


def test_a_folder_is_marked_the_same_each_time(run, folder):
    files = {
        "student-a.py": RIGHT,
        "student-b/notes.txt": "",
        "student-b/code/jeu.py": GREEDY,
        "student-c.py": "def f(v):\n    return v[99]\n",
        "student-d.pdf": "%PDF",
        ".DS_Store": "",
    }
    write(folder, files)
    (folder / "student-e").mkdir()

    def results():
        paths = [folder / "marks.csv", *sorted(folder.glob("marks-feedback/*"))]
        return {path.name: path.read_bytes() for path in paths}

    result = run(f"grade . {GRADE} --positive")
    assert (result.status, result.err) == (0, "")
    assert "Wrong, both-greedy: 1 of 5\n  student-b\n" in result.out
    first = results()
    header, a, b, c, d, e = rows_in(first["marks.csv"])
    assert header == HEADER.split()
    assert a == ["student-a", "correct", "", "", *["pass"] * 6, "", *["pass"] * 3]
    assert b[:3] == ["student-b", "wrong", "both-greedy"]
    assert b[header.index("greedy")] == "fail"
    assert c[:4] == ["student-c", "crash", "", "[1]"]
    assert (d[1], e[1]) == ("unreadable", "unreadable")
    assert b"IndexError" in first["student-c.txt"]
    assert b"student-d.pdf" in first["student-d.txt"]
    assert run(f"grade . {GRADE} --positive") == result
    assert results() == first


@pytest.mark.sweep
def test_a_moodle_zip_in_french_with_mixed_languages(run, folder, require):
    require("gcc")
    in_c = '#define NUMBER int\n<c-total>\nint main(void) { printf("%d", total(read_cards())); }\n'
    files = {
        "Élève Un_11_assignsubmission_file_/jeu.py": RIGHT,
        "Élève Un_12_assignsubmission_file/rendu.zip": zipped({"tp/-o é.c": source(in_c)}),
        "=1+1_13_assignsubmission_file_/../../../jeu.py": GREEDY,
        "Zéro\x1b[2J_14_assignsubmission_file_/jeu.sh": "read n; read first rest; echo $first",
    }
    write(folder, {"class.zip": zipped(files)})
    result = run(f"grade class.zip {GRADE} --lang fr --run {shlex.quote('sh {file}')}")
    assert (result.status, result.err) == (0, "")
    assert "\x1b" not in result.out
    assert [row[:2] for row in rows_in((folder / "marks.csv").read_bytes(), ";")] == [
        ["student", "verdict"],
        ["'=1+1", "wrong"],
        ["Élève Un (11)", "correct"],
        ["Élève Un (12)", "correct"],
        ["Zéro\\x1b[2J", "wrong"],
    ]
    assert {path.name for path in folder.iterdir()} == {"class.zip", "marks.csv", "marks-feedback"}
    assert "Correct" in (folder / "marks-feedback/Élève Un (11).txt").read_text("utf-8")


@pytest.mark.parametrize(("encoding", "form"), [("cp437", "NFC"), ("utf-8", "NFD")])
def test_names_in_a_zip_that_does_not_state_its_encoding(tmp_path, encoding, form):
    name = unicodedata.normalize(form, "Élève Un").encode(encoding)
    stand_in = "x" * len(name)
    data = zipped({f"{stand_in}_1_assignsubmission_file_/a.py": RIGHT})
    write(tmp_path, {"class.zip": data.replace(stand_in.encode(), name)})
    assert list(handed_in(tmp_path / "class.zip")) == ["Élève Un"]


def test_the_shapes_that_a_zip_takes(tmp_path):
    files = {
        "class/student-a_1_assignsubmission_file_main.py": RIGHT,
        "class/student-a_1_assignsubmission_file_tools.py": "",
        "class/student-a_1_assignsubmission_onlinetext_onlinetext.html": "",
        "class\\student-b_2_assignsubmission_file_\\a.py": RIGHT,
        "class/. student-c_3_assignsubmission_file_/": "",
        "class/student-d_4_assignsubmission_file_/a.zip": "PK cut short",
        "class/student-e_5_assignsubmission_file_/a.zip": oversized(),
        "__MACOSX/class/._student-a_1_assignsubmission_file_main.py": "\0",
    }
    write(tmp_path, {"class.zip": zipped(files)})
    work = handed_in(tmp_path / "class.zip")
    assert {name: each.programs for name, each in work.items()} == {
        ". student-c": (),
        "student-a": ("main.py", "tools.py"),
        "student-b": ("a.py",),
        "student-d": (),
        "student-e": (),
    }
    assert "damaged" in str(work["student-d"].problem)
    assert "500 MB" in str(work["student-e"].problem)


def test_two_files_of_one_name_are_two_students(tmp_path):
    write(tmp_path, {"a.py": "", "a.c": "", "b.py": ""})
    assert list(handed_in(tmp_path)) == ["a (a.c)", "a (a.py)", "b"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ["=A1", "+1", "-x", "@x", " =A1", "＝A1", "007", "1-2"]),
        *((name, name) for name in ["21901234", 'a;"b",=c', "E2"]),
        ("\t=A1\r\n", "\\t=A1\\r\\n"),
    ],
)
def test_a_name_stays_text(name, cell):
    assert rows_in(marks_csv([Marked(name, Finding("crash"))], Domain()))[1][0] == cell


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("absent -o marks.csv", "no such file"),
        ("empty -o marks.csv", "no submission"),
        ("class/student-a.py -o marks.csv", "neither a folder nor"),
        ("huge.zip -o marks.csv", "over 500 MB"),
        ("huge.zip -o huge.zip", ".csv file"),
        ("class -o absent/marks.csv", "not a folder"),
        ("class -o notes.csv", "in the way"),
        (f"class -o {'x' * 250}.csv", "cannot write"),
        ("class -o marks.csv --run ./a.out", "{file}"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(run, folder, arguments, cause):
    files = {
        "class/student-a.py": RIGHT,
        "empty/.hidden": "",
        "huge.zip": oversized(),
        "notes-feedback": "the teacher's own notes",
    }
    write(folder, files)
    before = {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
    result = run(f"grade {arguments} --answer first")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
    assert result.err.count("\n") == 1
    assert {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")} == before


def test_what_the_teacher_edited_is_backed_up_and_nothing_else(run, folder):
    write(folder, {"student-a.py": GREEDY, "student-b.py": RIGHT, "marks.csv": "not ours"})

    def backups_after_a_run():
        result = run(f"grade . {GRADE} --even --positive")
        assert (result.status, len(rows_in((folder / "marks.csv").read_bytes()))) == (0, 3)
        return {
            path.name: path.read_text("utf-8") for path in folder.rglob("*.backup*")
        }, result.err

    backups, said = backups_after_a_run()
    assert backups == {"marks.backup-1.csv": "not ours"}
    assert "kept as marks.backup-1.csv" in said
    write(folder, {"student-a.py": RIGHT})
    assert backups_after_a_run() == (backups, "")
    edited = (folder / "marks-feedback/student-b.txt").read_text("utf-8") + "Well done"
    write(folder, {"marks.csv": "edited", "marks-feedback/student-b.txt": edited})
    backups |= {"marks.backup-2.csv": "edited", "student-b.backup-1.txt": edited}
    assert backups_after_a_run()[0] == backups
    assert (folder / "marks-backups/student-b.backup-1.txt").exists()
    assert backups_after_a_run() == (backups, "")


def test_the_output_is_tried_before_any_program_runs(run, folder):
    write(folder, {"class/a.py": f"def f(v):\n    return open({str(folder / 'ran')!r}, 'w')\n"})
    (folder / "marks.csv").symlink_to(folder / "absent" / "marks.csv")
    result = run(f"grade class {GRADE} --no-isolate")
    assert (result.status, "cannot write marks.csv" in result.err) == (2, True)
    assert not (folder / "ran").exists()


def test_the_right_file_of_several_is_judged(run, folder):
    broken = "def best(v)\n"
    files = {
        "a/tp.py": broken,
        "a/glouton.py": GREEDY,
        "b/draft.py": broken,
        "b/final.py": RIGHT,
        "c/brute.py": RIGHT,
        "c/jeu.py": "def gain(v):\n    return sum(sorted(v)[::-2])\n",
        "d/q1.py": source("<greedy>\n<read>\nprint(glouton(cards))\n"),
        "d/q2.py": RIGHT,
    }
    write(folder, {name.replace("/", "/work/"): text for name, text in files.items()})
    assert run(f"grade . {GRADE}").status == 0
    verdicts = [row[1] for row in rows_in((folder / "marks.csv").read_bytes())[1:]]
    assert verdicts == ["build-error", "correct", "unreadable", "correct"]
    feedback = (folder / "marks-feedback" / "b.txt").read_text("utf-8")
    assert "Left out for a build error: work/draft.py." in feedback
