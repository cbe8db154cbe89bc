"""Failures of this machine: their symptoms, and the tests that confirm them.

A program can show any symptom at will. So only a test of our own, made once the program and its
files are gone, puts the blame on the machine.
"""

import errno
import os
import re
import shutil
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path

from twoends.errors import TwoEndsError
from twoends.i18n import N_, Message
from twoends.marking.fault import Cause, Fault

_NO_DISK = N_("the temporary disk is full")
_NO_MEMORY = N_("there is no memory left")
_NO_PROCESS = N_("no more processes can be started")
_NO_DESCRIPTOR = N_("no more files can be opened")
_BY_NUMBER = {
    errno.ENOSPC: _NO_DISK,
    errno.EDQUOT: _NO_DISK,
    errno.ENOMEM: _NO_MEMORY,
    errno.EAGAIN: _NO_PROCESS,
    errno.EMFILE: _NO_DESCRIPTOR,
    errno.ENFILE: _NO_DESCRIPTOR,
}
# As the C library, compilers and runtimes word them.
_BY_WORDS = {
    "no space left|quota exceeded": _NO_DISK,
    "allocate memory|out of memory|memory exhausted|bad_alloc|MemoryError": _NO_MEMORY,
    "insufficient memory|(not|failed to) (reserve|map) |Killed signal": _NO_MEMORY,
    "temporarily unavailable|(new|native) (OS )?thread|pthread_create|cannot fork": _NO_PROCESS,
    "too many open files": _NO_DESCRIPTOR,
}
# SIGKILL, with which the system ends a process when memory runs out.
_KILLED = -9

# With less than these, no work could be marked.
_FULL_BYTES = 1 << 20
_BYTES_TO_RUN, _BYTES_TO_BUILD = 8 << 20, 64 << 20
_LEAST_MEMORY = 128 << 20
_LEAST_PROCESSES = 8
_LEAST_DESCRIPTORS = 16


class MachineError(TwoEndsError):
    """No verdict can be given. `index` is the submission's place among those being marked."""

    index = 0


class CannotRunError(TwoEndsError):
    """This machine lacks a tool, a module or a means of isolation that some work needs."""


class Symptoms:
    """What was seen during one question."""

    def __init__(self) -> None:
        self.suggest_shortage = False
        self.failed_tools: set[str] = set()
        self.disk_needed = _BYTES_TO_RUN
        # What the program sought in WebAssembly and did not find, and what of that it died of.
        self.lacks: set[str] = set()
        self.fatal_lacks: set[str] = set()

    def note_lacks(self, lacks: set[str], fault: Fault | None) -> None:
        self.lacks |= lacks
        self.fatal_lacks |= lacks if fault else set()

    def note(self, fault: Fault | None, *, is_build: bool = False) -> None:
        if fault and _suggests_shortage(fault):
            self.suggest_shortage = True
            if is_build:
                self.disk_needed = _BYTES_TO_BUILD


def shortage_in(error: BaseException) -> Message | None:
    if isinstance(error, OSError) and error.errno in _BY_NUMBER:
        return Message(_BY_NUMBER[error.errno])
    return shortage_named_in(f"{type(error).__name__}: {error}")


def shortage_named_in(words: str) -> Message | None:
    found = (text for pattern, text in _BY_WORDS.items() if re.search(pattern, words, re.I))
    return next(map(Message, found), None)


def failure(reason: Message) -> MachineError:
    return MachineError(N_("this machine failed, so nothing was marked: {reason}"), reason=reason)


def is_disk_full(folder: Path) -> bool:
    return free_bytes(folder) < _FULL_BYTES


def free_bytes(folder: Path | str) -> float:
    """The room that is left on this folder's disk. It is infinite if the disk does not say."""
    try:
        usage = shutil.disk_usage(folder)
    except OSError:
        return float("inf")
    return usage.free if usage.total else float("inf")


def require_resources(folder: Path, disk_bytes: int) -> None:
    try:
        _take_descriptors()
        _take_memory()
        _take_processes()
        _take_disk(folder, disk_bytes)
    except (MemoryError, OSError, RuntimeError) as error:
        if shortage := shortage_in(error):
            raise failure(shortage) from None


def _suggests_shortage(fault: Fault) -> bool:
    if fault.limit:  # One of ours was reached.
        return False
    ran_out = fault.cause in (Cause.DISK, Cause.MEMORY) or fault.status == _KILLED
    return ran_out or bool(shortage_named_in(fault.words))


def _take_descriptors() -> None:
    with ExitStack() as stack:
        for _each in range(_LEAST_DESCRIPTORS):
            stack.enter_context(open(os.devnull, "rb"))


def _take_memory() -> None:
    import mmap

    import psutil

    mmap.mmap(-1, _LEAST_MEMORY).close()
    if psutil.virtual_memory().available < _LEAST_MEMORY:
        raise MemoryError


def _take_processes() -> None:
    """Start a few threads, which the system counts as processes."""
    is_over = threading.Event()
    try:
        for _each in range(_LEAST_PROCESSES):
            threading.Thread(target=is_over.wait).start()
    finally:
        is_over.set()


def _take_disk(folder: Path, size: int) -> None:
    with tempfile.TemporaryFile(dir=folder) as file:
        for _each in range(size // _FULL_BYTES):
            file.write(os.urandom(_FULL_BYTES))  # A disk may compress anything else.
