"""Choosing how programs are kept away from the user's files, network and secrets."""

from collections.abc import Iterable
from pathlib import Path

from twoends.errors import TwoEndsError
from twoends.programs.sandbox import webassembly
from twoends.programs.sandbox.bubblewrap import Bubblewrap, bubblewrap_hiding
from twoends.programs.sandbox.webassembly import WebAssembly

Isolation = Bubblewrap | WebAssembly


def best_isolation(private: Iterable[Path], *, hides_solver: bool) -> Isolation:
    """Bubblewrap serves every language, and WebAssembly only Python. With neither, we refuse."""
    found = bubblewrap_hiding(private, hides_solver=hides_solver)
    if isinstance(found, Bubblewrap):
        return found
    if not webassembly.is_installed():
        raise TwoEndsError(
            "programs cannot be isolated here, since {reason}, and the packages wasmtime and "
            "componentize-py are not both installed. {cures}",
            reason=found,
            cures=webassembly.CURES,
        )
    return WebAssembly(why_not_bubblewrap=found)
