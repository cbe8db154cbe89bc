"""What every language does: list the ways into a file, and make a program of one."""

import re
import shutil
from pathlib import Path, PurePosixPath
from typing import ClassVar

from twoends.decoding import decoded
from twoends.errors import TwoEndsError, excerpt
from twoends.marking.outcome import Entry, Program
from twoends.marking.question import Question
from twoends.marking.running.supervisor import Supervisor
from twoends.marking.settings import Settings


class Language:
    """An instance serves one submission. Its methods may raise `BuildError`."""

    suffixes: ClassVar[tuple[str, ...]] = ()

    def __init__(self, supervisor: Supervisor, settings: Settings) -> None:
        self.supervisor, self.settings = supervisor, settings

    def entries(self, file: str) -> list[Entry]:
        return [Entry(file)]

    def entry(self, file: str, function: str) -> Entry | None:
        return next((each for each in self.entries(file) if each.function == function), None)

    def program(self, entry: Entry, question: Question) -> Program:
        raise NotImplementedError

    def beside(self, source: Path) -> list[Path]:
        """The other files of this language in the same folder."""
        files = (each for each in source.parent.iterdir() if each != source and each.is_file())
        return sorted(each for each in files if suffix_of(each.name) in self.suffixes)


def suffix_of(file: str) -> str:
    return PurePosixPath(file).suffix.lower()


def text_of(source: Path) -> str:
    return re.sub("\r\n?", "\n", decoded(source.read_bytes()).text)


def installed(source: Path, *compilers: str) -> str:
    if path := next(filter(None, map(shutil.which, compilers)), None):
        return path
    raise TwoEndsError(
        "{file} needs a compiler, and none is installed: {names}",
        file=excerpt(source.name),
        names=", ".join(compilers),
    )
