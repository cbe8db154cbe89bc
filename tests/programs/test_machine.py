"""A failure of this machine is never a mark, and no student can pass their own off as one."""

import errno
import os
import re
import subprocess
import sys
from functools import partial

import pytest

from tests.helpers.classes import marks_in
from tests.helpers.labs import ONE_TOTAL, RIGHT_TOTAL
from tests.helpers.machine import in_each_worker, script
from tests.helpers.samples import write
from twoends.marking.declared import mark_declared
from twoends.marking.lab_file import parsed_lab
from twoends.programs import pool
from twoends.programs.conditions import Conditions
from twoends.programs.sandbox.machine import MachineError
from twoends.programs.submission import Submission

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the failures are made as on Linux")

UNISOLATED = "grade class --lab lab.toml -o marks.csv --no-isolate"
FILLS = """import time
def best(v):
    try:
        for k in range(200):
            with open(f"debug{k}", "wb") as file:
                file.write(bytes(1 << 20))
    except OSError:
        time.sleep(1000)
"""


def hand_in(folder, programs):
    write(folder / "class", programs)
    write(folder, {"lab.toml": ONE_TOTAL})


def on_a_disk_of(size, arguments):
    """The command, with that many bytes of temporary disk."""
    small_disk = ["bwrap", "--dev-bind", "/", "/", "--size", str(size), "--tmpfs"]
    if b"--size" not in subprocess.check_output(["bwrap", "--help"]):
        pytest.skip("this bubblewrap cannot make a small disk")
    command = [*small_disk, os.environ["TMPDIR"], sys.executable, "-m", "twoends"]
    return subprocess.run([*command, *arguments.split()], capture_output=True, text=True)


@pytest.mark.parametrize(("mebibytes", "words"), [(120, "wrote more"), (30, "filled the disk")])
def test_a_student_who_fills_the_disk_fails_alone(folder, bubblewrap, mebibytes, words):
    hand_in(folder, {"a.py": RIGHT_TOTAL, "b.py": FILLS, "c.py": RIGHT_TOTAL})
    assert on_a_disk_of(mebibytes << 20, UNISOLATED).returncode == 0
    assert marks_in(folder) == {"a": "1", "b": "0", "c": "1"}
    assert words in (folder / "marks-feedback/b.txt").read_text("utf-8")


def test_a_full_disk_stops_the_class(folder, bubblewrap):
    hand_in(folder, {"a.py": RIGHT_TOTAL})
    result = on_a_disk_of(64 << 10, UNISOLATED)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "the temporary disk is full" in result.stderr
    assert list(folder.glob("marks*")) == []


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("resource.setrlimit(resource.RLIMIT_NOFILE, (8, 8))", "no more files can be opened"),
        ("os._exit(1)", "could not start"),
    ],
)
def test_a_lasting_failure_stops_the_class(run, folder, monkeypatch, code, words):
    hand_in(folder, {"a.py": RIGHT_TOTAL})
    in_each_worker(folder, monkeypatch, code)
    result = run(UNISOLATED)
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "a: this machine failed" in result.err
    assert words in result.err
    assert list(folder.glob("marks*")) == []


def test_a_lack_of_memory_stops_the_class(run, folder, monkeypatch):
    hand_in(folder, {"a.py": "def best(v):\n    raise MemoryError\n"})
    scarce = "import psutil; memory = psutil.virtual_memory()._replace(available=1 << 20)"
    in_each_worker(folder, monkeypatch, f"{scarce}; psutil.virtual_memory = lambda: memory")
    assert "there is no memory left" in run(UNISOLATED).err


def test_the_error_says_whose_work_it_was(folder, monkeypatch):
    lab, started, start = parsed_lab(ONE_TOTAL), [], subprocess.Popen

    def start_only_one(*arguments, **options):
        if started:
            raise OSError(errno.EAGAIN, "")
        started.append(start(*arguments, **options))
        return started[0]

    monkeypatch.setattr(pool, "usable_cores", lambda: 1)
    monkeypatch.setattr(pool, "_MOST_BYTES_KEPT", 0)
    monkeypatch.setattr(subprocess, "Popen", start_only_one)
    jobs = [partial(mark_declared, lab.questions[0], lab.domain)]
    with pytest.raises(MachineError, match="no more processes") as raised:
        list(pool.mark_all(jobs, [lambda: Submission({}, ())] * 3, Conditions()))
    assert raised.value.index == 1


# Outside a lab, a program's parent is its worker.
SYMPTOMS = [
    "raise MemoryError",
    "raise OSError(28, 'No space left on device')",
    "[open(os.devnull) for _ in range(resource.setrlimit(resource.RLIMIT_NOFILE, (9, 9)) or 9)]",
    "os.kill(os.getpid(), 9)",
    "os.kill(os.getppid(), 9); os._exit(0)",
]


@pytest.mark.sweep
@pytest.mark.parametrize("symptom", SYMPTOMS)
def test_a_passing_failure_is_no_mark_and_a_student_s_own_stops_no_one(run, folder, symptom):
    own = f"import os, resource\ndef best(v):\n    {symptom}\n"
    # It fails with its first worker, and is right with another only if that one runs alone.
    passing = f"""import os, psutil, resource
<total>
def best(v):
    worker = psutil.Process().parent()
    os.makedirs({str(folder / "workers")!r} + f"/{{worker.pid}}", exist_ok=True)
    if len(os.listdir({str(folder / "workers")!r})) == 1:
        {symptom}
    for other in worker.parent().children() if len(v) == 1 else ():
        assert other == worker or "twoends.programs.worker" not in " ".join(other.cmdline())
    return total(v)
"""
    hand_in(folder, {"a.py": passing, "b.py": own, "c.py": RIGHT_TOTAL})
    assert run("grade class --answer first -o marks.csv --no-isolate").status == 0
    assert marks_in(folder) == {"a": "correct", "b": "crash", "c": "correct"}


@pytest.mark.sweep
@pytest.mark.parametrize(
    "program", ["function best(v) { return 0; }", "require('fs').readFileSync(0);"]
)
def test_a_runtime_that_needs_the_teacher_s_home_blames_no_student(
    check, folder, monkeypatch, require, bubblewrap, program
):
    write(folder, {"settings": ""})
    # It does not tell where the real program is.
    needs_settings = f'[ "$1" != --print ] && cat {folder}/settings'
    script(folder / "shims/node", f'{needs_settings} && exec {require("node")} "$@"')
    monkeypatch.setenv("PATH", f"{folder / 'shims'}{os.pathsep}{os.environ['PATH']}")
    result = check(program, "--isolate", "a.js")
    assert (result.status, "node does not work in isolation" in result.err) == (2, True)


@pytest.mark.sweep
def test_a_student_cannot_make_a_tool_seem_broken(check, folder, bubblewrap):
    spoils_itself = '[ "$1" = --version -a ! -e ~/spoiled ] || { touch ~/spoiled; exit 1; }'
    script(folder / "tool", spoils_itself)
    assert check("", "--isolate --run './tool {file}'").status == 1


@pytest.mark.sweep
def test_a_program_is_never_tried_outside_isolation(run, folder, bubblewrap):
    script(folder / "program", f"touch {folder}/outside; exit 1")
    assert run("check --isolate --run ./program").status == 1
    assert not (folder / "outside").exists()


def test_a_worker_serves_several_students_and_keeps_nothing_of_any(run, folder, monkeypatch):
    tells = """import os, psutil
def best(v):
    worker = psutil.Process().parent()
    raise ValueError(worker.pid, len(worker.children()), worker.num_fds(), len(os.listdir()))
"""
    monkeypatch.setattr(pool, "usable_cores", lambda: 1)
    hand_in(folder, dict.fromkeys(["a.py", "b.py", "c.py"], tells))
    run("grade class --answer first -o marks.csv --no-isolate")
    texts = (path.read_text("utf-8") for path in folder.glob("marks-feedback/*.txt"))
    [told] = {re.search(r"ValueError: \((.*)\)", text)[1] for text in texts}
    assert told.split(", ")[1::2] == ["1", "1"]
