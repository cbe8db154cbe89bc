"""Working on submissions side by side, in worker processes."""

import pickle
import subprocess
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import cast

from twoends.i18n import Message, language
from twoends.marking.fault import Cause, Fault
from twoends.marking.finding import Finding
from twoends.marking.work import Job
from twoends.programs.conditions import Conditions
from twoends.programs.sandbox import descendants, machine
from twoends.programs.sandbox.machine import MachineError
from twoends.programs.submission import Submission
from twoends.programs.turns import Turns
from twoends.solver.compiled.workers import usable_cores

_NO_CTRL_C = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
# Seeking garbage as often as usual would take a tenth of a worker's start.
_WORKER = "import gc; gc.set_threshold(50_000); from twoends.programs.worker import main; main()"
# Starting Python and writing the report are not the submission's doing.
_GRACE_SECONDS = 2
# The others go on this far while one submission holds up the line.
_AHEAD_PER_CORE = 32
# What a program may write and print, and as much again before it is noticed.
_DISK_PER_CORE = 512 << 20
# A worker that one submission has swollen is not kept.
_MOST_BYTES_KEPT = 200 << 20

_Reply = list[Finding] | Exception | None


def mark_all(
    jobs: Sequence[Job], loaders: Iterable[Callable[[], Submission]], conditions: Conditions
) -> Generator[tuple[Submission, list[Finding]], None, None]:
    """Each submission in order, with a finding for each job. Close it to stop the work.

    A submission is loaded shortly before its turn, so a large class needs no more memory. If this
    machine fails on one, and again when it runs alone, a `MachineError` gives its index.
    """
    workers, threads = _Workers(jobs, conditions), ThreadPoolExecutor(usable_cores())
    futures = (threads.submit(workers.mark, index, load) for index, load in enumerate(loaders))
    try:
        pending = deque(islice(futures, _most_pending()))
        while pending:
            if wait([pending[0]], timeout=0.2).done:
                yield pending.popleft().result()
                pending += islice(futures, 1)
            workers.stop_those_over(len(jobs) * conditions.timeout + _GRACE_SECONDS)
    finally:
        workers.dismiss()
        threads.shutdown(cancel_futures=True)
        workers.close_the_idle()


def _most_pending() -> int:
    """On a disk that programs could fill, none runs beside another, or while our caller writes."""
    has_room = machine.free_bytes(tempfile.gettempdir()) >= _DISK_PER_CORE * usable_cores()
    return _AHEAD_PER_CORE * usable_cores() if has_room else 1


class _Process:
    """One worker. `worker.py` says how it speaks."""

    def __init__(self) -> None:
        # Out of the terminal's reach: on Ctrl-C, the program has to be ended before it.
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-c", _WORKER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if sys.flags.dev_mode else subprocess.DEVNULL,
            start_new_session=True,
            creationflags=_NO_CTRL_C,
        )
        import psutil  # While the worker starts.

        self._watched = psutil.Process(self._popen.pid)
        self._seconds_before = 0.0
        self.was_ready = self.was_stopped = False

    def ask(self, request: bytes) -> _Reply:
        """None if it has died, or been stopped meanwhile."""
        assert self._popen.stdin
        assert self._popen.stdout
        self.was_ready = False
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            self._popen.stdin.write(request)
            self._popen.stdin.flush()
            self.was_ready = bool(self._popen.stdout.read(1))
            return cast(_Reply, pickle.load(self._popen.stdout))
        return None

    def stop_if_over(self, seconds: float) -> None:
        import psutil

        with suppress(psutil.Error):
            if not self.was_stopped and self._seconds() - self._seconds_before >= seconds:
                self.was_stopped = True
                # Suspended, it starts nothing, and still adopts its orphans.
                self._watched.suspend()
                descendants.kill_all(self._watched)
                self._watched.kill()

    def can_go_on(self) -> bool:
        """If it can, its clock starts again."""
        import psutil

        with suppress(psutil.Error):
            self._seconds_before = self._seconds()
            return not self.was_stopped and self._watched.memory_info().rss < _MOST_BYTES_KEPT
        return False

    def close(self) -> None:
        with suppress(OSError), self._popen:
            pass

    def _seconds(self) -> float:
        return sum(self._watched.cpu_times()[:2])


class _Workers:
    """Starting a worker is costly, so one that has done well takes another submission."""

    def __init__(self, jobs: Sequence[Job], conditions: Conditions) -> None:
        self._jobs, self._conditions = jobs, conditions
        self._busy: set[_Process] = set()
        self._idle: list[_Process] = []
        self._dismissed = False
        self._lock = threading.Lock()
        self._turns = Turns()

    def mark(self, index: int, load: Callable[[], Submission]) -> tuple[Submission, list[Finding]]:
        submission = load()
        with self._turns.shared(), suppress(MachineError):
            if (findings := self._attempt(submission, is_alone=False)) is not None:
                return submission, findings
        try:
            with self._turns.alone():
                self.close_the_idle()
                findings = self._attempt(submission, is_alone=True)
        except MachineError as error:
            error.index = index
            raise
        if findings is None:
            problem = Message("The process that was watching the program was killed.")
            findings = [Finding("crash", problem=problem)] * len(self._jobs)
        return submission, findings

    def stop_those_over(self, seconds: float) -> None:
        """A worker times the program, and this times the worker's own parsing and reading."""
        with self._lock:
            for process in self._busy:
                process.stop_if_over(seconds)

    def close_the_idle(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().close()

    def dismiss(self) -> None:
        self._dismissed = True
        self.stop_those_over(0)

    def _attempt(self, submission: Submission, *, is_alone: bool) -> list[Finding] | None:
        """The submission's findings, or None if the worker was killed or asks to be tried alone."""
        try:
            with tempfile.TemporaryDirectory(prefix="twoends-", ignore_cleanup_errors=True) as name:
                scratch = Path(name).resolve()
                request = (self._jobs, submission, self._conditions, scratch, language(), is_alone)
                result = self._ask(pickle.dumps(request))
        except (MemoryError, OSError) as error:
            if shortage := machine.shortage_in(error):
                raise machine.failure(shortage) from None
            raise
        if isinstance(result, Exception):
            raise result
        return result

    def _ask(self, request: bytes) -> _Reply:
        with self._lock:
            if self._dismissed:
                return CancelledError()
            process = self._idle.pop() if self._idle else _Process()
            self._busy.add(process)
        reply = process.ask(request)
        with self._lock:
            self._busy.remove(process)
            if isinstance(reply, list) and process.can_go_on():
                self._idle.append(process)
                return reply
        process.close()
        if reply is None and process.was_stopped:
            fault = Fault(Cause.TOTAL_TIME, limit=self._conditions.timeout)
            return [Finding("crash", fault=fault)] * len(self._jobs)
        if not process.was_ready:
            return machine.failure(Message("a worker process could not start"))
        return reply
