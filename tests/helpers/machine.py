"""The machine on which the tests run: its files, its tools and its processes."""

import os
import time
from pathlib import Path

import psutil
import pytest

from tests.helpers.samples import write

ROOT = Path(__file__).parents[2]


def give_up(reason):
    (pytest.fail if os.environ.get("TWOENDS_NO_SKIPS") else pytest.skip)(reason)


def script(path, text):
    write(path.parent, {path.name: f"#!/bin/sh\n{text}\n"})
    path.chmod(0o700)


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition):
    """The deadline only keeps a failure from hanging."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def in_each_worker(folder, monkeypatch, code):
    """`code` runs as a worker starts."""
    is_worker = "'twoends.programs.worker' in sys.orig_argv[-1]"
    text = f"import os, resource, sys\nif {is_worker}:\n    {code}\n"
    write(folder, {"site/sitecustomize.py": text})
    monkeypatch.setenv("PYTHONPATH", str(folder / "site"))
