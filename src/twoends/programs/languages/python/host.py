"""The process in which Python programs run, with or without bubblewrap around it.

It hands each request to `running.py`. Where it forks, the request None announces another question,
which a fresh process then serves.
"""

import functools
import io
import os
import pickle
import sys
import threading
from contextlib import suppress
from typing import IO, Any

from twoends.programs.languages.python import forking, running


def serve(*, hides_solver: bool, forks: bool) -> None:
    # Far from any number that a function may be handed, and take for a file to open.
    requests = os.fdopen(os.dup2(0, 250, inheritable=False), "rb")
    endings = os.fdopen(os.dup2(1, 251, inheritable=False), "wb")
    replies_file = os.open(os.environ["TWOENDS_REPLIES"], os.O_WRONLY | os.O_APPEND)
    replies = os.fdopen(os.dup2(replies_file, 252, inheritable=False), "wb")
    os.close(replies_file)
    running.prepare(hides_solver=hides_solver)
    os.write(endings.fileno(), b"ready\n")
    serve_question = functools.partial(_serve_question, requests, replies, endings)
    if forks:
        forking.repeat_in_children(serve_question)
    else:
        serve_question()


def _serve_question(requests: io.BufferedReader, replies: IO[bytes], endings: IO[bytes]) -> bool:
    """Serve the requests of one question, and say whether another question follows."""

    def send(reply: dict[str, Any]) -> None:
        replies.write(running.reply_line(reply))
        replies.flush()

    while requests.peek(1):
        if (request := pickle.load(requests)) is None:
            _end_request(endings)
            return True
        running.answer(request, send)
        _end_request(endings)
    return False


def _end_request(endings: IO[bytes]) -> None:
    is_reusable = threading.active_count() == 1 and not _has_children()
    endings.write(b"reusable\n" if is_reusable else b"spent\n")
    endings.flush()


def _has_children() -> bool:
    if sys.platform != "win32":
        with suppress(ChildProcessError):
            os.waitpid(-1, os.WNOHANG)
            return True
    return False
