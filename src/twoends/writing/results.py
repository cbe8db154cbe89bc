"""Writing a set of files, all or none, without losing what someone wrote over earlier ones."""

import hashlib
import os
import stat
import tempfile
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Self

from twoends.errors import TwoEndsError, cannot_write, path_text
from twoends.paths import real_path
from twoends.writing.files import (
    Content,
    Inputs,
    as_bytes,
    copy_whole,
    replace_files,
    require_writable,
)

# The digest of each file as we wrote it: one that still matches holds nothing of the teacher's.
_RECORD = ".twoends-written"
_CHUNK_BYTES = 1 << 20


class Results:
    """A context in which files are gathered, then put in place. `folder` keeps the record.

    They wait in one file with no name, so they take no memory and cannot be left behind.

    A backup goes beside its file, unless it could be handed out from there by mistake.
    `backup_folders` maps such a file, or its folder, to the folder that takes the backup instead.
    """

    def __init__(
        self, folder: Path, inputs: Inputs = (), backup_folders: Mapping[Path, Path] = {}
    ) -> None:
        self._record, self._inputs, self._backup_folders = folder / _RECORD, inputs, backup_folders
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        self._spans: dict[Path, range] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._spool.close()

    def require_writable(self, paths: Iterable[Path]) -> None:
        """`commit` does this too; a command with long work ahead asks first."""
        for path in (*paths, self._record):
            _require_room(path)
            require_writable(path, self._inputs)

    def add(self, path: Path, content: Content) -> None:
        start = self._spool.tell()
        self._spool.writelines(as_bytes(content))
        self._spans[path] = range(start, self._spool.tell())

    def commit(
        self, outdated: Iterable[Path] = (), irreplaceable: Container[Path] = ()
    ) -> dict[Path, Path]:
        """Put the files in place, and remove those of `outdated` that were not written again.

        An old file is backed up first, unless we wrote it and could write it again. That is not so
        of the `irreplaceable` ones, such as those that hold a seed. Gives each backup, by its file.
        """
        self.require_writable(self._spans)
        new = {path: self._digest(path, self._chunks(path)) for path in self._spans}
        ours, gone = self._recorded(), sorted(set(outdated) - new.keys())
        path, backups = self._record, {}
        try:
            for path in (self._record, *new):
                path.parent.mkdir(parents=True, exist_ok=True)
            for path in filter(Path.is_file, (*new, *gone)):
                old = self._on_disk(path)
                is_ours = old in ours and path not in irreplaceable
                if old != new.get(path) and not is_ours:
                    backups[path] = self._back_up(path)
            contents = {path: self._chunks(path) for path in new}
            record = "\n".join(sorted(ours.union(new.values())))
            # The record comes first, so that a run which is killed here still knows its own files.
            replace_files({self._record: record, **contents})
            for path in filter(Path.is_file, gone):
                path.unlink()
        except OSError as error:
            raise cannot_write(path, error) from None
        return backups

    def as_we_wrote(self, paths: Iterable[Path]) -> list[Path]:
        """Those of these files that we wrote, and that nobody has edited since."""
        ours = self._recorded()
        return [path for path in paths if path.is_file() and self._on_disk(path) in ours]

    def _recorded(self) -> set[str]:
        with suppress(OSError, ValueError):
            return set(self._record.read_text("ascii").split())
        return set()

    def _back_up(self, path: Path) -> Path:
        places = (self._backup_folders.get(folder) for folder in (path, *path.parents))
        folder = next(filter(None, places), path.parent)
        names = (folder / f"{path.stem}.backup-{number}{path.suffix}" for number in count(1))
        backup = next(name for name in names if not os.path.lexists(name))
        folder.mkdir(parents=True, exist_ok=True)
        copy_whole(path, backup)
        return backup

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


def _require_room(path: Path) -> None:
    """Try to make a file where this one will go: permissions do not tell of a read-only disk."""
    try:
        folder = next(each for each in path.absolute().parents if os.path.lexists(each))
        if path.is_dir() or not stat.S_ISDIR(folder.stat().st_mode):
            raise TwoEndsError(
                "{path} is in the way: move it, or choose another -o",
                path=path_text(path if path.is_dir() else folder),
            )
        tempfile.TemporaryFile(dir=real_path(path).parent if path.is_symlink() else folder).close()
    except OSError as error:
        raise cannot_write(path, error) from None
