"""One column of a CSV or TSV file."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from twoends.errors import TwoEndsError
from twoends.i18n import Message
from twoends.reading import preamble
from twoends.reading.faults import empty_cell_error, line_and_column, located, no_cards, quoted
from twoends.reading.headers import Row, cell_at, find_column
from twoends.reading.numerals import Comma, read_card
from twoends.solver.gate import LIST_CHUNK, Chunk

# A comma comes last, for it is also found inside the other files' numbers.
_COMMA_BY_DELIMITER = {"\t": Comma.GROUPS_IF_WHOLE, ";": Comma.UNKNOWN, ",": Comma.GROUPS}
_LINES_SAMPLED = 100
_LONGEST_LINE = 1 << 24
_TOTAL = re.compile(r"(?i)(?:grand |sub|sous-)?(?:total|totaux|sum|somme)(?: général)?\W*")
# Anywhere but at the start of a row, such a word is more likely a rating.
_AVERAGE = re.compile(r"(?i)(?:average|mean|moyenne)\W*")


class _Column(NamedTuple):
    place: int
    width: int
    # Whether nothing but the rows' lengths shows that the separator is one.
    separator_is_guessed: bool
    comma: Comma

    def card(self, row: Row) -> int:
        line, cells = row
        try:
            self._refuse_doubtful(cells)
            return read_card(cells[self.place], self.comma)
        except TwoEndsError as error:
            raise located(line_and_column(line, self.place + 1), error) from None

    def _refuse_doubtful(self, cells: list[str]) -> None:
        if not (cell := cell_at(cells, self.place)):
            raise empty_cell_error()
        if any(cells[self.width :]) or (self.separator_is_guessed and len(cells) < self.width):
            raise TwoEndsError(
                "the table has {width} cells a row, and this row {found}: quote any value that "
                "holds the separator, or if the commas are decimal marks, add a first line sep=;",
                found=len(cells),
                width=self.width,
            )
        if self.separator_is_guessed and self.width == 1 and " " in cell:
            raise TwoEndsError(
                "{text} could be one number or several columns: --column does not split at "
                "spaces; if it is one number, add a first line sep=;",
                text=quoted(cell),
            )
        for label in cells:
            if _TOTAL.fullmatch(label) or (label == cells[0] and _AVERAGE.fullmatch(label)):
                raise TwoEndsError(
                    "the row labelled {label} could be a card or a summary of the others: "
                    "delete it, or change its label",
                    label=quoted(label),
                )


def read_column(pieces: Iterator[str], name: str, notices: preamble.Notices) -> Iterator[Chunk]:
    lines = _lines(pieces)
    sample = list(islice(lines, _LINES_SAMPLED))
    declared = preamble.declared_separator(sample[0].rstrip("\n"))
    delimiter = declared or _delimiter(sample)
    rows = _rows(chain(sample, lines), delimiter, notices)
    head = list(islice(rows, _LINES_SAMPLED))
    if not head:
        raise no_cards()
    index, skipped = find_column(head, name, notices)
    if skipped == len(head):
        raise no_cards()
    has_header = skipped > 0 and cell_at(head[skipped - 1][1], index) != ""
    width = len(head[skipped - has_header][1])
    guessed = not declared and delimiter == "," and (width == 1 or not has_header)
    column = _Column(index, width, guessed, _COMMA_BY_DELIMITER.get(delimiter, Comma.UNKNOWN))
    cards = map(column.card, chain(head[skipped:], rows))
    while chunk := list(islice(cards, LIST_CHUNK)):
        yield chunk


def _lines(pieces: Iterator[str]) -> Iterator[str]:
    unfinished = ""
    for piece in pieces:
        *finished, unfinished = (unfinished + piece).split("\n")
        yield from (line + "\n" for line in finished)
        if len(unfinished) > _LONGEST_LINE:
            raise TwoEndsError("a line is too long for a table: read a row without --column")
    yield unfinished


def _delimiter(sample: list[str]) -> str:
    """The one that every line holds equally often, or else that most lines hold."""
    text = "".join(line for line in sample if not preamble.is_comment(line))
    lines = [line for line in re.sub('"[^"]*"', "", text).split("\n") if re.search("[\t;,]", line)]
    counts = {mark: [line.count(mark) for line in lines] for mark in _COMMA_BY_DELIMITER}
    regular = (mark for mark, found in counts.items() if any(found) and len(set(found)) == 1)
    common = (mark for mark, found in counts.items() if lines and 2 * found.count(0) <= len(found))
    return next(chain(regular, common), ",")


def _rows(lines: Iterator[str], delimiter: str, notices: preamble.Notices) -> Iterator[Row]:
    """The rows that hold anything, each with the line on which it starts."""
    first_line: int | None = None

    def without_comments() -> Iterator[str]:
        nonlocal first_line
        for line, text in enumerate(lines, 1):
            is_sep = line == 1 and preamble.declared_separator(text.rstrip("\n"))
            # `#` alone also heads a column of row numbers, so a comment needs its space.
            if first_line or not (text.startswith(("# ", "#\n")) or is_sep):
                first_line = first_line or line
                yield text

    reader = csv.reader(without_comments(), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            line, first_line = first_line or 0, None
            if any(stripped := [cell.strip() for cell in cells]):
                yield line, stripped
            elif cells:
                notices.empty_row(line)
    except csv.Error:
        broken = TwoEndsError("a quote is misplaced or never closed, or a cell is far too long")
        raise located(Message("line {line}", line=first_line), broken) from None
