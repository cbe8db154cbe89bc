"""Running a Python program on one row, in a fresh module with fresh standard streams.

The same code serves in a host process (`host.py`) and in WebAssembly (`guest.py`). Those may be two
versions of Python, so a request holds the program as syntax trees, and not as compiled code.
"""

import __future__

import ast
import atexit
import builtins
import collections
import functools
import gc
import itertools
import json
import linecache
import math
import os
import pickle
import random
import sys
import threading
import typing
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType
from typing import IO, Any

from twoends.programs.languages.python import calling, stand_ins
from twoends.programs.languages.python.steps import StepCounter

# What LeetCode and notebooks let a solution use without an import.
_READY_NAMES = {
    **{name: getattr(typing, name) for name in typing.__all__},
    **{module.__name__: module for module in (collections, functools, itertools, math)},
    "accumulate": itertools.accumulate,
    "cache": functools.cache,
    "defaultdict": collections.defaultdict,
    "deque": collections.deque,
    "display": calling.display,
    "inf": math.inf,
    "lru_cache": functools.lru_cache,
}
# A sum of a thousand terms is a syntax tree a thousand deep.
_MOST_TREE_DEPTH = 15_000


def prepare(*, hides_solver: bool) -> None:
    """Make this interpreter ready for programs."""
    if hides_solver:
        stand_ins.replace_our_package()
    builtins.input = calling.input_without_prompt
    threading.excepthook = _note_thread_error
    SourceFileLoader.exec_module = _import_past_examples  # type: ignore[assignment,method-assign]


def answer(request: dict[str, Any], send: Callable[[dict[str, Any]], None]) -> None:
    """Run the request, send its replies, and undo what the program has changed."""
    own_pid = os.getpid()
    built_in, path, depth = dict(vars(builtins)), list(sys.path), sys.getrecursionlimit()
    if request["uses_numpy"]:
        _prepare_numpy()
    gc.freeze()
    for reply in _run(request):
        if os.getpid() != own_pid:  # The program forked, and this is its child.
            os._exit(0)
        send(reply)
    vars(builtins).update(built_in)
    sys.path[:] = path
    sys.setrecursionlimit(depth)


def reply_line(reply: dict[str, Any]) -> bytes:
    return json.dumps(reply).encode() + b"\n"


@functools.cache
def _compiled(pickled_trees: bytes, path: str, is_script: bool) -> list[CodeType]:
    # A function's annotations are never evaluated, so a name that only they use need not exist.
    flags = 0 if is_script else __future__.annotations.compiler_flag
    depth = sys.getrecursionlimit()
    sys.setrecursionlimit(_MOST_TREE_DEPTH)
    try:
        with warnings.catch_warnings(action="ignore"):
            trees = pickle.loads(pickled_trees)
            return [compile(tree, path, "exec", flags, dont_inherit=True) for tree in trees]
    finally:
        sys.setrecursionlimit(depth)


def _run(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    modules_before, name, root = dict(sys.modules), request["name"], request["root"]
    module = _fresh_module(request["path"], "__submission__" if name else "__main__")
    stdin, *outputs = _fresh_streams(request["streams"])
    random.seed(0)
    reply: dict[str, Any] = {}
    try:
        code = _compiled(request["trees"], request["path"], is_script=not name)
        if name:
            yield from _function_replies(request, code, vars(module))
        else:
            vars(module)["__row__"] = request["cards"]
            exec(code[0], vars(module))
    except BaseException as error:
        if name or not isinstance(error, SystemExit) or error.code:
            reply |= _described(error, root)
    reply |= _finish_as_python_would(root)
    with suppress(Exception):
        reply["input_left"] = not name and bool(stdin.read().strip())
    for stream in (sys.stdout, *outputs):
        with suppress(Exception):
            stream.flush()
    # The program's own files and buffers are flushed and closed now, not during the next row.
    vars(module).clear()
    for imported in sys.modules.keys() - modules_before.keys():
        if str(getattr(sys.modules[imported], "__file__", "")).startswith(root):
            del sys.modules[imported]
    sys.modules["__main__"] = modules_before["__main__"]
    gc.collect()
    yield reply


def _fresh_module(path: str, name: str) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(_READY_NAMES, __file__=path)
    folder, file = os.path.split(path)
    os.chdir(folder)
    # A file named random.py must not import itself.
    hides_library = os.path.splitext(file)[0] in sys.stdlib_module_names
    sys.path.insert(len(sys.path) if hides_library else 0, folder)
    sys.argv = [path]
    return module


def _fresh_streams(paths: list[str]) -> list[Any]:
    for number, (name, path) in enumerate(zip(("stdin", "stdout", "stderr"), paths, strict=True)):
        # In WebAssembly, opening the three files would take longer than most rows do.
        if sys.platform != "wasi" or not _is_rewound(_streams.get(number)):
            _streams[number] = _opened_as(number, path)
        setattr(sys, name, _streams[number])
        setattr(sys, f"__{name}__", _streams[number])
    return list(_streams.values())


def _opened_as(number: int, path: str) -> IO[Any]:
    # WebAssembly has no dup2. A new file takes the lowest free number, which is this one.
    with suppress(OSError):
        os.close(number)
    os.open(path, os.O_WRONLY | os.O_APPEND if number else os.O_RDONLY)
    os.set_inheritable(number, True)
    mode = "w" if number else "r"
    return os.fdopen(number, mode, encoding="utf-8", errors="replace", closefd=False)


def _is_rewound(stream: IO[Any] | None) -> bool:
    """Make a stream ready for another row, unless the program has closed it."""
    with suppress(OSError, ValueError):
        if stream and is_open(stream.fileno()):
            return not stream.readable() or stream.seek(0) == 0
    return False


def is_open(number: int) -> bool:
    """Whether a file has this number. Unlike `os.fstat`, this does not go to the disk."""
    with suppress(OSError):
        os.get_inheritable(number)
        return True
    return False


def _import_past_examples(loader: SourceFileLoader, module: ModuleType) -> None:
    """A module may try its functions at the keyboard or against ours, and is still imported."""
    try:
        _exec_module(loader, module)
    except (EOFError, stand_ins.UsesTwoEndsError):
        for node in ast.parse(loader.get_source(module.__name__) or "", loader.path).body:
            code = compile(ast.Module([node], []), loader.path, "exec")
            with suppress(Exception), stand_ins.standing_in_for_results(code, vars(module)):
                exec(code, vars(module))


def _function_replies(
    request: dict[str, Any], code: list[CodeType], namespace: dict[str, Any]
) -> Iterator[Any]:
    failures = []
    for statement in code:
        try:
            exec(statement, namespace)
        except Exception as failure:
            failures.append(failure)
    order, is_own_file = request["order"], functools.partial(_is_own_file, request["root"])
    counter = StepCounter(math.inf, is_own_file) if order["is_counted"] else None
    try:
        yield from calling.replies(eval(request["name"], namespace), order, counter)
    except NameError:
        if failures:  # It says why the name is missing.
            raise failures[0] from None
        raise


def _finish_as_python_would(root: str) -> dict[str, Any]:
    """Wait for the program's threads and run its exit handlers; report a thread's error."""
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    atexit._clear()
    errors, _thread_errors[:] = list(_thread_errors), []
    return _described(errors[0], root) if errors else {}


def _prepare_numpy() -> None:
    with suppress(ImportError):
        import numpy

        numpy.set_printoptions(threshold=sys.maxsize, suppress=True)
        numpy.random.seed(0)


def _described(error: BaseException, root: str) -> dict[str, Any]:
    return calling.described(error, functools.partial(_is_own_file, root))


def _is_own_file(root: str, file: str) -> bool:
    # A live function's lines are in the cache with no date.
    return file.startswith(root) or linecache.cache.get(file, ())[1:2] == (None,)


def _note_thread_error(arguments: threading.ExceptHookArgs) -> None:
    if arguments.exc_value and not isinstance(arguments.exc_value, SystemExit):
        _thread_errors.append(arguments.exc_value)


_streams: dict[int, IO[Any]] = {}
_thread_errors: list[BaseException] = []
_exec_module = SourceFileLoader.exec_module
