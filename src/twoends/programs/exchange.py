"""Handing a row to a process, and collecting what it gave."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from twoends.marking.fault import Fault
from twoends.marking.program import Entry, Probe, Response
from twoends.marking.question import Question, input_text
from twoends.paths import real_path
from twoends.programs.replies import Locator, replies_in, response_from
from twoends.programs.sandbox.supervisor import Supervisor

# Runs a probe for at most so many seconds.
Runner = Callable[[Probe, float], Fault | None]


def exchange(
    supervisor: Supervisor,
    entry: Entry,
    question: Question,
    run: Runner,
    locate: Locator,
    probe: Probe,
    seconds: float,
) -> Response:
    named = _named_files(supervisor, entry, question)
    reads_the_row = entry.is_whole_program and not question.literal
    text = input_text(probe.cards, question.layout, probe.earlier) if reads_the_row else ""
    supervisor.feed("" if named else text)
    with supervisor.lock, suppress(OSError):
        for path in named:
            path.unlink(missing_ok=True)
        for path in named[:1]:
            with path.open("x", newline="") as file:
                file.write(text)

    fault = run(probe, seconds)

    outputs = [supervisor.streams.output, *_named_files(supervisor, entry, question)[1:]]
    table_bytes = 16_384 + 32 * len(probe.cards) ** 2
    printed = supervisor.read(outputs[-1], table_bytes) if entry.prints else None
    replies = list(replies_in(supervisor.replies()))
    response = response_from(replies, entry, question, printed, fault, locate)
    supervisor.symptoms.note(response.fault)
    lacks = {str(reply["lacks"]) for reply in replies if "lacks" in reply}
    supervisor.symptoms.note_lacks(lacks, response.fault)
    return response


def _named_files(supervisor: Supervisor, entry: Entry, question: Question) -> list[Path]:
    """A link that a program left must not lead us out of its folder."""
    paths = [supervisor.folder_of(entry.file) / name for name in question.files]
    return paths if all(real_path(path) == path for path in paths) else []
