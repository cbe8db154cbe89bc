"""What twoends is compared with."""

import ctypes
import os
import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

COMPILER = os.environ.get("CXX", "g++")
_SOURCES = Path(__file__).parent

Cards = NDArray[np.int64]


def random_cards(n: int, seed: int = 1) -> Cards:
    """Values as in CSES 1097: within ±10^9."""
    return np.random.default_rng(seed).integers(-(10**9), 10**9, n, endpoint=True)


class Cpp:
    def __init__(self, folder: Path) -> None:
        compile_ = [COMPILER, "-O3", "-march=native", "-o"]
        self.text_solver, library = folder / "from_text", folder / "in_memory.so"
        subprocess.run([*compile_, self.text_solver, _SOURCES / "from_text.cpp"], check=True)
        subprocess.run(
            [*compile_, library, "-shared", "-fPIC", _SOURCES / "in_memory.cpp"], check=True
        )
        array = np.ctypeslib.ndpointer(np.int64, flags="C")
        self._library = ctypes.CDLL(str(library))
        self._library.openings.argtypes = [array, ctypes.c_int64, array]
        for method in (self._library.table, self._library.ring):
            method.argtypes, method.restype = [array, ctypes.c_int64], ctypes.c_int64

    def openings(self, cards: NDArray[np.int64]) -> list[int]:
        worth = np.empty(2, dtype=np.int64)
        self._library.openings(cards, len(cards), worth)
        return worth.tolist()

    def ring(self, cards: NDArray[np.int64]) -> int:
        return self._library.ring(cards, len(cards))

    def table(self, cards: NDArray[np.int64]) -> int:
        return self._library.table(cards, len(cards))


def textbook_table(cards: list[int]) -> int:
    """TV[1, n] from a list of lists, as a course would write it."""
    n = len(cards)
    tv = [[0] * n for _ in range(n)]
    for i in reversed(range(n)):
        total = tv[i][i] = cards[i]
        for j in range(i + 1, n):
            total += cards[j]
            tv[i][j] = total - min(tv[i + 1][j], tv[i][j - 1])
    return tv[0][n - 1]
