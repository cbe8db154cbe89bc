"""What every command shares: help, language, streams and exit statuses."""

import errno
import io
import os
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest

import twoends
from tests.helpers.machine import ROOT
from twoends.cli import solve
from twoends.cli.output import prepare_streams
from twoends.cli.program import COMMANDS

TWOENDS = [sys.executable, "-m", "twoends"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_an_example_in_both_languages(run, command):
    english, french = run(f"{command} --help"), run(f"{command} --help --lang fr")
    assert f"Examples:\n  twoends {command}" in english.out
    assert french.out.startswith("Utilisation")
    assert "Exemples" in french.out
    assert " the " not in french.out


def test_the_language_follows_the_flag_then_the_locale(run, monkeypatch):
    assert "gagne" in run("--lang=fr solve 1").out
    monkeypatch.setenv("LANGUAGE", "fr")
    assert "n'est pas un nombre" in run("solve 1 x").err
    assert "wins" in run("solve 1 --lang en").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("solve 1 -x", "No such option"),
        ("solve 1 --jsn --lang fr", "Vouliez-vous dire"),
        ("solve 1 --json --only first", "cannot be used together"),
        ("table 1 --json --format csv", "cannot be used together"),
        ("solve 1 -f row.txt", "cannot be used together"),
        ("review 1 --lang fr", "Il manque l'option"),
        ("solve 1 --lang de", "'en', 'fr'"),
        ("sheet --size x --lang fr", "'x' n'est pas un entier valide."),
        ("sheet --seed x --lang fr", "'x' n'est pas un entier valide."),
        ("check --timeout x --lang fr", "'x' n'est pas un nombre valide."),
        ("check --timeout x", "'x' is not a valid number."),
        ("slove 1", "Try: solve"),
    ],
)
def test_bad_usage(run, arguments, words):
    status, out, err = run(arguments)
    assert (status, out) == (2, "")
    assert words in err


def test_version(run):
    assert run("--version").out == f"twoends, version {twoends.__version__}\n"
    assert twoends.__version__ == version("twoends")
    assert f"\n## {twoends.__version__}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")


def test_too_little_memory(run, monkeypatch):
    monkeypatch.setattr(solve, "solve_chunks", lambda chunks: bytearray(2**62))
    assert run("solve 1") == (2, "", "Error: there is not enough memory for this row\n")


def test_a_small_solve_loads_nothing_heavy():
    code = (
        "import sys; from twoends.cli import main; main(['solve', '1', '2']);"
        "print(sorted({'numpy', 'numba', 'rich', 'jinja2'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).splitlines()[-1] == b"[]"


def test_an_ascii_terminal_gets_plain_forms():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output([*TWOENDS, "solve", "1", "2", "--lang", "fr"], env=environment)
    assert b"Jeu parfait sur 2 cartes : 2-1" in out
    assert b"Ouvrir a droite" in out


@posix_only
def test_a_closed_pipe_ends_quietly():
    command = [*TWOENDS, "table", "--format", "csv", *map(str, range(290))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix_only
def test_output_left_in_the_buffer_of_a_closed_pipe_is_dropped_quietly(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        done = subprocess.run([*TWOENDS, "solve", "1"], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.stderr, done.returncode) == (b"", 0)


@posix_only
def test_ctrl_c_gives_130_and_no_traceback():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    # A background job starts with the signal ignored, and its children would inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([*TWOENDS, "play"], **pipes) as process:
        signal.signal(signal.SIGINT, previous)
        while b"?" not in process.stdout.read1():
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read().strip()) == (130, b"")


def test_on_windows_redirected_output_is_utf_8(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdout", stream := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    prepare_streams()
    print("−≥", end="", flush=True)
    assert stream.buffer.getvalue() == "−≥".encode()


@pytest.mark.parametrize(("file", "status"), [(None, 0), ("what?", 2)])
def test_on_windows_a_closed_pipe_is_an_invalid_argument(run, monkeypatch, file, status):
    def fail(arguments):
        monkeypatch.setattr(sys, "platform", "win32")
        raise OSError(errno.EINVAL, "Invalid argument", file)

    monkeypatch.setattr("twoends.cli.process._run", fail)
    assert run("solve 1").status == status
