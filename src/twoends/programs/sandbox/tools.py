"""Whether a compiler or a runtime that failed would have failed with no program at all."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from twoends.errors import excerpt, reason_for
from twoends.i18n import N_
from twoends.programs.sandbox import descendants, machine
from twoends.programs.sandbox.folders import Folders
from twoends.programs.sandbox.isolation import Isolation
from twoends.programs.sandbox.launcher import Launcher
from twoends.programs.sandbox.machine import CannotRunError, MachineError

_VERSION_WORD = {"go": "version"}
_MOST_SECONDS = 30


@cache
def require_working(tool: str, isolation: Isolation | None, scratch: Path) -> None:
    """Raise an error if this machine, or the isolation, keeps the tool from telling its version.

    A tool that fails everywhere, and names no shortage, passes: it may only lack a --version.
    """
    name = excerpt(tool, 200)
    try:
        complaint = _complaint_of(tool, isolation, scratch)
        if complaint is None:
            return
        if shortage := machine.shortage_named_in(complaint):
            raise machine.failure(shortage)
        if isolation and _complaint_of(tool, None, scratch) is None:
            raise CannotRunError(
                N_("{command} does not work in isolation: use --no-isolate"), command=name
            )
    except OSError as error:
        if shortage := machine.shortage_in(error):
            raise machine.failure(shortage) from None
        raise MachineError(
            N_("cannot run {command}: {reason}"), command=name, reason=reason_for(error)
        ) from None


def _complaint_of(tool: str, isolation: Isolation | None, scratch: Path) -> str | None:
    """The tool's complaint, or None if it tells its version. It runs away from students' files."""
    words = [tool, _VERSION_WORD.get(Path(tool).stem, "--version")]
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as root:
        folders = Folders(Path(root), {})
        folders.lay_out()
        for path in folders.streams:
            path.touch()
        with folders.streams.errors.open("wb") as said:
            streams = {"stdin": subprocess.DEVNULL, "stdout": said, "stderr": said}
            process = Launcher(folders, isolation).start(words, folders.files, **streams)
        try:
            status = process.wait(_MOST_SECONDS)
        except subprocess.TimeoutExpired:
            status = 0  # It did start.
        descendants.end(process)
        return folders.streams.errors.read_text("utf-8", "replace") if status else None
