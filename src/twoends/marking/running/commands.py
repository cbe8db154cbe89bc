"""Programs that are started anew for each row, and the commands that build them."""

import math
import shutil
import signal
import subprocess
from collections.abc import Sequence

from twoends.errors import TwoEndsError, excerpt, reason_for
from twoends.game import Row
from twoends.marking.outcome import Cause, Fault, Outcome, Program, input_text
from twoends.marking.running import descendants
from twoends.marking.running.supervisor import Supervisor, answer_bytes

_MOST_ERROR_BYTES = 4000


def command(supervisor: Supervisor, file: str, words: Sequence[str]) -> Program:
    def run(cards: Row, seconds: float, earlier: Row) -> Outcome:
        fault = _execute(supervisor, file, words, input_text(cards), seconds)
        printed = supervisor.read(supervisor.streams.output, answer_bytes(len(cards)))
        return Outcome(printed, fault=fault)

    return run


def build(supervisor: Supervisor, file: str, words: Sequence[str]) -> Fault | None:
    fault = _execute(supervisor, file, words, "", math.inf)
    if fault is None or fault.is_limit:
        return fault
    # A compiler's first complaint is the one that matters, and some write it to stdout.
    outputs = supervisor.streams[1:]
    said = (supervisor.read(path, _MOST_ERROR_BYTES, from_end=False) for path in outputs)
    return Fault(Cause.ERROR, "".join(said).strip(), fault.status)


def exit_fault(supervisor: Supervisor, status: int) -> Fault | None:
    if status == 0:
        return None
    if supervisor.isolation and 128 < status <= 128 + signal.NSIG:  # How bubblewrap reports one.
        status = 128 - status
    words = supervisor.read(supervisor.streams.errors, _MOST_ERROR_BYTES).strip()
    last_words = "\n".join(words.splitlines()[-12:])
    if "End_of_file" in words:  # OCaml's
        return Fault(Cause.END_OF_INPUT, last_words, status, harmless=True)
    # A signal is a negative status; on Windows a crash is a huge one.
    return Fault(Cause.ERROR, last_words, status, harmless=0 < status < 1 << 30 and not words)


def _execute(
    supervisor: Supervisor, file: str, words: Sequence[str], text: str, seconds: float
) -> Fault | None:
    folder, streams = supervisor.folder_of(file), supervisor.streams
    supervisor.feed(text)
    with (
        streams.input.open("rb") as stdin,
        streams.output.open("ab") as stdout,
        streams.errors.open("ab") as stderr,
    ):
        try:
            process = supervisor.start(words, folder, stdin=stdin, stdout=stdout, stderr=stderr)
        except OSError as error:
            name = excerpt(supervisor.without_paths(words[0]), 200)
            failure = TwoEndsError(
                "cannot run {command}: {reason}", command=name, reason=reason_for(error)
            )
            # A missing tool is the user's to mend; a file that will not start is the student's.
            if words[0].startswith((str(supervisor.scratch), ".")) or shutil.which(words[0]):
                return Fault(Cause.ERROR, str(failure))
            raise failure from None

    def finishes_within(patience: float) -> bool:
        try:
            process.wait(patience)
        except subprocess.TimeoutExpired:
            return False
        return True

    try:
        limit = supervisor.watch(finishes_within, seconds)
    finally:
        descendants.end(process)
    return limit or exit_fault(supervisor, process.returncode)
