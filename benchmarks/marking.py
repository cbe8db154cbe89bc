"""`check` and `grade`, against the first release's, which git provides."""

import compileall
import csv
import os
import subprocess
import sys
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

from benchmarks.baselines import Cpp
from benchmarks.timing import race, report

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
    return lambda: subprocess.call(command, env=environment, stdout=subprocess.DEVNULL)


def write_class(folder: Path, programs: list[str]) -> Path:
    folder.mkdir(exist_ok=True)
    for number, program in enumerate(programs):
        (folder / f"student-{number}.py").write_text(program)
    return folder


def hundred_programs(folder: Path) -> Path:
    programs = [*[EXPONENTIAL, ENDLESS] * 8, *islice(cycle(QUICK), 84)]
    return write_class(folder / "programs", programs)


def check(cpp: Cpp, folder: Path) -> None:
    (file := folder / "right.py").write_text(RIGHT)
    sources = (SOURCE, released_source(folder))
    ours, theirs = race(*(twoends(each, "check", file) for each in sources), rounds=21)
    report("`twoends check`, a right function", ours, "the first release", theirs, 1)


def grade(cpp: Cpp, folder: Path) -> None:
    def verdicts(source: Path, marks: Path) -> Callable[[], list[list[str]]]:
        run = twoends(source, "grade", hundred_programs(folder), "--answer", "first", "-o", marks)

        def marked() -> list[list[str]]:
            run()
            return [row[:3] for row in csv.reader(marks.read_text("utf-8-sig").splitlines())]

        return marked

    ours, theirs = race(
        verdicts(SOURCE, folder / "ours.csv"),
        verdicts(released_source(folder), folder / "theirs.csv"),
        rounds=1,
    )
    work = "`twoends grade`, 100 programs, 16 of them exponential or endless"
    report(work, ours, "the first release", theirs, 1)
