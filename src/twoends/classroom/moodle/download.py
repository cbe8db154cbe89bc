"""Entering a worksheet in the gradebook: a grade in it that we cannot account for is a person's."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import NamedTuple

from twoends.classroom.gradebook.book import Gradebook, MoodleState
from twoends.classroom.gradebook.decisions import Decision
from twoends.classroom.gradebook.enrolment import HandIn
from twoends.classroom.moodle.comment import read_comment
from twoends.classroom.moodle.worksheet import Participant, Worksheet
from twoends.classroom.spreadsheets import number_in
from twoends.errors import TwoEndsError, path_text
from twoends.marking.lab import plain, rounded
from twoends.marking.score import WHOLE_MARK

# Moodle ends the name of each download with the assignment's number. A browser may add " (1)".
_ASSIGNMENT = re.compile(r"-(\d+)(?: ?\(\d+\))?$")


class Download(NamedTuple):
    """`rows` are those that get each hand-in's mark. `states` are by participant number."""

    worksheet: Worksheet
    rows: list[list[Participant]]
    states: dict[str, MoodleState]


def require_one_assignment(submissions: Path, worksheet: Path) -> None:
    """Two assignments may have the same groups, and nothing inside the files tells them apart."""
    numbers = [_ASSIGNMENT.search(path.stem) for path in (submissions, worksheet)]
    if len({found[1] for found in numbers if found}) > 1:
        raise TwoEndsError(
            "{submissions} and {worksheet} are of different assignments, since their names end in "
            "different numbers: download both from one, or rename them if those numbers are yours",
            submissions=path_text(submissions),
            worksheet=path_text(worksheet),
        )


def enter_worksheet(book: Gradebook, worksheet: Worksheet, hand_ins: Sequence[HandIn]) -> Download:
    rows = worksheet.rows_of([each.student for each in hand_ins])
    known = {number for number, _name, _student in book.participants()}
    if known and known.isdisjoint(each.number for each in worksheet.participants):
        raise TwoEndsError(
            "{path} is of another assignment: {book} knows other participants",
            path=path_text(worksheet.path),
            book=path_text(book.path),
        )
    enrolled, states = book.students(), {}
    is_first_marking = not any(each.shown_work for each in enrolled.values())
    for hand_in, own_rows in zip(hand_ins, rows, strict=True):
        # A newcomer's grade may well have been given for handing nothing in.
        work = hand_in.fingerprint.work if is_first_marking else enrolled[hand_in.id].shown_work
        for row in own_rows:
            book.add_participant(row.number, row.name, hand_in.id)
            by_hand = Decision(
                *(hand_in.id, WHOLE_MARK, number_in(row.cells["grade"]), "", "moodle"),
                work=work or "",
                run=book.run,
                out_of=row.maximum,
                participant=row.number if worksheet.is_by_group else "",
            )
            states[row.number] = _enter_row(book, row, worksheet.precision, by_hand)
    return Download(worksheet, rows, states)


def scaled(mark: Decimal, most: Decimal, maximum: Decimal) -> Decimal:
    return min(rounded(mark * maximum / most), maximum)


def mark_in_comment(mark: Decimal, most: Decimal) -> str:
    return f"{plain(mark)} / {plain(most)}"


def _enter_row(
    book: Gradebook, row: Participant, precision: Decimal, by_hand: Decision
) -> MoodleState:
    """Give what Moodle holds, with its exact grade. Decide `by_hand` if that grade is not ours."""
    shown, share = by_hand.points, read_comment(row.cells.get("comment", "")).share
    comment_mark = mark_in_comment(*share) if share else ""
    signature = (
        f"{'' if shown is None else plain(shown)} | {comment_mark} | {row.cells['modified']}"
    )
    history = book.moodle_states(row.number)
    seen = [index for index, state in enumerate(history) if state.signature]
    # With its date, a row that we have seen before is from an older download, and tells nothing.
    for index in seen if row.has_a_record else seen[-1:]:
        if history[index].signature == signature:
            return history[index]
    expected = history[seen[-1] :] if seen else []
    if share and not seen:  # With no record of our own, our comment says what was sent.
        expected.append(MoodleState(scaled(*share, row.maximum), comment_mark))
    fitting = [
        state.grade
        for state in expected
        if _as_exported(state.grade, precision) == shown
        and comment_mark in ("", state.comment_mark)
    ]
    if shown is not None and not fitting:
        book.decide(by_hand)
    elif shown is None and row.has_a_record:
        _withdraw_those_like(by_hand, book)
    state = MoodleState(fitting[-1] if fitting else shown, comment_mark, signature)
    book.add_moodle_state(row.number, state)
    return state


def _as_exported(grade: Decimal | None, precision: Decimal) -> Decimal | None:
    return None if grade is None else grade.quantize(precision, ROUND_HALF_UP)


def _withdraw_those_like(by_hand: Decision, book: Gradebook) -> None:
    """The teacher has erased the grade in Moodle."""
    for decision_id, decision in book.decisions(by_hand.student).items():
        if (decision.source, decision.participant) == (by_hand.source, by_hand.participant):
            book.withdraw(decision_id)
