"""A submission's clock, and the limits on whatever runs in its scratch folder."""

import os
import re
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from twoends.decoding import NOT_ASCII, decoded
from twoends.marking.fault import Cause, Fault
from twoends.programs.sandbox import descendants, machine, webassembly
from twoends.programs.sandbox.folders import Folders
from twoends.programs.sandbox.isolation import Isolation
from twoends.programs.sandbox.launcher import MOST_OUTPUT, Launcher, prepare_this_process

MOST_MEMORY = 1 << 30
MOST_WRITTEN = 64 << 20
MOST_PROCESSES = 64
_TICK_SECONDS = 0.02
_MOST_EARLIER_REPLIES = 1 << 20


class Supervisor:
    def __init__(
        self, scratch: Path, contents: Mapping[str, bytes], isolation: Isolation | None
    ) -> None:
        self.scratch, self.contents, self.isolation = scratch, contents, isolation
        self._folders = folders = Folders(scratch, contents)
        self.files, self.temporary, self.streams = folders.files, folders.temporary, folders.streams
        self._launcher = Launcher(folders, isolation)
        self.lock = threading.Lock()  # Whoever holds it sees no new file or process.
        self.between_questions: list[Callable[[], None]] = []
        self.at_the_end: list[Callable[[], None]] = []
        self.symptoms = machine.Symptoms()
        self._seconds_given = self._seconds_left = self._next_weighing = 0.0
        self._is_building = False
        self._earlier_replies = 0
        self._usage = descendants.Usage(0, 0, {}, False)
        self._watched_until = time.process_time()
        prepare_this_process()

    def start_afresh(self, seconds: float) -> bool:
        """Nothing that one question's program did or took is held against the next.

        Say whether what was built is still there.
        """
        self._give(seconds)
        for renew in self.between_questions:
            renew()
        self._launcher.drop_private_folders()
        if not (is_untouched := self._folders.is_untouched()):
            self._end_programs_and(self._folders.lay_out)
        self._give(seconds)
        self.symptoms = machine.Symptoms()
        return is_untouched

    @property
    def has_run_anything(self) -> bool:
        return self._launcher.has_started

    def free_everything(self) -> None:
        """End every program and empty the folder. Nothing can then run before `start_afresh`."""
        self._end_programs_and(self._folders.empty)

    def close(self) -> None:
        """Leave no process and no file for the next submission."""
        for close in self.at_the_end:
            close()
        self.free_everything()

    def _give(self, seconds: float) -> None:
        self._seconds_given = self._seconds_left = seconds
        self._watched_until = time.process_time()

    def _end_programs_and(self, tidy: Callable[[], None]) -> None:
        if self.has_run_anything:
            descendants.kill_all()
        with self.lock:
            tidy()

    @contextmanager
    def building(self) -> Iterator[None]:
        """What is written meanwhile is kept, and does not count as the program's."""
        self._is_building = True
        try:
            with self._folders.building():
                yield
                self._launcher.drop_private_folders()
        finally:
            self._is_building = False

    def folder_of(self, file: str) -> Path:
        return self.files / Path(file).parent

    def as_programs_see(self, path: Path) -> str:
        """The name by which a program knows this path of the scratch folder."""
        if isinstance(self.isolation, webassembly.WebAssembly):
            return str(webassembly.SCRATCH.joinpath(*path.relative_to(self.scratch).parts))
        return str(path)

    def new_folder(self) -> Path:
        return self._folders.new_build_folder()

    def feed(self, text: str) -> None:
        """Make `text` the next run's input, and start its outputs and its replies afresh."""
        streams = self.streams
        with self.lock:
            for path, content in (
                (streams.input, text),
                (streams.output, ""),
                (streams.errors, ""),
            ):
                if content or _size(path, if_missing=-1):
                    path.write_bytes(content.encode())
            # Emptying a file takes as long as running a row, so earlier replies may stay a while.
            self._earlier_replies = _size(streams.replies, if_missing=-1)
            if not 0 <= self._earlier_replies <= _MOST_EARLIER_REPLIES:
                streams.replies.write_bytes(b"")
                self._earlier_replies = 0

    def replies(self) -> str:
        """What the driver has written since `feed`."""
        new_bytes = _size(self.streams.replies) - self._earlier_replies
        return self.read(self.streams.replies, min(max(new_bytes, 0), MOST_OUTPUT))

    def start(self, words: Sequence[str], folder: Path, **streams: Any) -> subprocess.Popen[bytes]:
        with self.lock:
            return self._launcher.start(words, folder, **streams)

    def wait_off_the_clock(self, finishes_within: Callable[[float], bool], seconds: float) -> bool:
        """Wait for work that is not the program's, and say whether it finished in time."""
        self._seconds_left -= time.process_time() - self._watched_until
        deadline = time.monotonic() + seconds
        while not (finished := finishes_within(_TICK_SECONDS)) and time.monotonic() < deadline:
            self._usage = descendants.usage()  # The program pays only for what is used after this.
        self._watched_until = time.process_time()
        return finished

    def watch(self, finishes_within: Callable[[float], bool], seconds: float) -> Fault | None:
        """Wait for a run to finish, or name the limit that it reaches.

        The clock counts computing and sleeping, but not waiting for a processor: a busy machine
        makes a run longer without making the program slower.
        """
        self._seconds_left -= time.process_time() - self._watched_until  # Our own work counts too.
        has_time = self._seconds_left > 0
        fault = self._limit_reached(finishes_within, seconds) if has_time else self._out_of_time()
        self._watched_until = time.process_time()
        if self._folders.lacks_a_folder():
            fault = Fault(Cause.FOLDER)
        if fault and fault.cause in (Cause.DISK, Cause.FOLDER):
            self._end_programs_and(self._folders.clear)
        return fault

    def _limit_reached(
        self, finishes_within: Callable[[float], bool], seconds: float
    ) -> Fault | None:
        spent, then = 0.0, time.monotonic()
        is_first_tick = True
        while True:
            finished = finishes_within(_TICK_SECONDS)
            if max(map(_size, self.streams)) >= MOST_OUTPUT:
                return Fault(Cause.OUTPUT, limit=MOST_OUTPUT)
            if self._has_written_too_much():
                return Fault(Cause.DISK, limit=MOST_WRITTEN)
            if machine.is_disk_full(self.scratch):
                return Fault(Cause.DISK)
            if finished:
                return None
            usage, now = descendants.usage(), time.monotonic()
            charge = _seconds_used(self._usage, usage, now - then)
            self._seconds_left -= charge
            # The first reading also covers earlier rows that were too brief to be measured.
            spent += 0 if is_first_tick else charge
            self._usage, then, is_first_tick = usage, now, False
            if usage.processes > MOST_PROCESSES:
                return Fault(Cause.PROCESSES, limit=MOST_PROCESSES)
            if usage.resident_bytes > MOST_MEMORY:
                return Fault(Cause.MEMORY, limit=MOST_MEMORY)
            if spent >= seconds or self._seconds_left <= 0:
                is_this_run = spent >= seconds / 2
                return Fault(Cause.ROW_TIME, limit=seconds) if is_this_run else self._out_of_time()

    def _has_written_too_much(self) -> bool:
        """The files are not weighed after each brief run, and less often if there are many."""
        if self._is_building or time.monotonic() < self._next_weighing:
            return False
        began = time.process_time()
        is_too_much = self._folders.has_grown_by(MOST_WRITTEN)
        pause = max(_TICK_SECONDS / 2, 10 * (time.process_time() - began))
        self._next_weighing = 0 if is_too_much else time.monotonic() + pause
        return is_too_much

    def _out_of_time(self) -> Fault:
        return Fault(Cause.TOTAL_TIME, limit=self._seconds_given)

    def read(self, path: Path, most_bytes: int, *, from_end: bool = True) -> str:
        try:
            with path.open("rb") as file:
                size = _size(path)
                file.seek(max(size - most_bytes, 0) if from_end else 0)
                data = file.read(min(size, most_bytes))  # Room is made for all that is asked.
        except OSError:
            return ""
        if len(data) == most_bytes:  # The cut may have split a character.
            data = data.lstrip(NOT_ASCII) if from_end else data.rstrip(NOT_ASCII)
        return self.without_paths(decoded(data).text)

    def without_paths(self, text: str) -> str:
        """The scratch folder's name differs from run to run, and means nothing to a student."""
        for folder in (self.files, self.temporary):
            text = text.replace(f"{folder}{os.sep}", "")
            text = text.replace(f"{self.as_programs_see(folder)}/", "")
        return re.sub(r"\bbuild-\w{8}[/\\]", "", text)


def _seconds_used(before: descendants.Usage, after: descendants.Usage, elapsed: float) -> float:
    computing = sum(
        max(seconds - before.processor_seconds.get(pid, 0), 0)
        for pid, seconds in after.processor_seconds.items()
    )
    if computing or after.wants_processor:
        # A loop of short-lived processes shows no time of its own, yet must reach the limit.
        return max(computing, _TICK_SECONDS / 20)
    # A longer gap means that we, and not the program, were kept waiting.
    return min(elapsed, 2 * _TICK_SECONDS)


def _size(path: Path, if_missing: int = 0) -> int:
    try:
        return os.path.getsize(path)
    except OSError:
        return if_missing
