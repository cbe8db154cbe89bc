"""Examining submissions side by side, each in a process of its own."""

import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from twoends.i18n import Message
from twoends.marking.report import Report, Settings
from twoends.marking.submission import Submission
from twoends.solver.compiled.workers import usable_cores

if sys.platform == "win32":
    _NO_CTRL_C = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _NO_CTRL_C = 0


def examine_all(
    loaders: Sequence[Callable[[], Submission]],
    settings: Settings,
    on_progress: Callable[[int, int], None] | None = None,
) -> list[Report]:
    """A report for each submission, in order. A submission is loaded when its turn comes."""
    examiners = _Examiners(settings)
    threads = ThreadPoolExecutor(usable_cores())
    try:
        futures = [threads.submit(examiners.examine, load) for load in loaders]
        pending = set(futures)
        while pending:
            # With no timeout, Windows would not hear Ctrl-C.
            done, pending = wait(pending, timeout=0.2, return_when=FIRST_COMPLETED)
            for future in done:
                future.result()
            if on_progress:
                on_progress(len(futures) - len(pending), len(futures))
        return [future.result() for future in futures]
    finally:
        examiners.dismiss()
        threads.shutdown(cancel_futures=True)


class _Examiners:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._running: set[subprocess.Popen[bytes]] = set()
        self._dismissed = False
        self._lock = threading.Lock()

    def examine(self, load: Callable[[], Submission]) -> Report:
        submission = load()
        with tempfile.TemporaryDirectory(prefix="twoends-", ignore_cleanup_errors=True) as scratch:
            reply = self._ask(pickle.dumps((submission, self._settings, Path(scratch).resolve())))
        if not reply:
            problem = Message("The process that was watching the program was killed.")
            return Report(verdict="crash", problem=problem)
        result: Report | Exception = pickle.loads(reply)
        if isinstance(result, Exception):
            raise result
        return result

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            for process in self._running:
                _close_input(process)

    def _ask(self, request: bytes) -> bytes:
        with self._lock:
            if self._dismissed:
                return b""
            # Out of the terminal's reach: on Ctrl-C it has to end the program before it ends.
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "twoends.marking.examiner"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if sys.flags.dev_mode else subprocess.DEVNULL,
                start_new_session=True,
                creationflags=_NO_CTRL_C,
            )
            self._running.add(process)
        assert process.stdin
        assert process.stdout
        with suppress(OSError, ValueError):  # It has died, or been dismissed meanwhile.
            process.stdin.write(request)
            process.stdin.flush()
        with process.stdout:
            reply: bytes = process.stdout.read()
        with self._lock:
            self._running.remove(process)
        _close_input(process)
        process.wait()
        return reply


def _close_input(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()
