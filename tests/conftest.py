import io
import os
import shlex
import shutil
import sys
from collections import namedtuple

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from tests import oracle
from twoends import i18n
from twoends.cli import main

Result = namedtuple("Result", "status out err")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def fresh_state(monkeypatch):
    """Each test starts in English, whatever the machine's locale and the tests before it."""
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("COLUMNS", "100")
    i18n.set_language("en")
    yield
    oracle.totals.cache_clear()


@pytest.fixture
def run(capsys, monkeypatch):
    """Run the command line in this process: `run("solve 1 2")`, or with a list of arguments."""

    def run(arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        limit = sys.get_int_max_str_digits()
        try:
            status = main(
                shlex.split(arguments) if isinstance(arguments, str) else [*map(str, arguments)]
            )
        finally:
            sys.set_int_max_str_digits(limit)
        result = Result(status, *capsys.readouterr())
        assert "-X dev" not in result.err, result.err
        return result

    return run


@pytest.fixture(scope="session")
def require():
    """`require("chromium")` gives a program's path. Without it the test skips, or in CI fails."""

    def require(*names):
        if path := next(filter(None, map(shutil.which, names)), None):
            return path
        give_up = pytest.fail if os.environ.get("TWOENDS_NO_SKIPS") else pytest.skip
        return give_up(f"{names[0]} is not installed")

    return require


@pytest.fixture(scope="session")
def browser(require):
    chromium = require("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home folder, and a browser that opens nothing."""
    (path := tmp_path / "home").mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(path))
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    return path
