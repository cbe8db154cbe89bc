"""Wasmtime's settings. As a command, this compiles a component for this machine."""

import ctypes
import os
import sys
from pathlib import Path

import wasmtime
from wasmtime.component import Component

# With Wasmtime's usual stack, a function under @cache cannot reach Python's own limit of recursion.
_STACK_BYTES = 32 << 20
# The thread that runs the program needs room for Wasmtime and for our own calls too.
THREAD_STACK_BYTES = 2 * _STACK_BYTES


def new_engine() -> wasmtime.Engine:
    settings = wasmtime.Config()
    settings.max_wasm_stack = _STACK_BYTES
    # Wasmtime wants this other stack to be the larger, but its Python package has no name for it.
    set_other_stack = wasmtime._ffi.dll.wasmtime_config_async_stack_size_set
    set_other_stack(settings.ptr(), ctypes.c_size_t(THREAD_STACK_BYTES))
    return wasmtime.Engine(settings)


def compile_component(source: Path, target: Path) -> None:
    with target.open("wb") as file:
        file.write(Component.from_file(new_engine(), source).serialize())
        file.flush()
        os.fsync(file.fileno())


if __name__ == "__main__":
    compile_component(*map(Path, sys.argv[1:]))
