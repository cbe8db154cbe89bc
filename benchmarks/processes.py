"""Running twoends as a whole process, from a given copy of its source."""

import compileall
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter, sleep
from typing import NamedTuple

import psutil

SOURCE = Path(__file__).parent.parent / "src"


class Cost(NamedTuple):
    """`megabytes` is the peak of the first process alone."""

    seconds: float
    megabytes: float


def environment_of(source: Path) -> dict[str, str]:
    compileall.compile_dir(source, quiet=1)
    return os.environ | {"PYTHONPATH": str(source)}


def python(source: Path, *arguments: object) -> Callable[[], int]:
    command, environment = [sys.executable, *map(str, arguments)], environment_of(source)
    return lambda: subprocess.run(command, env=environment, capture_output=True).returncode


def twoends(source: Path, *arguments: object) -> Callable[[], int]:
    return python(source, "-m", "twoends", *arguments, "--lang", "en")


def cost_of(source: Path, *arguments: object) -> Cost:
    command = [sys.executable, "-m", "twoends", *map(str, arguments)]
    environment, started, peak = environment_of(source), perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, env=environment) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            sleep(0.02)
    if process.returncode:
        raise SystemExit(f"This failed: {command}")
    return Cost(perf_counter() - started, peak / 10**6)
