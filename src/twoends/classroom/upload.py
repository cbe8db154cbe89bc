"""What goes back to Moodle, and what the teacher should know before sending it."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import IO

from twoends.classroom.class_page import student_page
from twoends.classroom.moodle_comment import Comment, read_comment
from twoends.classroom.spreadsheets import number_in, printable_name
from twoends.classroom.student import Student
from twoends.classroom.worksheet import Participant, Update, Worksheet
from twoends.i18n import N_, _
from twoends.marking.feedback.on_lab import (
    comment_text,
    item_label,
    mark_text,
    out_of,
    points_of,
)
from twoends.marking.lab import Lab, points_text, rounded
from twoends.marking.score import Score
from twoends.render.blocks import Block

_UNLISTED = N_("Handed in, but with no row of their own in the worksheet: {names}.")
_ABSENT = N_("In the worksheet, but with no submission, and left ungraded: {names}.")
_KEPT = N_(
    "Graded by hand in Moodle, and left as they are there; to set one from here, give its points "
    "in the review file: {names}."
)
_OVERRULED = N_("Graded by hand in Moodle, and replaced by the review file's points: {names}.")
_REPLACED = N_(
    "These replace an earlier grade, which a French Moodle does only if you allow it to update "
    "newer records: {names}."
)
_FLATTENED = N_("Your own text in the comment is kept, but loses its links and layout: {names}.")
_ZERO = N_("Zeros, which some versions of Moodle do not save, so check them: {names}.")
_LOCKED = N_("Locked in Moodle, which will skip their grade: {names}.")
_UNREACHABLE = N_("Not in the feedback zip, for want of a group number: {names}.")
_NOTES = (
    *(_UNLISTED, _ABSENT, _KEPT, _OVERRULED, _REPLACED),
    *(_FLATTENED, _ZERO, _LOCKED, _UNREACHABLE),
)


class Upload:
    """The feedback zip is written to the file `spool` as the students come."""

    def __init__(
        self, lab: Lab, worksheet: Worksheet, students: Sequence[Student], spool: IO[bytes]
    ) -> None:
        self._lab, self._worksheet, self._students, self._spool = lab, worksheet, students, spool
        self._rows = worksheet.rows_of(students)
        self._archive = zipfile.ZipFile(spool, "w")
        self._updates: dict[str, Update] = {}
        self._noted: dict[str, list[str]] = defaultdict(list)
        claimed = {row.number for rows in self._rows for row in rows}
        self._noted[_ABSENT] = [
            worksheet.name_of(row) for row in worksheet.participants if row.number not in claimed
        ]

    def is_draft(self, index: int) -> bool:
        return any(row.is_draft for row in self._rows[index])

    def add(self, index: int, score: Score, blocks: Sequence[Block]) -> None:
        student, rows = self._students[index], self._rows[index]
        if not rows:
            self._noted[_UNLISTED].append(student.name)
            return
        for row in rows:
            if update := self._update(row, score):
                self._updates[row.number] = update
        if number := student.number if self._worksheet.is_by_group else rows[0].number:
            # Moodle goes by the number, and splits the folder's name at its underscores.
            name = re.sub(r"[\W_]+", " ", student.moodle_name).strip()[:80] or "Participant"
            entry = zipfile.ZipInfo(f"{name}_{number}_assignsubmission_file_/feedback.html")
            page = student_page(student.name, blocks).encode(errors="replace")
            self._archive.writestr(entry, page, zipfile.ZIP_DEFLATED)
        else:
            self._noted[_UNREACHABLE].append(student.name)

    def filled_worksheet(self) -> bytes:
        return self._worksheet.filled(self._updates)

    def close(self) -> None:
        self._archive.close()

    def feedback_zip(self) -> Iterator[bytes]:
        self.close()
        self._spool.seek(0)
        return iter(lambda: self._spool.read(1 << 16), b"")

    def notes(self) -> Iterator[str]:
        marked = [row for rows in self._rows for row in rows]
        yield _("Rows that change, and are sent: {count} of {total}.").format(
            count=len(self._updates), total=len(marked)
        )
        for maximum in sorted({each.maximum for each in marked} - {self._lab.out_of}):
            yield _(
                "The worksheet's grades are scaled from {ours} to its maximum of {theirs}."
            ).format(ours=points_text(self._lab.out_of), theirs=points_text(maximum))
        for note in filter(self._noted.get, _NOTES):
            yield _(note).format(names=", ".join(map(printable_name, self._noted[note])))
        if self._worksheet.is_by_group:
            yield _(
                "The feedback zip holds group numbers, which older versions of Moodle take for "
                "participants': read the confirmation page."
            )
        yield _("Upload the worksheet first, then the feedback zip.")

    def _update(self, row: Participant, score: Score) -> Update | None:
        """None if Moodle holds all that we would send."""
        grade = _scaled(score.mark, self._lab.out_of, row.maximum)
        old, lines = read_comment(row.cells.get("comment", "")), list(_comment_lines(score, row))
        name = self._worksheet.name_of(row)
        is_same_grade = number_in(row.cells["grade"]) == grade
        is_same_comment = "comment" not in row.cells or old.says(lines)
        is_by_hand = _is_graded_by_hand(row, old)
        if is_by_hand and not is_same_grade:
            note = _OVERRULED if score.is_set_by_the_teacher else _KEPT
            here = _("{name} ({there} there, {here} here)")
            self._noted[note].append(
                here.format(name=name, there=row.cells["grade"], here=points_text(grade))
            )
        keeps_grade = is_by_hand and not score.is_set_by_the_teacher
        if keeps_grade and (is_same_comment or not score.rulings):
            return None
        if is_same_grade and is_same_comment:
            return None
        update = Update(None if keeps_grade else grade, old.with_ours(lines))
        concerns = {
            _REPLACED: bool(row.cells["grade"]),
            _FLATTENED: old.has_teacher_s_text,
            _ZERO: update.grade == 0,
            _LOCKED: row.is_locked,
        }
        for note in filter(concerns.get, concerns):
            self._noted[note].append(name)
        return update


def _scaled(mark: Decimal, most: Decimal, maximum: Decimal) -> Decimal:
    return min(rounded(mark * maximum / most), maximum)


def _is_graded_by_hand(row: Participant, comment: Comment) -> bool:
    """It has a grade, and not the one that our comment gives."""
    if not row.cells["grade"]:
        return False
    sent = comment.share and _scaled(*comment.share, row.maximum)
    return sent is None or number_in(row.cells["grade"]) != sent


def _comment_lines(score: Score, row: Participant) -> Iterator[str]:
    yield mark_text(score)
    if score.ruling.points is not None:
        yield _("Set by the teacher")
    if row.maximum != score.lab.out_of:
        grade = _scaled(score.mark, score.lab.out_of, row.maximum)
        yield _("On this assignment's scale, that is {grade}.").format(
            grade=out_of(grade, row.maximum)
        )
    if score.ruling.comment:
        yield comment_text(score.ruling)
    for item in score.items:
        yield f"{item.question.name}: {points_of(item)}, {item_label(item)}"
        if item.ruling.comment:
            yield comment_text(item.ruling)
