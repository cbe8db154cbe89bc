"""The review file, as lines: our doubts, and the teacher's points and comments. A stored format.

It is the teacher's file. Once they have touched it, we only append to it, in its own dialect.
"""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from twoends.classroom.names import spelling_of
from twoends.classroom.spreadsheets import (
    Sheet,
    csv_bytes,
    is_formula,
    name_cell,
    number_in,
    read_sheet,
)
from twoends.decoding import decoded
from twoends.errors import TwoEndsError, cannot_read, cannot_write, path_text, within
from twoends.i18n import Message
from twoends.marking.lab import plain


class ReviewLine(NamedTuple):
    """The cells of a line, as text. `number` is its row in a spreadsheet."""

    student: str
    question: str
    automatic: str
    why: str
    points: str
    comment: str
    number: int = 0
    has_own_cells: bool = False

    @property
    def has_a_decision(self) -> bool:
        return bool(self.points or self.comment)


class NewLine(NamedTuple):
    """A line that asks the teacher for a decision."""

    student: str
    question: str
    automatic: Decimal | None
    why: str


COLUMNS = ReviewLine._fields[:6]


class ReviewFile:
    """The file as it was when this was made. `content` is None if there was none."""

    def __init__(self, path: Path) -> None:
        self.path, self.content = path, _content_of(path)
        self._sheet = Sheet([], {})
        if self.content and decoded(self.content).text.strip():
            self._sheet = read_sheet(self.content, path_text(path), _are_headings)
            if not self._sheet.headings:
                raise TwoEndsError(
                    "{path} needs its first line, with the headings {headings}",
                    path=path_text(path),
                    headings=", ".join(COLUMNS),
                )
        self._keys = list(map(spelling_of, self._sheet.headings))
        self.lines = [self._line(number, row) for number, row in self._sheet.rows.items()]

    @property
    def is_blank(self) -> bool:
        return not self._sheet.headings

    @property
    def has_reasons(self) -> bool:
        """The teacher may have deleted that column."""
        return "why" in self._keys

    def has_changed(self) -> bool:
        return _content_of(self.path) != self.content

    def refusal(self, number: int, error: TwoEndsError) -> TwoEndsError:
        return within(Message("{path}, line {line}", path=path_text(self.path), line=number), error)

    def append(self, lines: Sequence[NewLine]) -> None:
        assert self.content
        text, encoding = decoded(self.content)
        delimiter, ending = self._sheet.delimiter, "\r\n" if "\r" in text else "\n"
        added = io.StringIO("", newline="")
        added.write("" if text.endswith(("\n", "\r")) else ending)
        writer = csv.writer(added, delimiter=delimiter, lineterminator=ending)
        for line in lines:
            cells = dict(zip(COLUMNS, _cells_of(line), strict=True))
            writer.writerow(_in_dialect(cells.get(key, ""), delimiter) for key in self._keys)
        data = added.getvalue().encode("utf-8" if encoding == "ascii" else encoding, "replace")
        try:
            with self.path.open("ab") as file:
                file.write(data)
        except OSError as error:
            raise cannot_write(self.path, error) from None
        self.content += data

    def _line(self, number: int, row: list[str]) -> ReviewLine:
        if number in self._sheet.unclosed:
            error = TwoEndsError("a quote is opened in it, and is not closed")
            raise self.refusal(number, error)
        if len(row) > len(self._keys):
            error = TwoEndsError(
                "it has more fields than there are headings: put quotes around a "
                "comment, and around a number with a comma"
            )
            raise self.refusal(number, error)
        cells = [each.strip() for each in row] + [""] * len(self._keys)
        ours = {key: self._keys.index(key) for key in COLUMNS if key in self._keys}
        student, question, *others = (cells[ours[key]] if key in ours else "" for key in COLUMNS)
        automatic, why, points, comment = map(_as_typed, others)
        own = (cell for column, cell in enumerate(cells) if column not in ours.values())
        return ReviewLine(student, question, automatic, why, points, comment, number, any(own))


def new_review_file(lines: Iterable[NewLine]) -> bytes:
    return csv_bytes([COLUMNS, *map(_cells_of, lines)])


def _content_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise cannot_read(path, error) from None


def _are_headings(row: list[str]) -> bool:
    return {"student", "question", "points"} <= set(map(spelling_of, row))


def _cells_of(line: NewLine) -> list[str | Decimal]:
    automatic = "" if line.automatic is None else line.automatic
    return [
        name_cell(line.student),
        name_cell(line.question),
        automatic,
        _harmless(line.why),
        "",
        "",
    ]


def _in_dialect(cell: str | Decimal, delimiter: str) -> str:
    """A spreadsheet that saves with semicolons wants a decimal comma."""
    if isinstance(cell, str):
        return cell
    return str(plain(cell)).replace(".", "," if delimiter == ";" else ".")


def _harmless(text: str) -> str:
    return f"'{text}" if is_formula(text) and number_in(text) is None else text


def _as_typed(cell: str) -> str:
    """The inverse of `_harmless`."""
    return cell[1:].strip() if cell.startswith("'") and is_formula(cell[1:]) else cell
