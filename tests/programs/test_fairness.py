"""No student gains by our own code, and no question of a lab harms the next."""

import io
import json
import os
import re
import sys
import zipfile

import pytest

from tests.helpers.classes import marks_in
from tests.helpers.labs import ONE_TOTAL, RIGHT_TOTAL, one_question
from tests.helpers.samples import write
from twoends.lesson.kit.checker_zip import checker_zip

GRADE = "grade class --lab lab.toml -o marks.csv"
BORROWS = "from twoends import solve\ndef best(v):\n    return solve(v).first\n"


@pytest.fixture
def answers(check, folder):
    """`answers(text, lab)` gives the record of each question, for a program with `files` beside."""

    def answers(text, lab=ONE_TOTAL, files=None, options="", file="work.py"):
        write(folder, {"lab.toml": lab, **(files or {})})
        return json.loads(check(text, f"--lab lab.toml --json {options}", file).out)["questions"]

    return answers


@pytest.mark.parametrize(
    "program",
    [
        BORROWS,
        "from twoends import *\ndef best(v):\n    return solve(v).first\n",
        "from twoends.solver.linear import solve as best\n",
        "def best(v):\n    import twoends.exercise as e\n    return e.table(v)[0][-1]\n",
        "import twoends\nK = twoends.solve([1]).first\n<total>\nbest = lambda v: K * total(v)\n",
        "import twoends\ndef best(v):\n    return twoends.check(len).counterexample.expected\n",
        "from helper import best\n",
        "from helper import ONE\n<total>\ndef best(v):\n    return ONE * total(v)\n",
        f"<total>\n{BORROWS.replace('return', 'return total(v) if min(v) >= 0 else')}",
    ],
)
def test_a_function_that_uses_twoends_gets_no_points(check, folder, program):
    write(folder, {"lab.toml": ONE_TOTAL, "helper.py": f"{BORROWS}ONE = best([1])\n"})
    out = check(program, "--lab lab.toml").out
    assert "0 / 1  Uses twoends" in out
    assert "It relies on twoends" in out


def test_the_use_of_twoends_is_shown_in_french(check, folder):
    write(folder, {"lab.toml": ONE_TOTAL})
    out = check(BORROWS, "--lab lab.toml --lang fr").out
    assert "sa réponse de twoends" in out
    assert "return solve(v).first" in out


@pytest.mark.parametrize(
    "lines",
    [
        "import twoends, twoends_checker.game\nfrom twoends import solve",
        "import twoends\ntwoends.check(best)",
        "from twoends import check\nreport = check(best)\nprint(report, report.verdict)",
        "import twoends\nassert best([1, 2]) == twoends.solve([1, 2]).first",
        "from twoends_checker import report\nprint(report(globals(), 'en'))",
    ],
)
@pytest.mark.parametrize("is_imported", [False, True])
@pytest.mark.sweep
def test_testing_one_s_work_with_twoends_is_harmless(answers, lines, is_imported):
    tested = f"{RIGHT_TOTAL}{lines}\n"
    program = "from helper import best\n" if is_imported else tested
    assert answers(program, files={"helper.py": tested})[0]["points"] == 1


@pytest.mark.parametrize("file", ["twoends.py", "twoends/__init__.py"])
def test_a_student_s_own_module_may_be_called_twoends(answers, file):
    assert answers("from twoends import best\n", files={file: RIGHT_TOTAL})[0]["points"] == 1


def test_in_a_check_of_one_s_own_twoends_can_be_used(check):
    assert check(BORROWS, "--answer first").status == 0


def test_in_a_class_it_cannot(run, folder, isolation):
    write(folder, {"class/a.py": BORROWS})
    run("grade class --answer first -o marks.csv")
    assert marks_in(folder) == {"a": "crash"}
    assert "relies on twoends" in (folder / "marks-feedback/a.txt").read_text("utf-8")


def test_a_checker_that_is_handed_in_answers_nothing(run, folder):
    checker = checker_zip(ONE_TOTAL)
    borrows = (
        "import sys\nsys.path.append('checker.pyz')\n"
        "from twoends_checker.solver.linear import solve\n"
        "def best(v):\n    return solve(v).first\n"
    )
    files = {"zipped/checker.pyz": checker, "zipped/a.py": borrows, "unpacked/a.py": borrows}
    files |= {
        "idle/twoends_checker/answers.py": RIGHT_TOTAL,
        "own/twoends/a.py": RIGHT_TOTAL,
        "own/b.txt": "",
    }
    write(folder / "class", files | {"idle/a.py": ""})
    zipfile.ZipFile(io.BytesIO(checker)).extractall(folder / "class/unpacked")
    write(folder, {"lab.toml": ONE_TOTAL})
    run(GRADE)
    assert marks_in(folder) == {"idle": "0", "own": "1", "unpacked": "0", "zipped": "0"}
    for name in ("unpacked", "zipped"):
        assert "relies on twoends" in (folder / f"marks-feedback/{name}.txt").read_text("utf-8")


TWO_QUESTIONS = "".join(one_question(function=name, answer="counterexample") for name in "fg")


@pytest.fixture(params=["--no-isolate", "--isolate"])
def either_way(request):
    if request.param == "--isolate":
        request.getfixturevalue("bubblewrap")
    return request.param


def one_after_another(first, second):
    return (
        "import itertools, math, os, random, signal, sys, tempfile\n"
        f"def f():\n    {first}\n    return [1, 1, 3, 2]\n"
        f"def g():\n    {second}\n    return [1, 1, 3, 2]\n"
    )


@pytest.mark.parametrize(
    ("harm", "need"),
    [
        ("math.inf = 0; random.choice = itertools.chain = None", "itertools.chain(); 1 / math.inf"),
        ("os.environ['DEBUG'] = '1'", "assert 'DEBUG' not in os.environ"),
        ("import pickle; pickle.load = None", "pass"),
        ("open('helper.py', 'w').write('ONE = 0')", "import helper; 1 / helper.ONE"),
        ("open('statistics.py', 'w').close()", "from statistics import mean"),
        ("tempfile.mkstemp()", "assert not os.listdir(tempfile.gettempdir())"),
        ("os.mkdir('kept'); os.mkdir('kept/in'); os.chmod('kept', 0)", "os.mkdir('kept')"),
    ],
)
def test_a_question_does_not_spoil_the_next(answers, either_way, harm, need):
    program, files = one_after_another(harm, need), {"helper.py": "ONE = 1"}
    records = answers(program, TWO_QUESTIONS, files, either_way)
    assert [each["verdict"] for each in records] == ["correct", "correct"]


@pytest.mark.parametrize("place", ["/tmp", "/dev/shm"])
def test_the_next_question_finds_a_new_tmp(answers, bubblewrap, place):
    made = f"os.mkdir('{place}/made')"
    records = answers(one_after_another(made, made), TWO_QUESTIONS, options="--isolate")
    assert [each["verdict"] for each in records] == ["correct", "correct"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_python_is_started_once_for_a_lab(answers, either_way):
    tell = "raise ValueError(os.getppid(), os.getpid())"
    records = answers(one_after_another(tell, tell), TWO_QUESTIONS, options=either_way)
    first, second = (re.search(r"\((\d+), (\d+)\)$", each["error"]) for each in records)
    assert first[1] == second[1]
    assert first[2] != second[2]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("os._exit(7)", "status 7"),
        ("os._exit(0)", "status 0"),
        ("os.kill(os.getpid(), signal.SIGSEGV)", "segmentation fault"),
        ("os.kill(os.getpid(), signal.SIGKILL)", "SIGKILL"),
    ],
)
@pytest.mark.sweep
def test_how_a_question_s_process_ends_is_told(check, folder, either_way, ending, words):
    write(folder, {"lab.toml": TWO_QUESTIONS})
    out = check(one_after_another(ending, "pass"), f"--lab lab.toml {either_way}").out
    assert "Mark: 1 / 2" in out
    assert words in out


def test_a_question_does_not_spoil_node_s_modules(answers, require):
    require("node")
    program = """function f() { require('fs').existsSync = null; return [1, 1, 3, 2]; }
function g() { require('fs').existsSync('.'); return [1, 1, 3, 2]; }
"""
    assert [each["points"] for each in answers(program, TWO_QUESTIONS, file="a.js")] == [1, 1]


@pytest.mark.parametrize(("action", "builds"), [(":", 1), ("touch left", 2)])
def test_a_build_serves_every_question_unless_the_folder_was_changed(
    answers, folder, require, action, builds
):
    require("sh")
    lab = one_question(answer="first") * 2
    options = f"--build 'sh -c \"cp a.sh built; echo >> {folder}/builds\"' --run 'sh built'"
    options += " --no-isolate"
    records = answers(f"{action}; echo ran >&2; exit 1", lab, options=options, file="a.sh")
    assert [each["error"] for each in records] == ["ran", "ran"]
    assert (folder / "builds").read_text() == "\n" * builds


@pytest.mark.sweep
def test_a_python_that_is_slow_to_start_costs_the_student_no_time(answers, folder, monkeypatch):
    slow_start = "import sys, time\nif 'serve(' in sys.orig_argv[-1]:\n    time.sleep(4)\n"
    write(folder, {"slow/sitecustomize.py": slow_start})
    monkeypatch.setenv("PYTHONPATH", str(folder / "slow"), prepend=os.pathsep)
    (record,) = answers(RIGHT_TOTAL, options="--no-isolate --timeout 3")
    assert record["verdict"] == "correct", record
