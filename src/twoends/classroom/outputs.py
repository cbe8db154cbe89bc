"""The files that `grade` writes, and their names."""

import glob
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from twoends.classroom.spreadsheets import printable_name
from twoends.classroom.student import Student
from twoends.errors import TwoEndsError, path_text
from twoends.paths import real_path
from twoends.programs.submission import safe_name
from twoends.render.blocks import Block
from twoends.render.blocks_text import text_lines
from twoends.writing.files import Inputs
from twoends.writing.results import Results

_ENDINGS = {
    "feedback": "-feedback",
    "book": "-book.sqlite",
    "report": "-report.html",
    "review": "-review.csv",
    "worksheet": "-worksheet.csv",
    "grades_only": "-grades-only.csv",
    "feedback_zip": "-feedback.zip",
    "backups": "-backups",
}


class Outputs(NamedTuple):
    marks: Path
    feedback: Path
    book: Path
    report: Path
    review: Path
    worksheet: Path
    grades_only: Path
    feedback_zip: Path
    backups: Path

    @classmethod
    def beside(cls, marks: Path) -> Self:
        if marks.suffix.lower() != ".csv" or marks.is_dir():
            raise TwoEndsError(
                "-o needs the name of a .csv file, not {path}", path=path_text(marks)
            )
        if not marks.parent.is_dir():
            raise TwoEndsError(
                "{path} is not a folder that can be written to", path=path_text(marks.parent)
            )
        others = {name: marks.with_name(marks.stem + end) for name, end in _ENDINGS.items()}
        return cls(marks, **others)

    @property
    def for_moodle(self) -> tuple[Path, ...]:
        return self.worksheet, self.grades_only, self.feedback_zip

    def results(self, inputs: Inputs) -> Results:
        """No backup stays among what is handed out or uploaded."""
        handed_out = (self.feedback, *self.for_moodle)
        return Results(self.feedback, inputs, dict.fromkeys(handed_out, self.backups))

    def with_their_companions(self) -> Iterator[Path]:
        """They may lie among the class, as may their backups and SQLite's journal."""
        for path in (*self, self.book.with_name(f"{self.book.name}-journal")):
            yield (path := real_path(path.parent) / path.name)
            yield from path.parent.glob(f"{glob.escape(path.stem)}.backup-*{path.suffix}")

    def feedback_files(self, students: Sequence[Student]) -> list[Path]:
        taken, paths = set(), []
        for student in students:
            stem = safe_name(student.name, also_allowed=" ()'")
            while stem.casefold() in taken:
                stem += "_"
            taken.add(stem.casefold())
            paths.append(self.feedback / f"{stem}.txt")
        return paths


def feedback_text(name: str, blocks: Sequence[Block]) -> bytes:
    heading = f"twoends grade - {printable_name(name)}"
    return "\n".join([heading, "", *text_lines(blocks), ""]).encode(errors="replace")
