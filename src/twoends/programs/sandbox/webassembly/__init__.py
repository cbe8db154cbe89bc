"""Running Python programs in a CPython that is compiled to WebAssembly.

That Python is a *component*, which `building.py` makes once and keeps in the user's cache. The
process of `serving.py` runs it, and gives it the scratch folder and nothing else of this machine.
"""

import sys
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from twoends.i18n import N_, Message
from twoends.programs.sandbox.machine import CannotRunError

# Where a program finds its scratch folder, whatever that folder's name on this machine.
SCRATCH = PurePosixPath("/scratch")
CURES = Message(
    "Mark it under bubblewrap, on Linux or in WSL; or, if you have read the code and trust it, "
    "use --no-isolate"
)
_SERVING = (sys.executable, "-P", "-m", f"{__name__}.serving")


class WebAssembly(NamedTuple):
    """`component` is None until it has been built."""

    why_not_bubblewrap: Message
    component: Path | None = None

    def host_command(self, scratch: Path, *, hides_solver: bool) -> tuple[str, ...]:
        assert self.component
        return (*_SERVING, str(self.component), str(scratch), str(int(hides_solver)))

    def require_own_command(self, words: tuple[str, ...]) -> None:
        """Any other command would run with the user's rights."""
        if words[: len(_SERVING)] != _SERVING:
            raise self.cannot_run(Path(words[0]).name)

    def cannot_run(self, what: str) -> CannotRunError:
        return CannotRunError(
            N_("{what} cannot be run: only Python can be isolated here, since {reason}. {cures}"),
            what=what,
            reason=self.why_not_bubblewrap,
            cures=CURES,
        )

    def lacks(self, what: str) -> CannotRunError:
        return CannotRunError(
            N_(
                "the program gets no verdict, because it needs {what}, which Python lacks in "
                "WebAssembly. That is how it is isolated here, since {reason}. {cures}"
            ),
            what=what,
            reason=self.why_not_bubblewrap,
            cures=CURES,
        )


def is_installed() -> bool:
    return all(map(find_spec, ("componentize_py", "wasmtime")))
