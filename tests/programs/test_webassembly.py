"""Marking on a machine that has no bubblewrap."""

import json
import os
import subprocess
import sys

import pytest

from tests.helpers.classes import marks_in
from tests.helpers.labs import LAB, ONE_TOTAL, RIGHT, RIGHT_TOTAL, notebook, one_question
from tests.helpers.machine import wait_until
from tests.helpers.samples import record_of, samples, shapes, write
from twoends.programs.sandbox import webassembly as package
from twoends.programs.sandbox.webassembly import building

pytestmark = [pytest.mark.sweep, pytest.mark.usefixtures("webassembly")]


def right_after(statement):
    return f"<total>\ndef best(v):\n    {statement}\n    return total(v)\n"


def test_a_lab_is_marked_in_a_notebook_with_its_errors_in_place(check, folder):
    write(folder, {"lab.toml": LAB})
    out = check(
        notebook(RIGHT, "def glouton(v):\n    return v[99]"), "--lab lab.toml", "a.ipynb"
    ).out
    assert out.startswith("Mark: 12.5 / 15.5")
    assert "Code cell 2, line 2\n        return v[99]\n    IndexError" in out


def test_the_standard_library_is_there_and_a_student_s_own_module_comes_first(check, folder):
    imports = "import code, collections.abc, dataclasses, json.tool, sys, unittest.mock"
    write(folder, {"code.py": "IS_MINE = True"})
    uses = f"{imports}; assert code.IS_MINE and sys.maxsize > 10**18"
    assert check(right_after(uses)).status == 0


@pytest.mark.parametrize(
    ("statement", "lack"),
    [
        ("import numpy", "numpy"),
        ("try: import numpy\n    except ImportError: return 0", "numpy"),
        ("import threading; threading.Thread(target=print).start()", "threads"),
        ("import subprocess; subprocess.run(['true'])", "other processes"),
        ("from os import system", "os.system"),
        ("import os; os.getppid()", "os.getppid"),
        ("lru_cache(maxsize=10**10)(len)", "sizes of 64 bits"),
    ],
)
def test_work_that_needs_more_gets_no_verdict(check, statement, lack):
    status, out, err = check(right_after(statement), "--answer first")
    assert (status, out) == (2, "")
    assert f"it needs {lack}," in err
    assert "--no-isolate" in err


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        ("import absent", "crash"),
        ("import os; os.absent", "crash"),
        ("import pathlib, subprocess; v = v[::2]", "wrong"),
        ("try: import numpy\n    except ImportError: pass", "correct"),
    ],
)
def test_what_would_happen_anywhere_gets_its_verdict(run, folder, statement, verdict):
    write(folder, {"work.py": right_after(statement)})
    assert record_of(run("check work.py:best --json"))["verdict"] == verdict


def test_such_a_student_stops_a_lone_question_and_is_held_in_a_lab(run, folder):
    write(folder, {"class/a.py": RIGHT_TOTAL, "class/b.py": right_after("import numpy")})
    result = run("grade class --answer first -o marks.csv")
    assert (result.status, result.err.startswith("Error: b: ")) == (2, True)
    assert list(folder.glob("marks*")) == []
    write(folder, {"lab.toml": ONE_TOTAL, "class/c.c": "int best(int *v, int n) { return 0; }"})
    assert "it needs numpy" in " ".join(run("grade class --lab lab.toml -o marks.csv").out.split())
    assert marks_in(folder) == {"a": "1", "b": "", "c": ""}


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("check class/b.c", "class/b.c cannot be run"),
        ("check class/a.py --run 'python {file}'", "--run cannot be run"),
        ("grade class --answer first -o marks.csv", "the work of b cannot be run"),
    ],
)
def test_another_language_is_refused_before_anything_is_built(
    run, folder, monkeypatch, command, words
):
    monkeypatch.setattr(building, "built", pytest.fail)
    write(folder, {"class/a.py": RIGHT_TOTAL, "class/b.c": ""})
    status, out, err = run(command)
    assert (status, out, words in err, "bubblewrap (bwrap) is not" in err) == (2, "", True, True)


def test_nor_is_it_run_beside_a_python_file(run, folder, require):
    require("node")
    writes = f"function best(v) {{ require('fs').writeFileSync('{folder}/ran', ''); return 0; }}"
    write(folder, {"class/a/a.py": "", "class/a/a.js": writes, "lab.toml": ONE_TOTAL})
    assert "node cannot be run" in run("grade class --lab lab.toml -o marks.csv").out
    assert not (folder / "ran").exists()


def test_with_no_means_of_isolation_nothing_runs(check, monkeypatch):
    monkeypatch.setattr(package, "is_installed", lambda: False)
    assert "cannot be isolated here" in check(RIGHT_TOTAL).err
    assert check(RIGHT_TOTAL, "--no-isolate").status == 0


def test_a_python_that_cannot_run_our_own_program_marks_nobody(check, monkeypatch):
    check(RIGHT_TOTAL)
    monkeypatch.setattr(building, "_TRIAL", "raise KeyError('spoilt')")
    monkeypatch.setattr(building, "_build", lambda *arguments: None)
    status, out, err = check(RIGHT_TOTAL)
    assert (status, out, "KeyError" in err) == (2, "", True)


def test_a_question_does_not_spoil_the_next(check, folder):
    program = """import math
def f():
    math.inf = 0
    return [1, 1, 3, 2]
def g():
    return [1, 1, 3, 2 + int(1 / math.inf)]
"""
    lab = "".join(one_question(function=name, answer="counterexample") for name in "fg")
    write(folder, {"lab.toml": lab})
    assert check(program, "--lab lab.toml").status == 0


@pytest.mark.parametrize("number", [3, 4, 5])
def test_a_function_that_closes_a_file_by_its_number_harms_no_other(check, number):
    closes = f"import os\ndef save(v, name):\n    return os.close({number})\n"
    assert check(closes + RIGHT_TOTAL).out.startswith("Correct")


@pytest.mark.parametrize(
    ("statement", "timeout", "words"),
    [
        ("while True: pass", 2, "still running after 1 s"),
        ("import time; time.sleep(1000)", 2, "still running after 1 s"),
        ("while True: print('x' * 100_000)", 600, "printed more than 64 MiB"),
        ("import time; kept = b'x' * 1_100_000_000; time.sleep(1000)", 600, "MiB of memory"),
        ("for k in range(10**9): open(f'/tmp/{k}', 'w').write('x' * 10**6)", 600, "wrote more"),
        ("import sys; sys.setrecursionlimit(10**6); (f := cache(lambda: f()))()", 600, "Recursion"),
    ],
)
def test_the_limits_hold(check, statement, timeout, words):
    out = check(right_after(statement), f"--timeout {timeout}").out
    assert (out.startswith("Crash"), words in out) == (True, True), out


def test_a_recursion_too_deep_for_its_stack_gets_no_verdict(check):
    descends = "(f := cache(lambda k: k and f(k - 1)))(30 * len(v))"
    program = right_after(f"import sys; sys.setrecursionlimit(10**6); {descends}")
    assert check(program).status == 0
    assert "needs a deeper stack" in check(program, "--max-cards 100").err


def python_samples():
    for sample in (*samples(), *shapes()):
        is_python = sample.arguments[0].partition(":")[0].endswith((".py", ".ipynb"))
        if is_python and "--run" not in sample.arguments:
            yield pytest.param(sample, id=sample.name)


@pytest.mark.parametrize("sample", list(python_samples()))
def test_each_sample_has_the_verdict_and_the_mistake_that_it_has_elsewhere(run, folder, sample):
    write(folder, sample.files)
    result = run(["check", *sample.arguments, "--json"])
    if result.status == 2:
        [lack] = (each for each in ("numpy", "thread") if f"it needs {each}" in result.err)
        assert lack in str(sample.files)
    else:
        record = json.loads(result.out)
        assert (record["verdict"], record["mistake"]) == (sample.verdict, sample.mistake)


@pytest.mark.skipif(sys.platform != "linux", reason="the cache is placed as on Linux")
def test_a_killed_build_a_damaged_one_and_two_at_once(folder):
    write(folder, {"a.py": RIGHT_TOTAL})
    cache = folder / "cache/twoends/webassembly"
    variables = os.environ | {"XDG_CACHE_HOME": str(folder / "cache"), "PATH": ""}

    def start():
        command = [sys.executable, "-m", "twoends", "check", "a.py"]
        return subprocess.Popen(command, env=variables, start_new_session=True)

    with start() as killed:
        wait_until(lambda: any(cache.glob("*/host.wasm")))
        os.killpg(killed.pid, 9)
    [left] = cache.iterdir()
    os.utime(left, (0, 0))
    (damaged := cache / building._cached_component().name).write_bytes(b"damaged")
    assert [each.wait() for each in [start(), start()]] == [0, 0]
    assert list(cache.iterdir()) == [damaged]
