"""Running one command to its end, or to a limit."""

import math
import os
import shutil
import signal
import threading
from collections.abc import Sequence

from twoends.errors import TwoEndsError, excerpt, reason_for
from twoends.marking.fault import Cause, Fault
from twoends.programs.sandbox import descendants, machine
from twoends.programs.sandbox.bubblewrap import Bubblewrap
from twoends.programs.sandbox.supervisor import Supervisor

_MOST_ERROR_BYTES = 4000


def build(supervisor: Supervisor, file: str, words: Sequence[str]) -> Fault | None:
    supervisor.feed("")
    with supervisor.building():
        fault = execute(supervisor, file, words, math.inf)
    if fault and not fault.is_limit:
        # A compiler's first complaint is the one that matters, and some write it to stdout.
        outputs = (supervisor.streams.output, supervisor.streams.errors)
        said = (supervisor.read(path, _MOST_ERROR_BYTES, from_end=False) for path in outputs)
        fault = Fault(Cause.ERROR, "".join(said).strip() or fault.words, fault.status)
        _suspect(supervisor, words[0])
    supervisor.symptoms.note(fault, is_build=True)
    return fault


def _suspect(supervisor: Supervisor, command: str) -> None:
    if not _is_the_student_s(supervisor, command):
        supervisor.symptoms.failed_tools.add(command)


def _is_the_student_s(supervisor: Supervisor, command: str) -> bool:
    is_relative_path = bool(os.path.dirname(command)) and not os.path.isabs(command)
    return is_relative_path or command.startswith(str(supervisor.scratch))


def exit_fault(supervisor: Supervisor, status: int) -> Fault | None:
    if status == 0:
        return None
    if isinstance(supervisor.isolation, Bubblewrap) and 128 < status <= 128 + signal.NSIG:
        status = 128 - status  # That is how bubblewrap reports a signal.
    words = supervisor.read(supervisor.streams.errors, _MOST_ERROR_BYTES).strip()
    last_words = "\n".join(words.splitlines()[-12:])
    if "End_of_file" in words:  # OCaml's
        return Fault(Cause.END_OF_INPUT, last_words, status, harmless=True)
    # A signal is a negative status; on Windows a crash is a huge one.
    return Fault(Cause.ERROR, last_words, status, harmless=0 < status < 1 << 30 and not words)


def execute(
    supervisor: Supervisor, file: str, words: Sequence[str], seconds: float
) -> Fault | None:
    folder, streams = supervisor.folder_of(file), supervisor.streams
    with (
        streams.input.open("rb") as stdin,
        streams.output.open("ab") as stdout,
        streams.errors.open("ab") as stderr,
    ):
        try:
            process = supervisor.start(words, folder, stdin=stdin, stdout=stdout, stderr=stderr)
        except OSError as error:
            if machine.shortage_in(error):
                raise
            name = excerpt(supervisor.without_paths(words[0]), 200)
            failure = TwoEndsError(
                "cannot run {command}: {reason}", command=name, reason=reason_for(error)
            )
            # A missing tool is the user's to mend; a file that will not start is the student's.
            if _is_the_student_s(supervisor, words[0]) or shutil.which(words[0]):
                _suspect(supervisor, words[0])
                return Fault(Cause.ERROR, str(failure))
            raise failure from None

    # `wait` with a time limit polls, and would add a third to each row.
    waiting = threading.Thread(target=process.wait, daemon=True)

    def finishes_within(patience: float) -> bool:
        waiting.join(patience)
        return not waiting.is_alive()

    try:
        waiting.start()
        limit = supervisor.watch(finishes_within, seconds)
    finally:
        descendants.end(process)
    # A command that is given none of the student's files is itself the program.
    is_runtime = any(str(supervisor.scratch) in word for word in words[1:])
    if is_runtime and process.returncode and not limit:
        _suspect(supervisor, words[0])
    return limit or exit_fault(supervisor, process.returncode)
