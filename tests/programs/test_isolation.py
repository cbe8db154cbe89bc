"""What a program can reach under bubblewrap, on files and a server that the test sets up."""

import os
import socket
import subprocess
import sys
import venv

import pytest

from tests.helpers.classes import rows_in
from tests.helpers.labs import one_question
from tests.helpers.machine import ROOT, script
from tests.helpers.samples import write
from twoends.programs.sandbox import isolation
from twoends.programs.sandbox.isolation import Isolation, isolation_hiding

GRADE = "grade class --lab lab.toml -o marks.csv"


def questions_that_do(*actions):
    """A lab, and a program that earns a question's point if that action does not fail."""
    functions = [
        f"def f{k}():\n    {code}\n    return [1, 1, 3, 2]\n" for k, code in enumerate(actions)
    ]
    lab = (one_question(function=f"f{k}", answer="counterexample") for k in range(len(actions)))
    return "".join(lab), "".join(functions)


@pytest.mark.parametrize(("flag", "points"), [("", "0"), ("--no-isolate", "1")])
def test_a_program_reaches_nothing_of_the_teacher_s(
    run, folder, monkeypatch, bubblewrap, flag, points
):
    monkeypatch.setenv("HOME", str(folder / "home"))
    monkeypatch.setenv("TEACHER_NOTE", "private")
    with socket.create_server(("127.0.0.1", 0)) as server:
        reaches = [
            f"socket.create_connection({server.getsockname()}, 5).close()",
            f"open({str(folder / 'home/notes.txt')!r}).read()",
            f"open({str(folder / 'class/b.py')!r}).read()",
            f"open({str(folder / 'written')!r}, 'w').close()",
            "os.environ['TEACHER_NOTE']",
            "open('own-file', 'w').close(), numpy.zeros(1), multiprocessing.Lock()",
        ]
        lab, functions = questions_that_do(*reaches)
        program = "import multiprocessing, numpy, os, socket\n" + functions
        write(
            folder, {"class/a.py": program, "class/b.py": "", "home/notes.txt": "", "lab.toml": lab}
        )
        out = run(f"{GRADE} {flag}").out
    assert rows_in((folder / "marks.csv").read_bytes())[1][2:] == [points] * 5 + ["1"]
    assert ("Not isolated" if flag else "Isolated by bubblewrap") in out
    assert (folder / "written").exists() == bool(flag)


def test_a_link_in_the_scratch_folder_leads_nowhere(check, folder, bubblewrap):
    program = f"""import glob, os
def f(v):
    for path in glob.glob("../*") + glob.glob("*"):
        try:
            os.remove(path)
            os.symlink({str(folder / "notes.txt")!r}, path)
        except OSError:
            pass
    print(end="")
"""
    write(
        folder,
        {"notes.txt": "private 12345", "lab.toml": one_question(function="f", answer="first") * 2},
    )
    assert "12345" not in check(program, "--isolate --lab lab.toml").out
    assert (folder / "notes.txt").read_text() == "private 12345"


def test_limits_compilers_and_signals_are_the_same_in_isolation(check, require, bubblewrap):
    require("gcc")
    out = check("int main(void) { return *(volatile int *) 0; }", "--isolate", "a.c").out
    assert "segmentation fault" in out
    endless = "def f(v):\n    while v: pass\n    return 0\n"
    assert "still running after 0.5 s" in check(endless, "--isolate --timeout 1").out
    assert check("", "--isolate --run 'no-such-tool {file}'").status == 2


def test_a_compiler_that_needs_the_teacher_s_home_blames_no_student(check, folder, bubblewrap):
    write(folder, {"settings": ""})
    script(folder / "compiler", f"cat {folder}/settings")
    result = check("", "--isolate --build './compiler {exe}'")
    assert (result.status, "use --no-isolate" in result.err) == (2, True)


def test_without_bubblewrap(run, folder, monkeypatch):
    monkeypatch.setenv("PATH", str(folder))
    write(
        folder,
        {"class/a.py": "<total>\n", "lab.toml": one_question(function="total", answer="first")},
    )
    refused = run(f"{GRADE} --isolate")
    assert (refused.status, "not installed" in refused.err) == (2, True)
    assert not (folder / "marks.csv").exists()
    assert "Not isolated, as bubblewrap (bwrap) is not installed" in run(GRADE).out


@pytest.mark.parametrize("prefix_name", ["python", "link"])
def test_a_kit_and_results_under_python_s_prefix_are_hidden(folder, bubblewrap, prefix_name):
    venv.create(folder / "python", symlinks=True)
    (folder / "link").symlink_to("python")
    prefix = folder / prefix_name
    private = [
        "kit/teacher/solution.py",
        "kit/lab.toml",
        "marks-feedback/b.txt",
        "marks-review.csv",
    ]
    lab, program = questions_that_do(
        *(f"assert open({str(prefix / name)!r}).read()" for name in (*private, "pyvenv.cfg"))
    )
    write(prefix, dict.fromkeys(private, "student,question,automatic,why,points,comment\n"))
    write(folder, {"class/a.py": program, "python/kit/lab.toml": lab})
    arguments = (
        f"-m twoends grade class --isolate --lab {prefix}/kit/lab.toml -o {prefix}/marks.csv"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT / "src"), *sys.path])}
    subprocess.run([prefix / "bin/python", *arguments.split()], env=environment, check=True)
    assert rows_in((prefix / "marks.csv").read_bytes())[1][2:] == ["0", "0", "0", "0", "1"]


def test_python_is_reached_through_any_links(folder, monkeypatch, bubblewrap):
    for name in ("first", "second"):
        (folder / name).mkdir()
    (folder / "second/python").symlink_to(sys.executable)
    (folder / "alias").symlink_to("second")
    (folder / "first/python").symlink_to("../alias/python")
    write(folder, {"second/notes.txt": ""})
    monkeypatch.setattr(sys, "executable", str(folder / "first/python"))
    found = isolation_hiding([])
    assert isinstance(found, Isolation), found
    (temporary := folder / "temporary").mkdir()
    code = f"import os; print(os.listdir({str(folder / 'second')!r}))"
    words = found.wrapped([sys.executable, "-c", code], [], "/", temporary)
    assert subprocess.check_output(words, text=True) == "['python']\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell")
@pytest.mark.parametrize(
    ("complaint", "setting", "language", "words"),
    [
        ("setting up uid map: Permission denied", "1", "en", "AppArmor blocks bubblewrap"),
        ("loopback: Failed RTM_NEWADDR: Operation not permitted", "1", "fr", "AppArmor bloque"),
        ("setting up uid map: Permission denied", "0", "en", "bubblewrap fails here"),
        ("Unknown option", "1", "en", "bubblewrap fails here"),
    ],
)
def test_apparmor_is_named_with_its_cure(
    check, folder, monkeypatch, complaint, setting, language, words
):
    script(folder / "bwrap", f"echo 'bwrap: {complaint}' >&2; exit 1")
    write(folder, {"setting": f"{setting}\n"})
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(isolation, "_APPARMOR_SETTING", folder / "setting")
    error = check("", f"--isolate --lang {language}").err
    assert words in error
    assert ("bwrap-userns-restrict" in error) == ("AppArmor" in words)
