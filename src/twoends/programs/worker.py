"""The process that works on submissions, one after another. It never runs their code itself.

Each request comes on its standard input. It answers with an empty line once it is ready, since a
worker that ends before that owes it to no student, and then with the findings. In their place, None
asks to be tried again alone. It stops and cleans up when its input closes, which happens however
the run that started it ends.
"""

import os
import pickle
import shutil
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from twoends.errors import TwoEndsError, excerpt, message_of
from twoends.i18n import Message, set_language
from twoends.marking.finding import Finding
from twoends.marking.work import Job
from twoends.programs.conditions import Conditions
from twoends.programs.sandbox import descendants, machine, tools
from twoends.programs.sandbox.machine import CannotRunError
from twoends.programs.sandbox.supervisor import Supervisor
from twoends.programs.sandbox.webassembly import WebAssembly
from twoends.programs.sandbox.webassembly.lacks import real_lacks
from twoends.programs.submission import Submission
from twoends.programs.workspace import Workspace

# A sum of a thousand terms is a syntax tree a thousand deep.
_MOST_DEPTH = 15_000


class _DoubtfulError(Exception):
    """The findings may owe something to the other workers."""


class _Worker:
    def __init__(self) -> None:
        self._supervisor: Supervisor | None = None
        self._requests = SimpleQueue[Any]()

    def serve(self) -> None:
        # On Windows, a read that waits on standard input itself can block the loading of a library.
        lifeline = os.fdopen(os.dup(0), "rb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        threading.Thread(target=self._listen, args=[lifeline], daemon=True).start()
        with open(1, "wb") as output:
            while True:
                reply = self._reply_to(*self._requests.get())
                pickle.dump(reply, output)
                output.flush()

    def _reply_to(
        self,
        jobs: Sequence[Job],
        submission: Submission,
        conditions: Conditions,
        scratch: Path,
        language: str,
        is_alone: bool,
    ) -> object:
        set_language(language)
        self._supervisor = supervisor = Supervisor(scratch, submission.files, conditions.isolation)
        workspace = Workspace(submission, conditions, supervisor)
        os.write(1, b"\n")
        try:
            return [_finding_or_obstacle(job, workspace, supervisor, is_alone) for job in jobs]
        except TwoEndsError as error:  # The user's to mend, such as a mistyped --run.
            return error
        except _DoubtfulError:
            return None
        finally:
            with suppress(OSError):
                supervisor.close()

    def _listen(self, lifeline: IO[bytes]) -> None:
        try:
            while True:
                self._requests.put(pickle.load(lifeline))
        finally:
            with suppress(OSError):
                if self._supervisor:
                    self._supervisor.lock.acquire()
                    descendants.kill_all()
                    shutil.rmtree(self._supervisor.scratch, ignore_errors=True)
            os._exit(0)


def main() -> None:
    sys.setrecursionlimit(_MOST_DEPTH)
    _Worker().serve()


def _finding_or_obstacle(
    job: Job, workspace: Workspace, supervisor: Supervisor, is_alone: bool
) -> Finding:
    try:
        return _fair_finding(job, workspace, supervisor, is_alone)
    except CannotRunError as error:
        return Finding("unreadable", obstacle=message_of(error))


def _fair_finding(
    job: Job, workspace: Workspace, supervisor: Supervisor, is_alone: bool
) -> Finding:
    """The job's finding. If this machine may be to blame for it, an error is raised instead."""
    finding, symptoms = _finding(job, workspace, supervisor), supervisor.symptoms
    if isinstance(supervisor.isolation, WebAssembly):
        # A guess may be correct only because it passed over the function that could not run.
        if lacks := real_lacks(symptoms.fatal_lacks if finding.is_correct else symptoms.lacks):
            raise supervisor.isolation.lacks(", ".join(lacks))
        symptoms.failed_tools.clear()  # Its only tool was seen to work, before any marking.
    if finding.is_correct:
        return finding
    if symptoms.suggest_shortage and not is_alone:
        raise _DoubtfulError  # Another submission may have caused it, and be gone by now.
    if is_alone:  # What this one has taken must not fail the tests below.
        supervisor.free_everything()
    if symptoms.suggest_shortage:
        machine.require_resources(supervisor.scratch, symptoms.disk_needed)
    for tool in sorted(symptoms.failed_tools):
        tools.require_working(tool, supervisor.isolation, supervisor.scratch)
    return finding


def _finding(job: Job, workspace: Workspace, supervisor: Supervisor) -> Finding:
    try:
        workspace.start_afresh()
        finding, problem = job(workspace), workspace.submission.problem
        return finding.warned(problem) if problem and not finding.problem else finding
    except TwoEndsError:
        raise
    except Exception as error:
        if shortage := machine.shortage_in(error):
            # A source that is nested too deeply gives a MemoryError, on any machine.
            if isinstance(error, OSError) and not supervisor.has_run_anything:
                raise machine.failure(shortage) from None
            supervisor.symptoms.suggest_shortage = True
        words = excerpt(supervisor.without_paths(f"{type(error).__name__}: {error}"), 200)
        return Finding("crash", problem=Message("Checking it failed: {error}", error=words))
