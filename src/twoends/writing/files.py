"""Replacing files whole, or not at all."""

import errno
import hashlib
import os
import shutil
import stat
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from twoends.errors import TwoEndsError, cannot_write, path_text
from twoends.paths import real_path

Content = str | bytes | Iterable[bytes]
# What a command reads, as its options give it: "-" is standard input, and None is nothing.
Inputs = Collection[Path | str | None]


def require_writable(path: Path, inputs: Inputs = ()) -> None:
    """Refuse to replace an input, or a file that is protected."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            return
        if any(_is_same(status, name) for name in inputs if name):
            raise TwoEndsError(
                "{path} is also this command's input: choose another -o", path=path_text(path)
            )
        if not status.st_mode & 0o222:  # The system would let root through.
            raise OSError(errno.EROFS, "")
        path.open("r+b").close()  # Permissions do not tell of a file that is open in Excel.
    except FileNotFoundError:
        return
    except OSError as error:
        raise cannot_write(path, error) from None


def replace_files(contents: Mapping[Path, Content]) -> None:
    """Write every file beside its target, then rename them: a failure leaves the old ones whole."""
    ready: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
                path.write_bytes(b"".join(as_bytes(content)))
                continue
            ready[path] = _temporary_beside(real_path(path))
            with ready[path].open("xb") as temporary:
                temporary.writelines(as_bytes(content))
            if path.exists():
                shutil.copymode(path, ready[path])
        for path in list(ready):
            ready[path].replace(real_path(path))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        for leftover in ready.values():
            if os.path.lexists(leftover):
                leftover.unlink()


def copy_whole(source: Path, target: Path) -> None:
    """If the copy cannot be finished, as on a full disk, no part of it is left."""
    temporary = _temporary_beside(target)
    try:
        shutil.copy2(source, temporary)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def _temporary_beside(path: Path) -> Path:
    """It has the same name on every run, so that one which a killed run has left goes now."""
    digest = hashlib.sha256(os.fsencode(path.name)).hexdigest()
    temporary = path.with_name(f".twoends-{digest[:16]}")
    temporary.unlink(missing_ok=True)
    return temporary


def _is_same(status: os.stat_result, name: Path | str) -> bool:
    with suppress(OSError):
        return os.path.samestat(status, os.stat(0 if name == "-" else name))
    return False


def as_bytes(content: Content) -> Iterable[bytes]:
    data = content.encode() if isinstance(content, str) else content
    return [data] if isinstance(data, bytes) else data
