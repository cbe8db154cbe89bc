"""Finding where a compiler or a runtime is really installed, which may be in the user's home."""

import os
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path

# For each tool, the arguments that make it print a place, and where the tool lies below that place.
_QUESTIONS = {
    "rustc": (("--print", "sysroot"), "bin/rustc"),
    "go": (("env", "GOROOT"), "bin/go"),
    "node": (("--print", "process.execPath"), ""),
}
_MOST_SECONDS = 30


@cache
def behind_its_launcher(tool: str) -> str:
    """The real program, if `tool` is only a launcher such as rustup's.

    A launcher reads its settings in the home folder, which a sandbox does not show. So it is asked
    here, outside the sandbox, and away from any student's files.
    """
    if os.path.isabs(tool) and Path(tool).name in _QUESTIONS:
        arguments, below = _QUESTIONS[Path(tool).name]
        with suppress(OSError, subprocess.SubprocessError):
            place = subprocess.check_output(
                [tool, *arguments],
                stdin=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=_MOST_SECONDS,
            )
            real = Path(os.fsdecode(place.strip()), below)
            if real.is_absolute() and real.is_file():
                return str(real)
    return tool


@cache
def installation_of(tool: Path) -> Path | None:
    """The folder that holds this tool's `bin` and `lib`, unless it is one of the user's own."""
    folder = tool.resolve().parent
    users_own = (Path("/"), Path.home().resolve(), Path.home().resolve() / ".local", Path.cwd())
    # ~/.cargo has no lib, and does have the user's credentials.
    is_installation = folder.name == "bin" and any(folder.parent.glob("lib*"))
    return folder.parent if is_installation and folder.parent not in users_own else None
