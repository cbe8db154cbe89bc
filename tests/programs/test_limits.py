"""A program that misbehaves costs only itself, and nothing outlives the run."""

import signal
import subprocess
import sys

import psutil
import pytest

from tests.helpers.classes import rows_in
from tests.helpers.labs import one_question
from tests.helpers.machine import in_each_worker, is_alive, wait_until
from tests.helpers.samples import write

only_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux adopts orphans")


@pytest.mark.parametrize(
    ("body", "timeout", "words"),
    [
        ("while True: pass", 1, "still running after 0.5 s"),
        ("import time; time.sleep(1000)", 1, "still running after 0.5 s"),
        ("while True: print('x' * 100_000)", 600, "printed more than 64 MiB"),
        ("import time; kept = b'x' * 1_100_000_000; time.sleep(1000)", 600, "MiB of memory"),
    ],
)
@pytest.mark.sweep
def test_a_limit_is_named(check, body, timeout, words):
    result = check(f"def best(v):\n    {body}\n    return 0\n", f"--timeout {timeout}")
    assert result.out.startswith("Crash")
    assert words in result.out


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_too_many_processes(check):
    program = """import os, time
def best(v):
    for _ in range(70):
        if not os.fork():
            break
    return time.sleep(100)
"""
    assert "more than 64 processes" in check(program, "--timeout 2000").out


def test_a_program_that_always_crashes_is_given_up(check):
    assert "30 of the 30 rows" in check("def best(v):\n    return v[99]\n").out


def test_the_timeout_covers_the_whole_submission(check):
    program = "import time\n<total>\ndef best(v):\n    time.sleep(0.1)\n    return total(v)\n"
    out = check(program, "--timeout 1", file="work.py").out
    assert "--timeout gives the whole submission ran out" in out
    assert out.startswith("Slow")


def test_a_long_line_of_numbers_is_read(check):
    program = '<total>\n<read>\nprint(",".join(["123"] * 3000))\nprint(total(cards))\n'
    assert check(program, "--timeout 20").status == 0


def test_the_timeout_covers_our_own_work(check, folder, monkeypatch):
    never_ends = "import ast; ast.parse = lambda *arguments: [0 for _ in iter(int, 1) if False]"
    in_each_worker(folder, monkeypatch, never_ends)
    out = check("<total>\n", "--timeout 1").out
    assert out.startswith("Crash")
    assert "--timeout gives the whole submission ran out" in out


@only_linux
def test_a_detached_grandchild_is_ended_and_does_not_spoil_the_answer(check, folder):
    program = f"""import os, time
<total>
def best(v):
    if v == [1, 5, 2]:
        if child := os.fork():
            os.waitpid(child, 0)
        else:
            os.setsid()
            if not (grandchild := os.fork()):
                time.sleep(100)
            with open({str(folder / "pid")!r}, "w") as file:
                file.write(str(grandchild))
            os._exit(0)
    return total(v)
"""
    assert check(program, "--no-isolate").status == 0
    assert not is_alive(int((folder / "pid").read_text()))


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_nothing_outlives_an_interrupted_run(folder, name, status):
    program = f"""import os, time
def best(v):
    os.mkdir(os.path.join({str(folder)!r}, f"pid-{{os.getpid()}}"))
    return time.sleep(100)
"""
    write(folder, {"class/student-a.py": program, "marks.csv": "old"})
    arguments = "-m twoends grade class --answer first -o marks.csv --timeout 2000 --no-isolate"
    with subprocess.Popen(
        [sys.executable, *arguments.split()],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        wait_until(lambda: any(folder.glob("pid-*")))
        started = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
        process.send_signal(getattr(signal, name))
        assert process.communicate()[1] == b""
    assert process.returncode == status
    assert len(started) == 2
    if name == "SIGKILL":
        wait_until(lambda: not any(map(is_alive, started)))
    assert not any(map(is_alive, started))
    assert (folder / "marks.csv").read_text() == "old"


def writer(place, files, size, seconds):
    return f"""import os, tempfile, time
def f():
    for k in range({files}):
        with open(os.path.join({place}, str(k)), "wb") as file:
            file.truncate({size})
    time.sleep({seconds})
    return [1, 1, 3, 2]
"""


@pytest.mark.parametrize(
    ("place", "files", "size", "option"),
    [
        ("'.'", 65, 1 << 20, ""),
        ("tempfile.gettempdir()", 65, 1 << 20, ""),
        ("'.'", 17_000, 0, "--timeout 2000"),
        ("'/tmp'", 65, 1 << 20, "--isolate"),
        ("'/dev/shm'", 65, 1 << 20, "--isolate"),
    ],
)
def test_what_a_program_writes_is_limited(check, folder, request, place, files, size, option):
    if option == "--isolate":
        request.getfixturevalue("bubblewrap")
    write(folder, {"lab.toml": one_question(function="f", answer="counterexample")})
    program = writer(place, files, size, 1000)
    assert "wrote more than 64 MiB" in check(program, f"--lab lab.toml {option}").out


def test_a_submission_s_own_files_do_not_count_as_written(run, folder):
    files = {f"class/a/{k}.dat": bytes(4_000_000) for k in range(3)}
    lab = one_question(function="f", answer="counterexample")
    write(folder, files | {"class/a/a.py": writer("'.'", 60, 1 << 20, 0.2), "lab.toml": lab})
    run("grade class --lab lab.toml -o marks.csv")
    assert rows_in((folder / "marks.csv").read_bytes())[1][1] == "1"
