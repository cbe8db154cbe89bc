"""`check` and `grade`, against the first release's, which git provides."""

import compileall
import csv
import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter, sleep
from timeit import timeit

import psutil

from benchmarks.baselines import Cpp
from benchmarks.timing import print_row, race, report

RELEASE = "b25da37"
SOURCE = Path(__file__).parent.parent / "src"

RIGHT = """def total(v):
    d = list(v)
    for gap in range(1, len(v)):
        d = [sum(v[i : i + gap + 1]) - min(d[i], d[i + 1]) for i in range(len(v) - gap)]
    return d[0]
"""
GREEDY = """def greedy(v):
    return sum(v) - greedy(v[1:] if v[0] >= v[-1] else v[:-1]) if v else 0
"""
SCRIPT = RIGHT + "input()\nprint(total(list(map(int, input().split()))))\n"
PARITY = "def total(v):\n    return max(sum(v[::2]), sum(v[1::2]))\n"
EXPONENTIAL = "def f(v):\n    return sum(v) - min(f(v[1:]), f(v[:-1])) if v else 0\n"
ENDLESS = "def f(v):\n    while v:\n        pass\n    return 0\n"
QUICK = (RIGHT, GREEDY + RIGHT, SCRIPT, GREEDY, PARITY, RIGHT.replace("d[0]", "d[1]"))


def released_source(folder: Path) -> Path:
    if not (folder / "src").exists():
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=SOURCE.parent)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder / "src"


def twoends(source: Path, *arguments: object) -> Callable[[], int]:
    compileall.compile_dir(source, quiet=1)
    command = [sys.executable, "-m", "twoends", *map(str, arguments), "--lang", "en"]
    environment = os.environ | {"PYTHONPATH": str(source)}
    return lambda: subprocess.run(command, env=environment, capture_output=True).returncode


def write_class(folder: Path, programs: list[str]) -> Path:
    folder.mkdir(exist_ok=True)
    for number, program in enumerate(programs):
        (folder / f"student-{number}.py").write_text(program)
    return folder


def hundred_programs(folder: Path) -> Path:
    programs = [*[EXPONENTIAL, ENDLESS] * 8, *islice(cycle(QUICK), 84)]
    return write_class(folder / "programs", programs)


def lab_class(folder: Path, size: int) -> Path:
    """In each six: two right, a wrong table, a wrong choice, a starter, and one that never ends."""
    if not (folder / "lab").exists():
        twoends(SOURCE, "lab", "-o", folder / "lab")()
    right = (folder / "lab/teacher/solution.py").read_text("utf-8")
    quick = [right, right, right.replace("s[j + 1]", "s[j]"), right.replace("<= tv", ">= tv")]
    quick.append((folder / "lab/student/lab.py").read_text("utf-8"))
    endless = f"{right}{ENDLESS}greedy_total = f\n"
    table = "[[f(v[i : j + 1]) for j in range(len(v))] for i in range(len(v))]"
    exponential = f"{right}{EXPONENTIAL}fill_table = lambda v: {table}\n"
    programs = islice(cycle([*quick, endless, *quick, exponential]), size)
    return write_class(folder / f"class-{size}", list(programs))


def lab_grading(folder: Path, size: int) -> list[object]:
    students, lab = lab_class(folder, size), folder / "lab/lab.toml"
    return ["grade", students, "--lab", lab, "-o", folder / f"marks-{size}.csv"]


def check(cpp: Cpp, folder: Path) -> None:
    (file := folder / "right.py").write_text(RIGHT)
    student = lab_class(folder, 1) / "student-0.py"
    ours, theirs, lab = race(
        twoends(SOURCE, "check", file),
        twoends(released_source(folder), "check", file),
        twoends(SOURCE, "check", student, "--lab", folder / "lab/lab.toml"),
        rounds=21,
    )
    report("`twoends check`, a right function", ours, "the first release", theirs, 1)
    report("`check --lab`, five right functions", lab, "the same", theirs, 3)


def grade(cpp: Cpp, folder: Path) -> None:
    """Each is run once: a minute needs no warming up."""
    times, verdicts, marks = [], [], folder / "marks.csv"
    for source in (SOURCE, released_source(folder)):
        arguments = ("grade", hundred_programs(folder), "--answer", "first", "-o", marks)
        times.append(timeit(twoends(source, *arguments), number=1))
        verdicts.append([row[:3] for row in csv.reader(marks.read_text("utf-8-sig").splitlines())])
    if verdicts[0] != verdicts[1]:
        raise SystemExit("The verdicts disagree.")
    lab = timeit(twoends(SOURCE, *lab_grading(folder, 100)), number=1)
    work = "`twoends grade`, 100 programs, 16 of them exponential or endless"
    report(work, times[0], "the first release", times[1], 1)
    report("`grade --lab`, 100 students, 16 with such a function", lab, "the same", times[1], 3)


def class_size(cpp: Cpp, folder: Path) -> None:
    def cost(size: int) -> tuple[float, float]:
        """Seconds, and the peak megabytes of the process that holds the class."""
        command = [sys.executable, "-m", "twoends", *map(str, lab_grading(folder, size))]
        started, peak = perf_counter(), 0
        with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                peak = max(peak, process.memory_info().rss)
                sleep(0.02)
        return perf_counter() - started, peak / 10**6

    (small, small_peak), (large, large_peak) = cost(24), cost(240)
    report("`grade --lab`, 240 students", large, "24 students", small, 12)
    memory = (f"{large_peak:.0f} MB", "24 students", f"{small_peak:.0f} MB")
    print_row("its peak memory", *memory, f"{large_peak / small_peak:.3g}", "")


def languages(cpp: Cpp, folder: Path) -> None:
    """The build is that of the same source, with the includes and the main that it lacks."""
    (python := folder / "right.py").write_text(RIGHT)
    includes = "".join(
        f"#include <{name}>\n" for name in ("algorithm", "climits", "iostream", "vector")
    )
    for name, before, after, build in (
        (
            "judge_function.c",
            "#include <math.h>\n#include <stdbool.h>\n#include <stdlib.h>\n#include <string.h>\n",
            "int main() {}",
            "gcc {} -lm",
        ),
        (
            "method_no_includes.cpp",
            f"{includes}using namespace std;\n",
            "int main() {}",
            "g++ -std=gnu++2a {}",
        ),
        ("solution_no_main.java", "", "", "javac {}"),
        ("tableau.ml", "", "", "ocamlopt {}"),
        ("bare_function.js", "", "", "node --check {}"),
    ):
        text = (SOURCE.parent / f"tests/marking/shapes/{name}.txt").read_text("utf-8")
        (folder / name).write_text(text, "utf-8")
        (folder / f"whole_{name}").write_text(before + text + after, "utf-8")
        ours, building, theirs = race(
            twoends(SOURCE, "check", folder / name),
            partial(subprocess.call, build.format(f"whole_{name}").split(), cwd=folder),
            twoends(released_source(folder), "check", python),
            rounds=7,
        )
        work = f"`check`, a right function in `{Path(name).suffix}`"
        report(work, ours, "its build, and 3 Python checks", building + 3 * theirs, 1)
