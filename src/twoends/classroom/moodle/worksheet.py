"""Moodle's grading worksheet: reading it, finding each submission's rows, and filling them in."""

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from twoends.classroom.names import bare_letters
from twoends.classroom.spreadsheets import is_formula, number_in, read_sheet
from twoends.classroom.student import Student
from twoends.errors import TwoEndsError, cannot_read, excerpt, path_text

# In English, then in French. Moodle needs the first three back, and scales nothing itself.
_REQUIRED = {
    "identifier": ("Identifier", "Identifiant"),
    "grade": ("Grade", "Note"),
    "modified": ("Last modified (grade)", "Dernière modification (note)"),
    "maximum": ("Maximum grade", "Note maximale"),
}
_HEADINGS = _REQUIRED | {
    "name": ("Full name", "Nom complet"),
    "status": ("Status", "Statut"),
    "group": ("Group", "Groupe"),
    "open": ("Grade can be changed", "La note peut être modifiée"),
    "comment": ("Feedback comments", "Feedback par commentaires"),
}
# A letter that the code page lacked, or UTF-8 that was read as Windows-1252.
_DAMAGE = re.compile("[?\ufffd]|[Â-ï][^ -~À-ÿ]")
_DEFAULT_GROUP = ("Default group", "Groupe par défaut")
_DRAFT = ("draft", "brouillon")
_LATE = re.compile(r"(?i)\blate\b|\ben retard\b")


class Participant(NamedTuple):
    """A row of the worksheet. `cells` has the columns that we know, and `row` all of them."""

    number: str
    maximum: Decimal
    cells: dict[str, str]
    row: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.cells.get("name") or self.cells["identifier"]

    @property
    def is_draft(self) -> bool:
        return self.cells.get("status", "").casefold().startswith(_DRAFT)

    @property
    def is_late(self) -> bool:
        return bool(_LATE.search(self.cells.get("status", "")))

    @property
    def has_a_record(self) -> bool:
        """Moodle may have a grade record with no grade in it, and then gives its date."""
        return self.cells["modified"] not in ("", "-")

    @property
    def is_locked(self) -> bool:
        return self.cells.get("open", "").casefold() in ("no", "non")


class Update(NamedTuple):
    """Moodle leaves the grade alone if none is sent. `comment` is in HTML."""

    grade: Decimal | None
    comment: str = ""


class Worksheet:
    def __init__(self, path: Path) -> None:
        self.path, self._name = path, path_text(path)
        try:
            data = path.read_bytes()
        except OSError as error:
            raise cannot_read(path, error) from None
        sheet = read_sheet(data, self._name, lambda row: len(_columns(row)) > 1)
        self._headings, rows = sheet.headings, sheet.rows
        self.columns = _columns(self._headings)
        if missing := next((key for key in _REQUIRED if key not in self.columns), None):
            raise TwoEndsError(
                "{path} is not a Moodle grading worksheet in points: it has no column "
                "“{english}” or “{french}”",
                path=self._name,
                english=_REQUIRED[missing][0],
                french=_REQUIRED[missing][1],
            )
        self.participants = [self._participant(row, line) for line, row in rows.items()]
        if not self.participants:
            raise TwoEndsError("{path} has its headings, but no participant", path=self._name)
        self._uses_of_names = Counter(each.name.casefold() for each in self.participants)

    @cached_property
    def is_by_group(self) -> bool:
        return any(each.cells.get("group") for each in self.participants)

    @property
    def is_in_french(self) -> bool:
        return _words(self._headings[self.columns["grade"]]) == _words(_REQUIRED["grade"][1])

    @cached_property
    def precision(self) -> Decimal:
        """The last digit of its grades, to which Moodle has rounded them, such as 0.01."""
        cells = (each.cells[key] for each in self.participants for key in ("grade", "maximum"))
        decimals = max(len(re.sub(r"^[^.,]*[.,]?", "", cell)) for cell in cells)
        return Decimal(10) ** -min(decimals, 5)

    def name_of(self, participant: Participant) -> str:
        """Namesakes are told apart by their numbers, as in the marks file."""
        is_shared = self._uses_of_names[participant.name.casefold()] > 1
        return f"{participant.name} ({participant.number})" if is_shared else participant.name

    def rows_of(self, students: Sequence[Student]) -> list[list[Participant]]:
        """For each submission, who gets its mark. A row that two of them claim goes to neither."""
        claims: dict[str, list[int]] = defaultdict(list)
        by_number = {each.number: each for each in self.participants}
        by_name = defaultdict(list)
        for each in self.participants:
            by_name[_words(each.cells["group"] if self.is_by_group else each.name)].append(each)
        for index, student in enumerate(students):
            found = by_name[_words(student.plain_name)]
            if self.is_by_group:
                # Groups whose names differ in punctuation alone.
                exact = [
                    p for p in found if p.cells["group"].replace("_", " ") == student.plain_name
                ]
                found = exact or (found if len({p.cells["group"] for p in found}) == 1 else [])
            elif student.number:
                one = by_number.get(student.number)
                found = [one] if one and _may_be(student.plain_name, one) else []
            for each in found if self.is_by_group or len(found) == 1 else ():
                claims[each.number].append(index)
        rows: list[list[Participant]] = [[] for _student in students]
        for number, (index, *others) in claims.items():
            rows[index] += [] if others else [by_number[number]]
        if not any(rows):
            raise TwoEndsError(
                "{path} is of another assignment: no submission has the number and name of one of "
                "its rows",
                path=self._name,
            )
        return rows

    def filled(self, updates: Mapping[str, Update], *, with_comments: bool) -> bytes:
        """`updates` are by participant number. Moodle would flatten the other rows' comments."""
        text, comment_column = io.StringIO(), self.columns.get("comment")
        rows = [list(self._headings)]
        for each in self.participants:
            if update := updates.get(each.number):
                row = list(map(_harmless, each.row))
                row[self.columns["grade"]] = "" if update.grade is None else f"{update.grade:.2f}"
                if comment_column is not None:
                    row[comment_column] = update.comment.replace("\\", "&#92;")
                rows.append(row)
        if comment_column is not None and not with_comments:
            for row in rows:
                del row[comment_column]
        csv.writer(text).writerows(rows)
        return text.getvalue().encode("utf-8-sig")

    def _participant(self, row: list[str], line: int) -> Participant:
        if len(row) != len(self._headings):
            raise TwoEndsError(
                "{path}, row {line}: it has {count} fields for {expected} headings",
                path=self._name,
                line=line,
                count=len(row),
                expected=len(self._headings),
            )
        cells = {key: row[column].strip() for key, column in self.columns.items()}
        number = re.fullmatch(r"\D*(\d+)", cells["identifier"])
        maximum = number_in(cells["maximum"])
        if not number or maximum is None or maximum < 0:
            key = "maximum" if number else "identifier"
            raise TwoEndsError(
                "{path}, row {line}: “{heading}” holds “{text}”, and no number",
                path=self._name,
                line=line,
                heading=self._headings[self.columns[key]],
                text=excerpt(cells[key]),
            )
        return Participant(number[1], maximum, cells, tuple(row))


def _columns(headings: Sequence[str]) -> dict[str, int]:
    keys = {_words(name): key for key, names in _HEADINGS.items() for name in names}
    return {keys[_words(h)]: k for k, h in reversed(list(enumerate(headings))) if _words(h) in keys}


def _words(name: str) -> str:
    """What is left of a name once Moodle has made a folder's name of it."""
    name = _DEFAULT_GROUP[0] if unicodedata.normalize("NFC", name) in _DEFAULT_GROUP else name
    return bare_letters(name)


def _may_be(name: str, participant: Participant) -> bool:
    """Anonymous marking hides the name on either side, and a spreadsheet may have damaged it."""
    if _DAMAGE.search(participant.name):
        return True
    ours, theirs = (set(map(_words, each.split())) - {""} for each in (name, participant.name))
    is_hidden = any(_words(each).startswith("participant") for each in (name, participant.name))
    return is_hidden or ours <= theirs or theirs <= ours or _words(name) == _words(participant.name)


def _harmless(cell: str) -> str:
    """For Moodle, a backslash can swallow the next rows. A lone dash is its date for "never"."""
    cell = cell.replace("\\", "&#92;")
    return f"'{cell}" if is_formula(cell) and cell.strip() != "-" else cell
