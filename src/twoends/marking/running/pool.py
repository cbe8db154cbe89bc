"""Working on submissions side by side, each in a process of its own."""

import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import cast

import psutil

from twoends.i18n import Message
from twoends.marking.outcome import Cause, Fault
from twoends.marking.report import Report
from twoends.marking.running import descendants
from twoends.marking.settings import Settings
from twoends.marking.submission import Submission
from twoends.marking.workspace import Workspace
from twoends.solver.compiled.workers import usable_cores

Job = Callable[[Workspace], Report]

_NO_CTRL_C = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
# Starting Python and writing the report are not the submission's doing.
_GRACE_SECONDS = 2


def mark_all(
    job: Job,
    loaders: Sequence[Callable[[], Submission]],
    settings: Settings,
    on_progress: Callable[[int, int], None] | None = None,
) -> list[Report]:
    """A report for each submission, in order. A submission is loaded when its turn comes."""
    workers, threads = _Workers(settings), ThreadPoolExecutor(usable_cores())
    try:
        futures = [threads.submit(workers.mark, job, load) for load in loaders]
        pending = set(futures)
        while pending:
            done, pending = wait(pending, timeout=0.2, return_when=FIRST_COMPLETED)
            for future in done:
                future.result()
            workers.stop_those_over(settings.timeout + _GRACE_SECONDS)
            if on_progress:
                on_progress(len(futures) - len(pending), len(futures))
        return [future.result() for future in futures]
    finally:
        workers.dismiss()
        threads.shutdown(cancel_futures=True)


class _Workers:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._running: dict[int, psutil.Process] = {}
        self._dismissed = False
        self._lock = threading.Lock()

    def mark(self, job: Job, load: Callable[[], Submission]) -> Report:
        submission = load()
        with tempfile.TemporaryDirectory(prefix="twoends-", ignore_cleanup_errors=True) as scratch:
            request = (job, submission, self._settings, Path(scratch).resolve())
            result = self._ask(pickle.dumps(request))
        if isinstance(result, Exception):
            raise result
        return result

    def stop_those_over(self, seconds: float) -> None:
        """A worker times the program, and this times the worker's own parsing and reading."""
        with self._lock:
            for pid, worker in list(self._running.items()):
                with suppress(psutil.Error):
                    if sum(worker.cpu_times()[:2]) >= seconds:
                        # Suspended, it starts nothing, and still adopts its orphans.
                        self._running.pop(pid).suspend()
                        descendants.kill_all(worker)
                        worker.kill()

    def dismiss(self) -> None:
        self._dismissed = True
        self.stop_those_over(0)

    def _ask(self, request: bytes) -> Report | Exception:
        with self._lock:
            if self._dismissed:
                return CancelledError()
            # Out of the terminal's reach: on Ctrl-C, the program has to be ended before it.
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "twoends.marking.running.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if sys.flags.dev_mode else subprocess.DEVNULL,
                start_new_session=True,
                creationflags=_NO_CTRL_C,
            )
            self._running[process.pid] = psutil.Process(process.pid)
        assert process.stdin
        assert process.stdout
        reply = b""
        with suppress(OSError), process:  # It has died, or been stopped meanwhile.
            process.stdin.write(request)
            process.stdin.flush()
            reply = process.stdout.read()
        with self._lock:
            was_stopped = self._running.pop(process.pid, None) is None
        with suppress(EOFError, pickle.UnpicklingError):
            return cast(Report | Exception, pickle.loads(reply))
        if was_stopped:
            return Report("crash", fault=Fault(Cause.TOTAL_TIME))
        problem = Message("The process that was watching the program was killed.")
        return Report("crash", problem=problem)
