"""What -o may name, whatever the command."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from twoends import TwoEndsError
from twoends.cli.files import write_file
from twoends.writing.files import replace_files

TWOENDS = [sys.executable, "-m", "twoends"]
GRADE = "grade class --answer first"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and POSIX locales")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("row.md").write_text("1 2 3")
    Path("class").mkdir()
    Path("class/Élodie.py").write_text("def é(v):\n    return sum(v)\n", "utf-8")


def files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture
def refusal(run):
    """The one line of a command that must fail, and change nothing."""

    def refusal(command):
        before, (status, out, err) = files(), run(command)
        assert (status, out, err.count("\n"), files()) == (2, "", 1, before), err
        return err

    return refusal


@posix_only
@pytest.mark.parametrize("command", ["page", "explain"])
@pytest.mark.parametrize("name", ["row.md", "class/../row.md", "soft.md", "hard.md"])
def test_the_input_is_not_replaced(refusal, command, name):
    os.symlink("row.md", "soft.md")
    os.link("row.md", "hard.md")
    assert "input" in refusal(f"{command} -f row.md -o {name}")
    assert "input" in refusal(f"{command} -f {name} -o row.md")


def test_nor_is_the_file_on_standard_input():
    with open("row.md") as row:
        done = subprocess.run([*TWOENDS, "page", "-f", "-", "-o", "row.md"], stdin=row)
    assert (done.returncode, Path("row.md").read_text()) == (2, "1 2 3")


def test_nor_is_the_worksheet(run, refusal):
    run("lab -o lab")
    Path("marks.csv").write_text("Identifier,Full name,Grade\n")
    assert "input" in refusal("grade class --lab lab/lab.toml --worksheet marks.csv -o marks.csv")


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("page -o a.html", "a.html"),
        ("explain -o a.md", "a.md"),
        ("sheet --seed 1 --mixed -o a.xml", "a.xml"),
        ("sheet --seed 1 --mixed -o a.md", "a-key.md"),
        ("lab -o .", ".twoends-written"),
        (f"{GRADE} -o a.csv", "a.csv"),
    ],
)
def test_a_read_only_file_is_refused(refusal, command, name):
    Path(name).write_text("mine")
    Path(name).chmod(0o444)
    assert f"{name}: it is read-only" in refusal(command)


@pytest.mark.parametrize("name", ["exam.pdf", "exam.md", "bank.xml"])
def test_an_earlier_exam_is_kept_with_its_key(run, name):
    def exam():
        return {path.name: path.read_bytes() for path in Path().glob(f"{name[:4]}*")}

    run(f"sheet --seed 1 -o {name}")
    first = exam()
    run(f"sheet --seed 1 -o {name}")
    assert exam() == first
    assert f"kept as {name.replace('.', '.backup-1.')}" in run(f"sheet -o {name}").err
    assert {each: exam()[each.replace(".", ".backup-1.")] for each in first} == first
    assert len(exam()) == 2 * len(first)


def test_a_full_disk_leaves_no_part_of_a_backup(refusal, monkeypatch):
    def fill_the_disk(source, target):
        Path(target).touch()
        raise OSError(errno.ENOSPC, "")

    Path("exam-key.md").write_text("mine")
    monkeypatch.setattr("shutil.copy2", fill_the_disk)
    assert "the disk is full" in refusal("sheet --seed 1 --mixed -o exam.md")


@pytest.mark.parametrize(
    ("command", "text"), [("page", "</html>"), ("explain", "≥"), ("sheet --seed 1", "--seed 1")]
)
def test_a_dash_is_standard_output(run, command, text):
    before, (status, out, _) = files(), run(f"{command} -o -")
    assert (status, text in out, files()) == (0, True, before)


@pytest.mark.parametrize("command", ["lab", "testdata --answer first", GRADE])
def test_several_files_cannot_go_to_standard_output(refusal, command):
    assert "several files" in refusal(f"{command} -o -")


def test_a_file_can_still_be_called_dash(run):
    assert run("page -o ./-") == (0, "", "")
    assert Path("-").is_file()


def test_bytes_are_written_as_they_are(capsysbinary):
    for name in ("-", "a.pdf"):
        write_file(Path(name), b"\xff\n")
    assert capsysbinary.readouterr().out == Path("a.pdf").read_bytes() == b"\xff\n"


@pytest.mark.parametrize(
    "command",
    ["page -o new/", "page -o new/.", "explain -o a.md/", "sheet -o a.md/", f"{GRADE} -o a.csv/"],
)
def test_a_folder_s_name_makes_no_file(refusal, command):
    assert "is a folder's" in refusal(command)


def test_a_failed_write_leaves_the_old_files_whole():
    before = files()
    with pytest.raises(TwoEndsError, match=r"cannot write .*key.html: no such file"):
        replace_files({Path("row.md"): "new", Path("nowhere/key.html"): "new"})
    assert files() == before


@posix_only
@pytest.mark.parametrize(
    "command",
    [
        "solve -f loop.md",
        "page -o loop.md",
        "explain -o loop.md/a.md",
        "sheet --seed 1 --mixed -o loop.md",
        "lab -o loop.md",
        "lab --lab loop.md",
        "testdata --answer first -o loop.md",
        "check loop.md",
        f"{GRADE} -o loop.csv",
        "grade loop.md --lab lab/lab.toml -o a.csv",
        "grade class --lab lab/lab.toml --worksheet loop.csv -o a.csv",
    ],
)
@pytest.mark.sweep
def test_a_loop_of_links_is_named(run, refusal, command):
    run("lab -o lab")
    for name in ("loop.md", "loop.csv"):
        os.symlink(name, name)
    assert "in a loop" in refusal(command)


@posix_only
def test_accents_under_the_c_locale():
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    def output(command):
        return subprocess.run([*TWOENDS, *command.split()], env=ascii_only, capture_output=True)

    assert b"4-(-2)" in output("solve 4 −2").stdout
    assert b'"wrong"' in output("check class/Élodie.py:é --answer first --json").stdout
    assert output(f"{GRADE} -o été.csv").returncode == 0
    assert Path("été-feedback/Élodie.txt").exists()


def test_a_name_that_an_old_locale_cannot_spell(run, monkeypatch):
    Path("class/Élodie.py").rename("class/Łé.py")
    monkeypatch.setattr(sys, "getfilesystemencoding", lambda: "iso8859-1")
    run(f"{GRADE} -o a.csv")
    assert Path("a-feedback/_é.txt").exists()
