"""Starting a process: its variables, the limits that the system enforces, and its isolation."""

import errno
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from twoends.programs.sandbox.bubblewrap import Bubblewrap, mount_points_in_temporary, variables_for
from twoends.programs.sandbox.folders import Folders
from twoends.programs.sandbox.isolation import Isolation
from twoends.programs.sandbox.toolchains import behind_its_launcher
from twoends.programs.sandbox.webassembly import WebAssembly

MOST_OUTPUT = 64 << 20
_STACK_BYTES = 256 << 20
_PR_SET_CHILD_SUBREAPER, _ADDR_NO_RANDOMIZE = 36, 0x0040000

# The same surroundings on every run, whatever the marker's language and number of cores.
_ENVIRONMENT = {
    "GO111MODULE": "off",
    "LANGUAGE": "en",
    "LC_ALL": "C.UTF-8",
    "MPLBACKEND": "Agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONOPTIMIZE": "",
    "PYTHONUTF8": "1",
}


class Launcher:
    def __init__(self, folders: Folders, isolation: Isolation | None) -> None:
        self._folders, self._isolation = folders, isolation
        self.has_started = False
        self._private_folders: dict[Path, subprocess.Popen[bytes]] = {}
        # The process that runs WebAssembly is ours, and passes no variable on to the program.
        is_wrapped = isinstance(isolation, Bubblewrap)
        inherited = variables_for(home=folders.temporary) if is_wrapped else dict(os.environ)
        temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folders.temporary))
        replies = {"TWOENDS_REPLIES": str(folders.streams.replies)}
        self._variables = inherited | _ENVIRONMENT | temporary | replies

    def start(self, words: Sequence[str], folder: Path, **streams: Any) -> subprocess.Popen[bytes]:
        if not self._isolation:
            return self._open(words, folder, streams)
        if isinstance(self._isolation, WebAssembly):
            self._isolation.require_own_command(tuple(words))
            # Windows would seek libraries in the student's folder, if that were the current one.
            return self._open(words, Path(sys.prefix), streams)
        words = [behind_its_launcher(words[0]), *words[1:]]
        # A missing tool must not pass for the program's own failure.
        if not shutil.which(words[0]) and not (folder / words[0]).exists():
            raise OSError(errno.ENOENT, words[0])
        # A /tmp of its own, where no earlier run has left a link for bubblewrap to follow.
        self.drop_private_folders()
        folders, private = self._folders, self._folders.new_private_folder()
        writable = [folders.files, folders.temporary, *folders.streams]
        command = self._isolation.wrapped(words, writable, folder, private)
        folders.expect(private, mount_points_in_temporary(command))
        self._private_folders[private] = self._open(command, folder, streams)
        return self._private_folders[private]

    def drop_private_folders(self) -> None:
        """Remove the private /tmp of each process that has ended."""
        for folder, process in list(self._private_folders.items()):
            if process.poll() is not None:
                self._folders.drop(folder)
                del self._private_folders[folder]

    def _open(
        self, words: Sequence[str], folder: Path, streams: dict[str, Any]
    ) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            words, cwd=folder, env=self._variables, start_new_session=True, **streams
        )
        self.has_started = True
        return process


def prepare_this_process() -> None:
    if sys.platform != "win32":
        import resource

        for limit, wanted in (
            (resource.RLIMIT_CORE, 0),
            (resource.RLIMIT_FSIZE, MOST_OUTPUT),
            # Judges allow a whole table on the stack, and programs written for them count on it.
            (resource.RLIMIT_STACK, _STACK_BYTES),
        ):
            hard = resource.getrlimit(limit)[1]
            soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (soft, hard))
    if sys.platform == "linux":
        from ctypes import CDLL, c_ulong

        # A process whose parent ends becomes our child, and so can still be found.
        CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(c_ulong, (1, 0, 0, 0)))
        # A variable that was never set then holds the same value each time.
        CDLL(None).personality(c_ulong(_ADDR_NO_RANDOMIZE))
