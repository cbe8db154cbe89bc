"""Finding the students, and keeping each one's trouble to themselves."""

import tracemalloc
import zipfile

import pytest

from tests.helpers.classes import handed_in, rows_in, zipped
from tests.helpers.samples import source, write
from twoends import TwoEndsError

RIGHT, GREEDY = source("<total>\n"), source("<greedy>\n")
GRADE = "--answer first -o marks.csv"
MOODLE = {f"Student {name}_{ord(name)}_assignsubmission_file/a.py": RIGHT for name in "AB"}
PLAIN = {"student-a.py": RIGHT, "student-b.py": GREEDY}


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


@pytest.mark.parametrize(
    "files",
    [
        {"class.zip": zipped(MOODLE)},
        {"sent/again.zip": zipped({"class.zip": zipped(under("export", MOODLE))})},
        {f"group {number}/{name}": RIGHT for number, name in enumerate(MOODLE)},
    ],
)
def test_moodle_s_names_are_found_at_any_depth(tmp_path, files):
    write(tmp_path, {"outer.zip": zipped(files), **under("outer", files)})
    for given in ("outer.zip", "outer"):
        work = handed_in(tmp_path / given)
        assert {name: each.programs for name, each in work.items()} == {
            "Student A": ("a.py",),
            "Student B": ("a.py",),
        }


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"work.zip": zipped(PLAIN)}, "work/student-a"),
        ({"work.zip": zipped(under("export", PLAIN))}, "work/student-a"),
        (under("TD 1", PLAIN) | under("TD 2", {"c.py": "", "d.c": ""}), "TD 1/student-a"),
        ({f"{name}/x.py": "" for name in ("red/a", "red/b", "blue/c", "blue/d")}, "blue/c"),
        ({f"{name}.py": RIGHT for name in ("x/a", "x/b", "y/d", "y/e")}, "x/a"),
        ({"a/x.py": RIGHT, "a/y.py": GREEDY, "b/z.py": RIGHT, "b/t.py": GREEDY}, "a/x"),
    ],
)
def test_groups_are_not_taken_for_students(tmp_path, files, place):
    write(tmp_path, {"outer.zip": zipped(files), **under("outer", files)})
    for given in ("outer.zip", "outer"):
        with pytest.raises(TwoEndsError, match=f"seem to be inside .*, as in {place}:"):
            handed_in(tmp_path / given)


@pytest.mark.parametrize(
    "files",
    [
        {f"{name}/q{k}.py": "" for name in "ab" for k in (1, 2, 3)},
        {f"{name}/{name}_q{k}/main.py": "" for name in ("xx", "yy") for k in (1, 2)},
        {"a/main.py": "import tools\nfrom table import *", "a/tools.py": "", "a/table.py": ""},
        {"a/work/x.py": "", "a/work/y.py": "", "a/work/z.py": ""},
    ],
)
def test_students_with_several_files_are_not_taken_for_groups(tmp_path, files):
    write(tmp_path, files)
    assert set(handed_in(tmp_path)) == {name.partition("/")[0] for name in files}


@pytest.mark.parametrize("method", ["STORED", "DEFLATED", "BZIP2", "LZMA", "ZSTANDARD"])
def test_a_zip_of_any_compression_is_read_or_is_one_student_s_problem(tmp_path, method):
    # Where Python lacks Zstandard, the damaged zip stands for one that it cannot unpack.
    whole = zipped({"a.py": RIGHT}, getattr(zipfile, f"ZIP_{method}", zipfile.ZIP_DEFLATED))
    write(tmp_path, {"whole.zip": whole, "damaged.zip": whole[:45] + b"\xff" * 20 + whole[65:]})
    work = handed_in(tmp_path)
    assert work["whole"].files == {"whole/a.py": RIGHT.encode()}
    assert "damaged" in str(work["damaged"].problem)


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_DEFLATED])
def test_a_member_that_understates_its_size_is_not_unpacked(tmp_path, method):
    with zipfile.ZipFile(tmp_path / "student-a.zip", "w", method) as archive:
        archive.writestr("a.py", bytes(60_000_000))
        archive.filelist[0].file_size = 100
    tracemalloc.start()
    problem = handed_in(tmp_path)["student-a"].problem
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "damaged" in str(problem)
    assert peak < 20_000_000


def test_no_student_stops_the_class(run, folder):
    deletes = "import os, shutil\ndef best(v):\n    shutil.rmtree({})\n    return 0\n"
    files = {
        "a.py": deletes.format("os.getcwd()"),
        "b.py": deletes.format("os.path.dirname(os.getcwd())"),
        "c.py": f"<total>\ndef best(v):\n    return total(v){' + 0' * 900}\n",
        "d.py": f"def best(v):\n    return 0{' + 0' * 100_000}\n",
        "e.zip": zipped({"tp.py": RIGHT, "tp.py/x": ""}),
        "f.py": b"def best(v):\n    return \0\n",
    }
    write(folder, files)
    assert run(f"grade . {GRADE} --no-isolate").status == 0
    verdicts = [row[1] for row in rows_in((folder / "marks.csv").read_bytes())[1:]]
    assert verdicts == ["crash", "crash", "correct", "build-error", "correct", "build-error"]
    for name in "ab":
        assert "deleted the folder" in (folder / f"marks-feedback/{name}.txt").read_text("utf-8")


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
            ["a_a_11_9001_lab.py", "bb_12_text.html", "cc_LATE_13_link.html"],
            {"a_a": ["lab.py"], "bb": ["onlinetext.py"], "cc": ["link.html"]},
        ),
        (
            ["anon_a1B2c_9001_lab.py", "anon_a1B2c_9002_b.py", "LATE_anon_12345_9003_lab.py"],
            {"anon_a1B2c": ["b.py", "lab.py"], "anon_12345": ["lab.py"]},
        ),
        (
            [f"TP_{who}_{WHEN}_lab.py".replace("attempt", "Tentative") for who in "ab"],
            {"a": ["lab.py"], "b": ["lab.py"]},
        ),
        (
            ["tp_1_2026_aa.py", "tp_1_2026_bb.py"],
            {"tp_1_2026_aa": ["tp_1_2026_aa.py"], "tp_1_2026_bb": ["tp_1_2026_bb.py"]},
        ),
    ],
    ids=["Canvas", "Blackboard", "pages", "anonymous", "in French", "neither"],
)
def test_a_platform_s_download_is_read_by_student(tmp_path, names, students):
    write(tmp_path, {"class.zip": zipped(dict.fromkeys(names, RIGHT))})
    work = handed_in(tmp_path / "class.zip")
    assert {name: sorted(each.files) for name, each in work.items()} == students
