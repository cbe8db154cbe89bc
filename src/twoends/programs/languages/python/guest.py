"""Python's host inside WebAssembly. `sandbox/webassembly/building.py` makes a component of it.

This Python lacks some things, such as NumPy and threads. When a program meets such a lack, the
guest adds the reply `lacks`, so that the program's failure is not taken for a verdict. It does so
even if the program catches the error.
"""

import errno
import pickle
import re
import sys
from types import CodeType, ModuleType
from typing import Any

from twoends.programs.languages.python import guest_library, running

# The stack has room for over 2,000 nested calls. On a row this short, only an endless recursion
# needs more.
_MOST_CARDS_FOR_THE_STACK = 60
_MONITOR = 3
# The folders that WASI gives come just after the standard streams, and cannot be moved.
_FIRST_FOLDER = 3


class WitWorld:
    """The component's functions. componentize-py makes a new object of this class for each call."""

    _guest: "_Guest"

    def start(self, replies: str, hides_solver: bool) -> None:
        WitWorld._guest = _Guest(replies, hides_solver)

    def answer(self, request: str) -> bool:
        return self._guest.answer(pickle.loads(bytes.fromhex(request)))


class _Guest:
    def __init__(self, replies: str, hides_solver: bool) -> None:
        self._replies = open(replies, "ab")  # noqa: SIM115
        self._lacks: set[str] = set()
        self._request: dict[str, Any] = {}
        # Programs use it as infinity, and must not find it smaller than a sum of cards.
        sys.maxsize = 2**63 - 1
        for name in [each for each in sys.modules if each.partition(".")[0] == "twoends"]:
            del sys.modules[name]
        running.prepare(hides_solver=hides_solver)
        if sys.version_info >= (3, 12):
            raising = sys.monitoring.events.RAISE
            sys.monitoring.use_tool_id(_MONITOR, "twoends")
            sys.monitoring.register_callback(_MONITOR, raising, self._on_error)
            sys.monitoring.set_events(_MONITOR, raising)

    def answer(self, request: dict[str, Any]) -> bool:
        """False if the program has closed one of our files, as `with open(n)` may do."""
        self._request = request
        self._lacks.clear()
        try:
            running.answer(request, self._send)
            self._replies.flush()
        except OSError as error:
            if error.errno == errno.EBADF:
                return False
            raise
        return all(map(running.is_open, range(_FIRST_FOLDER, self._replies.fileno() + 1)))

    def _send(self, reply: dict[str, Any]) -> None:
        """Each write to a file is slow here, so a row's replies wait in the buffer."""
        self._replies.write(running.reply_line(reply))

    def _on_error(self, code: CodeType, offset: int, error: BaseException) -> None:
        """An error that the standard library raises and catches by itself is no lack."""
        if not self._request or not code.co_filename.startswith(self._request["root"]):
            return
        lack = _lack_shown_by(error, len(self._request["cards"]))
        if lack and lack not in self._lacks:
            self._lacks.add(lack)
            self._send({"lacks": lack})
            self._replies.flush()


def _lack_shown_by(error: BaseException, card_count: int) -> str | None:
    """The name of a module or of a module's attribute, or else a key of `lacks.py`'s table."""
    match error:
        case ModuleNotFoundError(name=module):
            return module
        case ImportError(name=str(module)):
            return f"{module}.{getattr(error, 'name_from', '')}"
        case AttributeError(obj=ModuleType() as owner, name=str(attribute)):
            return f"{owner.__name__}.{attribute}"
        case RecursionError() if "Stack overflow" in str(error):
            return "<stack>" if card_count > _MOST_CARDS_FOR_THE_STACK else None
        case RuntimeError() if re.search("new thread|stack size", str(error)):
            return "<threads>"
        case OSError(errno=errno.ENOTSUP) if "processes" in str(error):
            return "<processes>"
        case OverflowError() if re.search("index-sized|ssize_t|C long", str(error)):
            return "<sizes>"
    return None


if sys.platform == "wasi":
    guest_library.keep_in_memory()
