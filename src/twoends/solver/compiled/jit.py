"""Compile kernels with Numba: on first use, for one signature, from the disk cache if it works."""

import os
import threading
from collections.abc import Callable
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

import numba

INT = numba.types.int64
# A read-only parameter accepts writable arrays too, so one signature serves both.
INTS = numba.types.Array(INT, 1, "C", readonly=True)
BYTES = numba.types.Array(numba.types.uint8, 1, "C", readonly=True)
INTS_OUT = numba.types.Array(INT, 1, "C")
BYTES_OUT = numba.types.Array(numba.types.uint8, 1, "C")

P = ParamSpec("P")
R = TypeVar("R")

# A child forked during a compilation would inherit Numba's own lock, held for ever.
_compiling = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_compiling.acquire,
        after_in_parent=_compiling.release,
        after_in_child=_compiling.release,
    )


def kernel(*parameter_types: Any) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Make a function a kernel. It releases the GIL, and Ctrl-C waits until it returns."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        compiled: Callable[P, R] | None = None

        @wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> R:
            nonlocal compiled
            if compiled is None:
                with _compiling:
                    compiled = compiled or _compile(function, parameter_types)
            return compiled(*args, **kwargs)

        return call

    return decorate


def _compile(function: Callable[P, R], parameter_types: tuple[Any, ...]) -> Callable[P, R]:
    compiled: Callable[P, R]
    cached = partial(numba.njit, nogil=True, cache=True)
    try:
        compiled = cached([parameter_types])(function)
    except Exception:  # The cache may be damaged in any way.
        try:
            cached(function).recompile()  # With nothing compiled yet, this only empties it.
            compiled = cached([parameter_types])(function)
        except Exception:  # No cache folder is writable.
            compiled = numba.njit([parameter_types], nogil=True)(function)
    return compiled
