"""Writing a set of files, all or none, without losing what someone wrote over earlier ones."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Self

from twoends.cli.files import write_files
from twoends.cli.output import notify
from twoends.errors import TwoEndsError, cannot_write, path_text
from twoends.i18n import _

# The digest of each file as we wrote it: one that still matches holds nothing of the teacher's.
_RECORD = ".twoends-written"
_CHUNK_BYTES = 1 << 20


class Results:
    """A context in which files are gathered, then put in place. `folder` keeps the record.

    They wait in one file with no name, so they take no memory and cannot be left behind.
    """

    def __init__(self, folder: Path) -> None:
        self._record = folder / _RECORD
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        self._spans: dict[Path, range] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._spool.close()

    def require_writable(self, paths: Iterable[Path]) -> None:
        for path in (*paths, self._record):
            _try_writing(path)

    def add(self, path: Path, content: bytes | Iterable[bytes]) -> None:
        start = self._spool.tell()
        self._spool.writelines([content] if isinstance(content, bytes) else content)
        self._spans[path] = range(start, self._spool.tell())

    def commit(self, outdated: Iterable[Path] = (), not_ours: Container[Path] = ()) -> None:
        """Those of `outdated` that we wrote, and did not write again, are removed."""
        new, ours = {path: self._digest(path, self._chunks(path)) for path in self._spans}, set()
        with suppress(OSError, ValueError):
            ours = set(self._record.read_text("ascii").split())
        path = self._record
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            for path in new:
                path.parent.mkdir(parents=True, exist_ok=True)
                if path.is_file() and (old := self._on_disk(path)) not in ours and old != new[path]:
                    _back_up(path)
            ours |= {new[path] for path in new if path not in not_ours}
            contents = {path: self._chunks(path) for path in new}
            write_files({**contents, self._record: "\n".join(sorted(ours))})
            for path in set(outdated) - new.keys():
                if path.is_file() and self._on_disk(path) in ours:
                    path.unlink()
        except OSError as error:
            raise cannot_write(path, error) from None

    def _digest(self, path: Path, chunks: Iterable[bytes]) -> str:
        digest = hashlib.sha256(os.fsencode(os.path.relpath(path, self._record.parent)))
        for chunk in chunks:
            digest.update(chunk)
        return digest.hexdigest()

    def _on_disk(self, path: Path) -> str:
        with path.open("rb") as file:
            return self._digest(path, file)

    def _chunks(self, path: Path) -> Iterator[bytes]:
        span = self._spans[path]
        for start in span[::_CHUNK_BYTES]:
            self._spool.seek(start)
            yield self._spool.read(min(_CHUNK_BYTES, span.stop - start))


def _try_writing(path: Path) -> None:
    """Permissions do not tell of a read-only disk, or of a file that is open in Excel."""
    try:
        folder = next(each for each in path.absolute().parents if each.exists())
        if path.is_dir() or not folder.is_dir():
            raise TwoEndsError(
                "{path} is in the way: move it, or choose another -o",
                path=path_text(path if path.is_dir() else folder),
            )
        if path.is_file():
            path.open("r+b").close()
        tempfile.TemporaryFile(dir=path.resolve().parent if path.is_symlink() else folder).close()
    except OSError as error:
        raise cannot_write(path, error) from None


def _back_up(path: Path) -> None:
    backups = (path.with_stem(f"{path.stem}.backup-{number}") for number in count(1))
    backup = next(each for each in backups if not each.exists() and not each.is_symlink())
    shutil.copy2(path, backup)
    notify(
        _("{path} was edited, or is not ours: it is kept as {backup}.").format(
            path=path_text(path), backup=path_text(backup)
        )
    )
