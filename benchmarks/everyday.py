"""The command against a short script, on inputs of the sizes that people have."""

import compileall
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import twoends
from benchmarks.baselines import Cpp, random_cards
from benchmarks.timing import race, report

_SCRIPT = Path(__file__).with_name("script.py")
_FLAGS = {"per-line": ["--layout", "per-line"], "column": ["--column", "value"]}


def _line(cards: list[int]) -> str:
    return " ".join(map(str, cards))


def _inputs() -> Iterator[tuple[str, str, str]]:
    """What the report calls each, its form, and its text."""
    cards = random_cards(10**6).tolist()
    for n in (10**4, 10**5, 10**6):
        yield f"{n:,} cards on a line", "row", _line(cards[:n])
    yield "100,000 cards in a Python list", "list", str(cards[: 10**5])
    games = [_line(cards[start : start + 10]) for start in range(0, 10**6, 10)]
    yield "100,000 games of 10 cards, one a line", "per-line", "\n".join(games)
    yield "the same, counted", "counted", "\n".join(f"10\n{game}" for game in games)
    floats = (f"{card:.18e}" for card in cards[:300_000])
    yield "300,000 cards from `numpy.savetxt`", "savetxt", "\n".join(floats)
    rows = (f"{rank},card {rank},{card}" for rank, card in enumerate(cards))
    yield "`--column`, 1,000,000 rows", "column", "\n".join(["id,name,value", *rows])


def _compare(
    work: str, form: str, text: str, folder: Path, rounds: int, piped: bool = False
) -> None:
    (path := folder / "input.txt").write_text(text + "\n")
    command = [Path(sys.executable).with_name("twoends"), "solve", "--only", "first"]
    given = path.read_bytes() if piped else None
    ours, theirs = race(
        *(
            partial(subprocess.check_output, [*words, "/dev/stdin" if piped else path], input=given)
            for words in ([*command, *_FLAGS.get(form, ()), "-f"], [sys.executable, _SCRIPT, form])
        ),
        rounds=rounds,
    )
    report(work, ours, "the script", theirs, None if form == "list" else 1.25)


def everyday(cpp: Cpp, folder: Path) -> None:
    # pip does this for Click, and for twoends too unless it is installed as editable.
    compileall.compile_dir(Path(twoends.__file__).parent, quiet=1)
    for work, form, text in _inputs():
        _compare(work, form, text, folder, rounds=41 if len(text) < 2 * 10**6 else 9)


def between(cpp: Cpp, folder: Path) -> None:
    """On either side of the sizes at which a file and a pipe load Numba, and beyond."""
    for n in (1_900_000, 2_100_000, 4_100_000, 10_000_000):
        text = _line(random_cards(n).tolist())
        _compare(f"{n:,} cards on a line", "row", text, folder, rounds=5)
        _compare("the same, by a pipe", "row", text, folder, rounds=5, piped=True)
