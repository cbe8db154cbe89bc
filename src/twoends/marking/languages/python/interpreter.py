"""A Python process that runs row after row, and is replaced whenever a program spoils it."""

import json
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from twoends.game import Row
from twoends.marking.outcome import MOST_ITEMS, Cause, Entry, Fault, Outcome, input_text
from twoends.marking.question import Question
from twoends.marking.running import descendants
from twoends.marking.running.commands import exit_fault
from twoends.marking.running.supervisor import Supervisor, answer_bytes

_HOST = Path(__file__).with_name("host.py")
# What a script raises when it expects its input in another form.
_INPUT_ERRORS = ("EOFError", "ValueError", "SyntaxError")


class Interpreter:
    def __init__(self, supervisor: Supervisor) -> None:
        self._supervisor = supervisor
        self._process: subprocess.Popen[bytes] | None = None
        self._replies: SimpleQueue[bytes] = SimpleQueue()

    def run(
        self,
        entry: Entry,
        question: Question,
        code: bytes,
        uses_numpy: bool,
        cards: Row,
        seconds: float,
        earlier: Row,
    ) -> Outcome:
        supervisor = self._supervisor
        supervisor.feed("" if entry.function else input_text(cards))
        if self._process and self._process.poll() is not None:
            self._close()
        process = self._process or self._start()
        request = {
            "root": str(supervisor.files),
            "path": str(supervisor.files / entry.file),
            "streams": list(map(str, supervisor.streams)),
            "code": code,
            "function": entry.function,
            "construct": question.construct,
            "arguments": question.arguments,
            "earlier_calls": question.calls(earlier) if earlier else [],
            "calls": question.calls(cards),
            "most_items": len(cards) + 2 if cards else MOST_ITEMS,
            "uses_numpy": uses_numpy,
        }
        assert process.stdin
        with suppress(OSError):
            pickle.dump(request, process.stdin)
            process.stdin.flush()
        reply: dict[str, Any] = {}

        def finishes_within(patience: float) -> bool:
            with suppress(Empty, ValueError):
                reply.update(json.loads(self._replies.get(timeout=patience)))
                return True
            return process.poll() is not None

        fault = supervisor.watch(finishes_within, seconds)
        if fault or not reply.get("reusable"):
            self._close()
        if not fault and reply:
            fault = self._fault_in(reply, entry)
        elif not fault:
            fault = exit_fault(supervisor, process.returncode)
            fault = fault or (Fault(Cause.ERROR) if entry.function else None)
        printed = supervisor.read(supervisor.streams.output, answer_bytes(len(cards)))
        returned = reply.get("returned", [])
        return Outcome(
            printed if entry.prints else None,
            returned if question.kind.answers_each else next(iter(returned), None),
            reply.get("shown", ""),
            fault,
            misread_input=not entry.function
            and (reply.get("input_left") or reply.get("error") in _INPUT_ERRORS),
            shares_rows=reply.get("shares_rows", False),
        )

    def _close(self) -> None:
        if self._process:
            descendants.end(self._process)
            assert self._process.stdin
            with suppress(OSError):
                self._process.stdin.close()
            self._process = None

    def _start(self) -> subprocess.Popen[bytes]:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self._process = self._supervisor.start(
            [sys.executable, "-P", str(_HOST)], self._supervisor.files, **pipes
        )
        self._replies = SimpleQueue()
        arguments = (self._process.stdout, self._replies)
        threading.Thread(target=_forward_lines, args=arguments, daemon=True).start()
        return self._process

    def _fault_in(self, reply: dict[str, Any], entry: Entry) -> Fault | None:
        if "error" not in reply:
            return None
        if reply["error"] == "MemoryError":
            return Fault(Cause.MEMORY)
        words = self._supervisor.without_paths(reply["words"])
        name = reply["error"]
        cause = Cause.END_OF_INPUT if name == "EOFError" else Cause.ERROR
        return Fault(cause, words, 0, entry.prints and name in ("EOFError", "SystemExit"), name)


def _forward_lines(pipe: IO[bytes], lines: SimpleQueue[bytes]) -> None:
    with pipe:
        for line in pipe:
            lines.put(line)
