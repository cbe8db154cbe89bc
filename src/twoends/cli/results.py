"""Writing a class's results without losing what a teacher wrote over an earlier run's."""

import glob
import hashlib
import re
import shutil
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from twoends.cli.files import write_files
from twoends.cli.output import notify
from twoends.errors import TwoEndsError, cannot_write, path_text
from twoends.i18n import _

# The digest of each file as we wrote it: one that still matches holds nothing of the teacher's.
_RECORD = ".twoends-written"


class Results:
    """NAME.csv, and beside it the folder NAME-feedback."""

    def __init__(self, marks: Path) -> None:
        if marks.suffix.lower() != ".csv" or marks.is_dir():
            raise TwoEndsError(
                "-o needs the name of a .csv file, not {path}", path=path_text(marks)
            )
        if not marks.parent.is_dir():
            raise TwoEndsError(
                "{path} is not a folder that can be written to", path=path_text(marks.parent)
            )
        self.marks, self.folder = marks, marks.with_name(f"{marks.stem}-feedback")

    def earlier(self) -> list[Path]:
        """What earlier runs left, which may lie among the class."""
        ours = re.compile(r"(-feedback)?(\.backup-\d+)?(\.csv)?", re.IGNORECASE)
        stem = self.marks.stem
        paths = self.marks.parent.resolve().glob(f"{glob.escape(stem)}*")
        return [path for path in paths if ours.fullmatch(path.name.removeprefix(stem))]

    def require_writable(self, paths: list[Path]) -> None:
        """By trying, since permissions do not tell of a read-only disk or a file open in Excel."""
        path = self.folder
        try:
            for path in (self.folder, *paths):
                if path.exists() and path.is_dir() != (path == self.folder):
                    raise TwoEndsError(
                        "{path} is in the way of the feedback: move it, or choose another -o",
                        path=path_text(path),
                    )
                if path.is_file():
                    path.open("r+b").close()
                if (parent := path.resolve().parent).is_dir() or path.is_symlink():
                    tempfile.TemporaryFile(dir=parent).close()
        except OSError as error:
            raise cannot_write(path, error) from None

    def write(self, contents: dict[Path, bytes]) -> None:
        record, written = self.folder / _RECORD, set()
        with suppress(OSError, ValueError):
            written = set(record.read_text("ascii").split())
        path = self.folder
        try:
            self.folder.mkdir(exist_ok=True)
            for path, new in contents.items():
                old = path.read_bytes() if path.is_file() else new
                if old != new and _digest(path, old) not in written:
                    _back_up(path)
        except OSError as error:
            raise cannot_write(path, error) from None
        written |= {_digest(path, data) for path, data in contents.items()}
        write_files({**contents, record: "\n".join(sorted(written))})


def _digest(path: Path, data: bytes) -> str:
    return hashlib.sha256(path.name.encode(errors="replace") + data).hexdigest()


def _back_up(path: Path) -> None:
    backups = (path.with_stem(f"{path.stem}.backup-{number}") for number in count(1))
    backup = next(each for each in backups if not each.exists() and not each.is_symlink())
    shutil.copy2(path, backup)
    notify(
        _("{path} was edited, or is not ours: it is kept as {backup}.").format(
            path=path_text(path), backup=path_text(backup)
        )
    )
