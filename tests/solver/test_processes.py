"""What only a fresh process can show: imports, the kernel cache, forks and threads."""

import os
import subprocess
import sys

import pytest

LONG_ROW = """
import numpy as np, twoends
cards = np.arange(1, 3_000_001)
def margin(_=None): return twoends.solve(cards).margin
"""


def python(code, **environment):
    done = subprocess.run(
        [sys.executable, "-W", "ignore::DeprecationWarning", "-c", code],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.stderr == ""
    return done.stdout.strip()


def test_numba_loads_only_for_a_row_that_is_long_enough():
    code = """
import sys, twoends
for n in (1_500_000, 1_500_000, 2_000_000):
    twoends.solve(range(n))
    print("numba" in sys.modules, "numpy" in sys.modules)
"""
    assert python(code).splitlines() == ["False False", "False False", "True True"]


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
@pytest.mark.sweep
def test_a_damaged_kernel_cache_heals(tmp_path, pattern):
    assert python(LONG_ROW + "print(margin())", NUMBA_CACHE_DIR=str(tmp_path)) == "1500000"
    files = list(tmp_path.rglob(pattern))
    assert files
    for file in files:
        file.write_bytes(file.read_bytes()[:20])
    assert python(LONG_ROW + "print(margin())", NUMBA_CACHE_DIR=str(tmp_path)) == "1500000"
    log = python(LONG_ROW + "margin()", NUMBA_CACHE_DIR=str(tmp_path), NUMBA_DEBUG_CACHE="1")
    assert "data loaded" in log
    assert "saved" not in log


def test_no_cache_folder_is_writable():
    no_cache = """
from numba.core import caching
def refuse(self): raise PermissionError
caching._CacheLocator.ensure_cache_path = refuse
"""
    assert python(no_cache + LONG_ROW + "print(margin())") == "1500000"


def test_first_use_from_several_threads():
    code = """
from concurrent.futures import ThreadPoolExecutor
print(set(ThreadPoolExecutor(4).map(margin, range(8))))
"""
    assert python(LONG_ROW + code) == "{1500000}"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
def test_after_fork():
    code = """
import multiprocessing
margin()
with multiprocessing.get_context("fork").Pool(2) as pool:
    print({*pool.map(margin, range(4)), margin()})
"""
    assert python(LONG_ROW + code) == "{1500000}"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
def test_a_fork_waits_for_a_compilation_to_end():
    code = """
import os, threading
from twoends.solver.compiled import jit
begun, forking, ended = (threading.Event() for _ in range(3))
jit._compile = lambda function, _: (begun.set(), forking.wait(), ended.set()) and function
os.register_at_fork(before=forking.set)  # The latest hook runs first.
threading.Thread(target=jit.kernel()(lambda: 0)).start()
begun.wait()
if os.fork() == 0:
    os._exit(ended.is_set())
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""
    assert python(code) == "1"
