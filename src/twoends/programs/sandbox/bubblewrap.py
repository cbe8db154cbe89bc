"""Running a program under bubblewrap: no network, and only the system and its scratch folder."""

import os
import shutil
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from twoends.errors import excerpt
from twoends.i18n import Message
from twoends.paths import real_path
from twoends.programs.sandbox.toolchains import installation_of

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
# The rest of /etc names the machine's users and networks, and may hold passwords.
_NEEDED_OF_ETC = (
    *("alternatives", "ld.so.*", "ld-musl*", "localtime"),
    *("clang*", "crypto-policies", "fpc.cfg", "java*", "mono", "ocaml*", "perl", "php", "R"),
)
_OUR_PACKAGE = Path(__file__).parents[2]
# The hosts and drivers that run a program are there, and nothing that solves the game.
_OUR_HOSTS = (_OUR_PACKAGE / "__init__.py", _OUR_PACKAGE / "programs" / "languages")
# Bubblewrap has had this since 0.8, unless it is installed setuid.
_NO_NESTED_NAMESPACES = ("--unshare-user", "--disable-userns")
# The teacher's other variables may hold passwords.
_VARIABLES_KEPT = ("PATH", "LD_LIBRARY_PATH", "JAVA_HOME", "OCAMLLIB")
# Libraries write there without asking.
_SHARED_FOLDERS = ("/tmp", "/dev/shm")

_APPARMOR_SETTING = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_APPARMOR_COMPLAINTS = ("setting up uid map: Permission denied", "loopback: Failed RTM_NEWADDR")
# Ubuntu's own profile lifts the restriction for bubblewrap, and for nothing that runs in it.
_APPARMOR_CURE = (
    "sudo apt install apparmor-profiles && "
    "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d && "
    "sudo systemctl reload apparmor"
)


class Bubblewrap(NamedTuple):
    """`shown` are what every program needs. `hidden` stay out of sight even inside one of those."""

    command: tuple[str, ...]
    shown: tuple[Path, ...]
    hidden: tuple[Path, ...]

    def wrapped(
        self, words: Sequence[str], writable: Sequence[Path], folder: Path, temporary: Path
    ) -> list[str]:
        """`temporary`, which must be empty, stands in for /tmp and /dev/shm."""
        command = [*self.command, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
        command += ["--proc", "/proc", "--dev", "/dev"]
        for path in _SHARED_FOLDERS:
            command += ["--bind", str(temporary), path]
        mounts = list(_mounts([*self.shown, *_needed_by(words, writable)], self.hidden))
        command += chain.from_iterable(mounts)
        for each in map(str, writable):
            command += ["--bind", each, each]
        covers = (mount[-1] for mount in mounts if mount[0] == "--tmpfs")
        for path in ("/", "/dev", *covers):
            command += ["--remount-ro", path]
        return [*command, "--chdir", str(folder), "--", *words]


def mount_points_in_temporary(command: Sequence[str]) -> Iterator[Path]:
    """What bubblewrap itself will make in the `temporary` of a wrapped command, relative to it."""
    options = command[: command.index("--")]
    for shared in _SHARED_FOLDERS:
        inside = (word for word in options if word.startswith(f"{shared}/"))
        yield from (Path(word).relative_to(shared) for word in inside)


def variables_for(home: Path) -> dict[str, str]:
    """All that a program sees of the user's environment."""
    kept = {name: os.environ[name] for name in _VARIABLES_KEPT if name in os.environ}
    # Python would otherwise seek what `pip install --user` installed in the new home.
    return kept | {"HOME": str(home), "PYTHONUSERBASE": site.getuserbase()}


def bubblewrap_hiding(paths: Iterable[Path], *, hides_solver: bool) -> Bubblewrap | Message:
    """A bubblewrap that has been tried on this machine, or else the reason why there is none."""
    if not (program := shutil.which("bwrap")):
        return Message("bubblewrap (bwrap) is not installed")
    packages = [Path(each) for each in sys.path if each.endswith("-packages")]
    settings = [path for pattern in _NEEDED_OF_ETC for path in Path("/etc").glob(pattern)]
    shown = [*map(Path, (*_SYSTEM, sys.prefix, sys.base_prefix)), *packages, *settings, *_OUR_HOSTS]
    private = [Path.home(), Path.cwd(), Path(tempfile.gettempdir()), *paths]
    if hides_solver:
        private += [_OUR_PACKAGE, *(folder / _OUR_PACKAGE.name for folder in packages)]
    else:
        shown.append(_OUR_PACKAGE)
    for options in (_NO_NESTED_NAMESPACES, ()):
        bubblewrap = Bubblewrap((program, *options), tuple(shown), tuple(map(real_path, private)))
        if not (complaint := _complaint_of(bubblewrap)):
            return bubblewrap
    return _refusal(complaint)


def _complaint_of(bubblewrap: Bubblewrap) -> str:
    """Nothing, if Python starts under it."""
    with tempfile.TemporaryDirectory(prefix="twoends-") as name:
        scratch = Path(name).resolve()
        words = bubblewrap.wrapped([sys.executable, "-S", "-c", ""], [], Path("/"), scratch)
        result = subprocess.run(words, capture_output=True, text=True, errors="replace")
    if not result.returncode:
        return ""
    return result.stderr.strip() or str(result.returncode)


def _refusal(complaint: str) -> Message:
    if any(words in complaint for words in _APPARMOR_COMPLAINTS) and _apparmor_restricts():
        return Message(
            "AppArmor blocks bubblewrap, as Ubuntu 24.04 does by default; to allow it, run: {cure}",
            cure=_APPARMOR_CURE,
        )
    return Message("bubblewrap fails here: {words}", words=excerpt(complaint, 200))


def _apparmor_restricts() -> bool:
    try:
        return _APPARMOR_SETTING.read_text().strip() == "1"
    except OSError:
        return False


def _mounts(needed: Iterable[Path], hidden: Iterable[Path]) -> Iterator[list[str]]:
    """Each thing is shown at its real place alone, or a link would lead round what is hidden."""
    real = set[Path]()
    links = set[Path]()
    for path in needed:
        real.add(_real_place(path))
        links.update(_links_on_the_way(path))
    shows: dict[Path, bool] = {}
    # A mount covers those before it, so the deeper ones come later.
    for path in sorted({*real, *links, *hidden}):
        is_in_sight = next((shows[each] for each in path.parents if each in shows), False)
        if path in links:
            if not is_in_sight:
                yield ["--symlink", os.readlink(path), str(path)]
        elif path in real:
            shows[path] = True
            if not is_in_sight:
                yield ["--ro-bind-try", str(path), str(path)]
        elif is_in_sight and path.is_dir():
            shows[path] = False
            yield ["--tmpfs", str(path)]
        elif is_in_sight and path.exists():
            yield ["--ro-bind", os.devnull, str(path)]


# Each row of a compiled program asks again.
_real_place = cache(real_path)


@cache
def _links_on_the_way(path: Path) -> frozenset[Path]:
    """Each at its own real place."""
    links, waiting = set[Path](), [path]
    while waiting:
        followed = waiting.pop()
        for step in filter(os.path.islink, (followed, *followed.parents)):
            link = real_path(step.parent) / step.name
            if link not in links:
                links.add(link)
                waiting.append(link.parent / os.readlink(link))
    return frozenset(links)


def _needed_by(words: Sequence[str], writable: Sequence[Path]) -> list[Path]:
    """The files that the command names, and the installation of its tool."""
    named = [Path(word) for word in words if os.path.isabs(word) and os.path.isfile(word)]
    named = [
        path
        for path in named
        if not set(writable).intersection(Path(os.path.normpath(path)).parents)
    ]
    installation = installation_of(Path(words[0])) if Path(words[0]) in named else None
    return [installation, *named] if installation else named
