"""Building the component on first use, and keeping it in the user's cache.

It is built in a folder of its own, and then renamed into place. So a run that is killed leaves no
half of one, and two runs that build at the same time need no lock.
"""

import ast
import hashlib
import os
import pickle
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from twoends.errors import TwoEndsError, cannot_write, excerpt
from twoends.programs.sandbox.folders import Folders
from twoends.programs.sandbox.webassembly import CURES, SCRATCH, WebAssembly
from twoends.programs.trees import pickled_trees

_PACKAGE = Path(__file__).parents[3]
_GUEST = "twoends.programs.languages.python.guest"
# The guest, and all that it imports of ours. Nothing that solves the game may be among them.
_GUEST_FILES = (
    "__init__.py",
    *(
        f"programs/languages/python/{module}.py"
        for module in ("calling", "guest", "guest_library", "running", "stand_ins", "steps")
    ),
)
_INTERFACE = """package twoends:python;
world host {
    export start: func(replies: string, hides-solver: bool);
    export answer: func(request: string) -> bool;
}
"""
# It imports, reads and writes, but only if it is refused a link.
_TRIAL = """import os, shlex
try:
    os.symlink("..", "link")
except PermissionError:
    print(shlex.quote(input()), end="")
"""
_COMPONENTIZE = (sys.executable, "-P", "-c", "import componentize_py; componentize_py.script()")
_COMPILE = (sys.executable, "-P", "-m", f"{__package__}.engine")
_SECONDS_KEPT = 7 * 24 * 3600

# Takes the number of steps that are done, and the number of steps in all.
Progress = Callable[[int, int], None]


def built(isolation: WebAssembly, show: Progress) -> WebAssembly:
    """The same isolation, with a component that has been seen to work."""
    ready = isolation._replace(component=(component := _cached_component()))
    if not component.exists() or _complaint_of(ready):
        try:
            _build(component, show)
        except OSError as error:
            raise cannot_write(component.parent, error) from None
        if complaint := _complaint_of(ready):
            raise _failure(complaint)
    return ready


def _cached_component() -> Path:
    """Its name changes with anything that it is made from."""
    sources = [_PACKAGE / name for name in _GUEST_FILES]
    sources += [Path(__file__), Path(__file__).with_name("engine.py")]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources))
    digest.update(f"{version('componentize-py')} {version('wasmtime')}".encode())
    name = f"python-{platform.machine()}-{digest.hexdigest()[:16]}.cwasm"
    return user_cache_path("twoends", appauthor=False).absolute() / "webassembly" / name


def _complaint_of(isolation: WebAssembly) -> str | None:
    """None if it runs a program of ours. It may be damaged, or compiled for another processor."""
    request = {
        "root": str(SCRATCH / "files"),
        "path": str(SCRATCH / "files/echo.py"),
        "streams": [str(SCRATCH / name) for name in ("in", "out", "err")],
        "trees": pickled_trees([ast.parse(_TRIAL)]),
        "name": "",
        "cards": (),
        "uses_numpy": False,
    }
    with tempfile.TemporaryDirectory(prefix="twoends-") as name:
        folders = Folders(Path(name), {})
        folders.lay_out()
        for path in folders.streams:
            path.touch()
        folders.streams.input.write_text("ready")
        command = isolation.host_command(Path(name), hides_solver=True)
        result = subprocess.run(command, input=pickle.dumps(request), capture_output=True)
        if result.returncode == 0 and folders.streams.output.read_text() == "ready":
            return None
        return _last_words(folders.streams.replies.read_bytes() + result.stderr, result.returncode)


def _build(component: Path, show: Progress) -> None:
    component.parent.mkdir(parents=True, exist_ok=True)
    _remove_old_builds(component.parent)
    with tempfile.TemporaryDirectory(dir=component.parent, ignore_cleanup_errors=True) as name:
        folder = Path(name)
        for file in _GUEST_FILES:
            copy = folder / "source" / _PACKAGE.name / file
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(_PACKAGE / file, copy)
        (folder / "host.wit").write_text(_INTERFACE, "utf-8")
        bundling = ["-d", "host.wit", "componentize", "-p", "source", _GUEST, "-o", "host.wasm"]
        _run([*_COMPONENTIZE, *bundling], folder, lambda: show(0, 2))
        _run([*_COMPILE, "host.wasm", "host.cwasm"], folder, lambda: show(1, 2))
        # Windows will not replace a component that another run has built, and is now using.
        with suppress(PermissionError):
            (folder / "host.cwasm").replace(component)


def _run(command: Sequence[str], folder: Path, tick: Callable[[], None]) -> None:
    # componentize-py would otherwise search the installed packages, and leave temporary files.
    variables = os.environ | dict.fromkeys(("VIRTUAL_ENV", "TMPDIR", "TMP"), str(folder))
    log = folder / "log"
    with log.open("wb") as said:
        process = subprocess.Popen(
            command, cwd=folder, env=variables, stdin=subprocess.DEVNULL, stdout=said, stderr=said
        )
    try:
        while process.poll() is None:
            tick()
            time.sleep(0.1)
    finally:
        process.kill()
        process.wait()
    if process.returncode:
        raise _failure(_last_words(log.read_bytes(), process.returncode))


def _remove_old_builds(folder: Path) -> None:
    """Those of other versions, and what a killed run has left."""
    for path in folder.iterdir():
        with suppress(OSError):
            if time.time() - path.stat().st_mtime < _SECONDS_KEPT:
                continue
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _last_words(said: bytes, status: int) -> str:
    last_line = said.decode(errors="replace").strip().rpartition("\n")[2]
    return excerpt(last_line.strip(), 200) or str(status)


def _failure(words: str) -> TwoEndsError:
    return TwoEndsError(
        "Python could not be built in WebAssembly, to isolate programs ({words}). {cures}",
        words=words,
        cures=CURES,
    )
