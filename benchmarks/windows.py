"""Rings, reviews and duels, on every shape."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.baselines import Cpp
from benchmarks.processes import SOURCE, cost_of, environment_of
from benchmarks.shapes import RANDOM, SHAPES
from benchmarks.timing import duration, print_row, race, report
from twoends import solve_ring


def _timed(work: str, shape: str, n: int) -> float:
    command = [sys.executable, "-m", "benchmarks.one_work", work, shape, str(n)]
    return float(subprocess.check_output(command, env=environment_of(SOURCE)))


def _on_every_shape(work: str, most_beside_random: float | None) -> None:
    times = {}
    for shape in SHAPES:
        shorter, times[shape] = _timed(work, shape, 10**5), _timed(work, shape, 10**6)
        report(f"`{work}`, 10^6, {shape}", times[shape], "10^5 cards", shorter, 15)
        if shape != RANDOM:
            report("the same", times[shape], RANDOM, times[RANDOM], most_beside_random)


def ring(cpp: Cpp, folder: Path) -> None:
    for shape, make in SHAPES.items():
        cards = make(10**5)
        ours, theirs = race(
            lambda cards=cards: solve_ring(cards).margin, partial(cpp.ring, cards), rounds=1
        )
        report(f"`solve_ring`, 10^5, {shape}", ours, "C++ table", theirs, 0.05)
    _on_every_shape("solve_ring", None)


def long_games(cpp: Cpp, folder: Path) -> None:
    _on_every_shape("review", 2)
    _on_every_shape("duel", 2)


def long_listing(cpp: Cpp, folder: Path) -> None:
    n, cards, line = 10**6, folder / "cards.txt", folder / "line.txt"
    line.write_text("".join(Random(1).choices("LR", k=n)))
    for shape in (RANDOM, "a valley"):
        np.savetxt(cards, SHAPES[shape](n), fmt="%d")
        seconds, megabytes = cost_of(SOURCE, "review", "-f", cards, "--line", f"@{line}")
        memory = f"{megabytes:.0f} MB ≤ 400: {'met' if megabytes <= 400 else 'MISSED'}"
        print_row(f"`twoends review`, 10^6, {shape}", duration(seconds), "", "", "", memory)
