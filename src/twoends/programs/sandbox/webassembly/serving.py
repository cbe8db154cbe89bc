"""The process that stands for Python's host, and passes each request on to WebAssembly.

It speaks as `sandbox/host.py` expects, so the supervisor times it and limits it like any host. The
request None announces another question, which a fresh instance of the component then serves.
"""

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import wasmtime
from wasmtime.component import Component, Linker

from twoends.programs.sandbox.webassembly import SCRATCH
from twoends.programs.sandbox.webassembly.engine import THREAD_STACK_BYTES, new_engine

# The supervisor's own limit is lower. This one holds between two of its readings.
_MOST_MEMORY = 2 << 30
# It must be the version that Wasmtime itself defines, or our refusal would replace nothing.
_FILE_SYSTEM = "wasi:filesystem/types@0.2.12"
# The reply that the program would have caused in any other Python.
_BAD_FILE = b'\n{"error": "OSError", "words": "OSError: Bad file descriptor"}\n'


class _Guest:
    def __init__(self, component: str, scratch: Path, hides_solver: bool) -> None:
        self._engine, self._scratch, self._hides_solver = new_engine(), scratch, hides_solver
        self._component = _loaded(self._engine, component)
        self._linker = Linker(self._engine)
        self._linker.add_wasip2()
        self._linker.allow_shadowing = True
        with self._linker.root() as root, root.add_instance(_FILE_SYSTEM) as file_system:
            file_system.add_func("[method]descriptor.symlink-at", _refuse_a_link)
        self.renew()

    def renew(self) -> None:
        """WASI gives no network, no process and no file but those that are named here."""
        system = wasmtime.WasiConfig()
        system.preopen_dir(str(self._scratch), str(SCRATCH))
        system.preopen_dir(str(self._scratch / "tmp"), "/tmp")
        system.inherit_stderr()  # A fault of the guest's own is told there.
        self._store = wasmtime.Store(self._engine)
        self._store.set_wasi(system)
        self._store.set_limits(memory_size=_MOST_MEMORY)
        instance = self._linker.instantiate(self._store, self._component)
        start, answer = (instance.get_func(self._store, name) for name in ("start", "answer"))
        assert start
        assert answer
        self._answer: Callable[..., object] = answer
        start(self._store, str(SCRATCH / "replies"), self._hides_solver)

    def answer(self, request: object) -> None:
        # Wasmtime passes a text at once, and bytes one by one.
        if not self._answer(self._store, pickle.dumps(request).hex()):
            with (self._scratch / "replies").open("ab") as replies:
                replies.write(_BAD_FILE)
            self.renew()


def _loaded(engine: wasmtime.Engine, component: str) -> Component:
    """Mapping the file saves a tenth of a second, but Wine, where we test Windows, refuses it."""
    if sys.platform == "win32":
        return Component.deserialize(engine, Path(component).read_bytes())
    return Component.deserialize_file(engine, component)


def _refuse_a_link(store: Any, folder: Any, *paths: str) -> str:
    """The program cannot follow a link out of its folder, but the worker that reads there could."""
    folder.drop(store)
    return "not-permitted"


def _serve(component: str, scratch: str, hides_solver: str) -> None:
    guest = _Guest(component, Path(scratch), hides_solver == "1")
    requests = os.fdopen(0, "rb")
    os.write(1, b"ready\n")
    while requests.peek(1):
        if (request := pickle.load(requests)) is None:
            guest.renew()
        else:
            guest.answer(request)
        os.write(1, b"reusable\n")


def _serve_then_exit() -> None:
    status = 0
    try:
        _serve(*sys.argv[1:])
    except wasmtime.ExitTrap as ending:
        status = ending.code
    except Exception:
        traceback.print_exc()
        status = 1
    os._exit(status)


if __name__ == "__main__":
    threading.stack_size(THREAD_STACK_BYTES)
    serving = threading.Thread(target=_serve_then_exit)
    serving.start()
    serving.join()
