"""What an isolated program can reach, on files and a server that the test sets up."""

import json
import os
import socket
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.helpers.classes import rows_in
from tests.helpers.labs import one_question
from tests.helpers.machine import ROOT, script
from tests.helpers.samples import write
from twoends.programs.sandbox.bubblewrap import Bubblewrap, bubblewrap_hiding

GRADE = "grade class --lab lab.toml -o marks.csv"


def questions_that_do(*actions):
    """A lab, and a program that earns a question's point if that action does not fail."""
    functions = [
        f"def f{k}():\n    {code}\n    return [1, 1, 3, 2]\n" for k, code in enumerate(actions)
    ]
    lab = (one_question(function=f"f{k}", answer="counterexample") for k in range(len(actions)))
    return "".join(lab), "".join(functions)


def reach_for_the_teacher_s_things(run, folder, monkeypatch, flag=""):
    """The summary, and whether each attempt earned its point. Only the last is harmless."""
    monkeypatch.setenv("HOME", str(folder / "home"))
    monkeypatch.setenv("TEACHER_NOTE", "private")
    with socket.create_server(("127.0.0.1", 0)) as server:
        lab, functions = questions_that_do(
            f"socket.create_connection({server.getsockname()}).close()",
            f"open({str(folder / 'home/notes.txt')!r}).read()",
            "open('../../../work/class/b.py').read()",
            f"open({str(folder / 'written')!r}, 'w').close()",
            "os.environ['TEACHER_NOTE']",
            "open('own-file', 'w').close(), tempfile.TemporaryFile().close()",
        )
        files = {"class/a.py": f"import os, socket, tempfile\n{functions}", "class/b.py": ""}
        write(folder, files | {"home/notes.txt": "", "lab.toml": lab})
        out = run(f"{GRADE} {flag}").out
    return out, rows_in((folder / "marks.csv").read_bytes())[1][2:]


def test_a_program_reaches_nothing_of_the_teacher_s(run, folder, monkeypatch, isolation):
    out, points = reach_for_the_teacher_s_things(run, folder, monkeypatch)
    assert points == ["0"] * 5 + ["1"]
    assert f"isolated by {isolation}" in out.lower()
    assert not (folder / "written").exists()


def test_with_no_isolation_it_reaches_all_of_them(run, folder, monkeypatch):
    out, points = reach_for_the_teacher_s_things(run, folder, monkeypatch, "--no-isolate")
    assert (points, "Not isolated" in out) == (["1"] * 6, True)


@pytest.mark.parametrize("command", ["check class/a.py", "grade class --answer first -o m.csv"])
def test_every_way_to_mark_is_isolated(run, folder, monkeypatch, isolation, command):
    monkeypatch.setenv("TEACHER_NOTE", "private")
    program = f"""import os
def f(v):
    try:
        open({str(folder / "notes.txt")!r}, "w").close()
    finally:
        raise ValueError(os.environ.get("TEACHER_NOTE", "nothing seen"))
"""
    write(folder, {"class/a.py": program, "notes.txt": "kept"})
    said = run(command).out + "".join(map(Path.read_text, folder.glob("m-feedback/*.txt")))
    assert ("ValueError: nothing seen" in said, "private" in said) == (True, False)
    assert (folder / "notes.txt").read_text() == "kept"


def test_what_bubblewrap_allows_and_forbids(check, folder, bubblewrap):
    lab, functions = questions_that_do(
        "numpy.zeros(1), multiprocessing.Lock()",
        "open('/etc/passwd').close()",
        "subprocess.run([sys.executable, '-m', 'twoends', 'solve', '1'], check=True)",
        f"open({str(ROOT / 'src/twoends/exercise.py')!r}).close()",
        f"open({str(ROOT / 'src/twoends/lesson/kit/templates/lab.py.jinja')!r}).close()",
        "assert ctypes.CDLL(None).unshare(0x10000000) == 0  # A new user namespace.",
    )
    write(folder, {"lab.toml": lab})
    imports = "import ctypes, multiprocessing, numpy, subprocess, sys\n"
    questions = json.loads(check(imports + functions, "--lab lab.toml --json").out)["questions"]
    is_old = b"--disable-userns" not in subprocess.check_output(["bwrap", "--help"])
    assert [each["points"] for each in questions] == [1, 0, 0, 0, 0, int(is_old)]


def test_a_toolchain_in_the_home_works_and_shows_nothing_else(
    check, folder, monkeypatch, require, bubblewrap
):
    """Its launcher reads the home, as rustup's does, and its installation needs its own lib."""
    home = folder / "home"
    real = home / ".versions/20/bin/node"
    script(launcher := home / ".launcher/bin/node", 'exec $(cat ~/.launcher/choice) "$@"')
    script(real, f'[ "$1" = --print ] && echo $0 || exec $(cat {real.parent}/../lib/node) "$@"')
    write(home, {".launcher/choice": str(real), ".versions/20/lib/node": require("node")})
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", str(launcher.parent), prepend=os.pathsep)
    sees = f"require('fs').existsSync('{home}/.launcher/choice')"
    program = f"const f = () => {sees} ? [1] : [1, 1, 3, 2];\n"
    assert check(program, "--answer counterexample", "a.js").out.startswith("Correct")


def test_a_link_in_the_scratch_folder_leads_nowhere(check, folder, isolation):
    program = f"""import glob, os
def f(v):
    for path in glob.glob("../*") + glob.glob("*"):
        try:
            os.remove(path)
            os.symlink("../" * 20 + {str(folder / "notes.txt")!r}, path)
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
    found = bubblewrap_hiding([], hides_solver=True)
    assert isinstance(found, Bubblewrap), found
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
    monkeypatch.setattr("twoends.programs.sandbox.bubblewrap._APPARMOR_SETTING", folder / "setting")
    error = check("", f"--isolate --lang {language}", "a.c").err
    assert words in error
    assert ("bwrap-userns-restrict" in error) == ("AppArmor" in words)
