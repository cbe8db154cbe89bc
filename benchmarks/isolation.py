"""Marking in WebAssembly, beside bubblewrap."""

import os
import shutil
from pathlib import Path
from timeit import timeit
from unittest.mock import patch

from benchmarks.baselines import Cpp
from benchmarks.marking import kit, lab_class, write_class
from benchmarks.processes import SOURCE, twoends
from benchmarks.timing import duration, print_row, race, report


def isolation(cpp: Cpp, folder: Path) -> None:
    if not shutil.which("bwrap"):
        raise SystemExit("This comparison needs bubblewrap.")
    lab, solution = kit(folder) / "lab.toml", kit(folder) / "teacher/solution.py"
    # With no PATH, twoends finds no bubblewrap.
    without_bubblewrap = patch.dict(os.environ, PATH="", XDG_CACHE_HOME=str(folder / "cache"))
    with without_bubblewrap:
        first = timeit(twoends(SOURCE, "check", solution, "--lab", lab), number=1)
    target = f"≤ 60 s: {'met' if first <= 60 else 'MISSED'}"
    print_row("the first `check --lab`, which builds", duration(first), "", "", "", target)

    right = write_class(folder / "right", [solution.read_text("utf-8")] * 30)
    for work, students in {"30 students": lab_class(folder, 30), "30 right ones": right}.items():
        marks = folder / f"{students.name}.csv"
        grading = ("grade", students, "--lab", lab, "-o", marks, "--rerun")
        with without_bubblewrap:
            runners = [twoends(SOURCE, *grading)]
        runners.append(twoends(SOURCE, *grading))
        ours, theirs = race(
            *(lambda run=run, marks=marks: (run(), marks.read_bytes()) for run in runners), rounds=2
        )
        report(f"`grade --lab` in WebAssembly, {work}", ours, "bubblewrap", theirs, 2)
