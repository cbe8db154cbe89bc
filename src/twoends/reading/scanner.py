"""Text to tokens: cards and brackets, each with its place."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from twoends.errors import TwoEndsError, message_of
from twoends.i18n import Message
from twoends.reading import preamble
from twoends.reading.cells import CellReader, Gap, gap_kind
from twoends.reading.faults import empty_cell_error, line_and_column, located, no_cards, quoted
from twoends.reading.numerals import SIGN, is_number, not_a_number
from twoends.reading.window import REACH, Window

_GAP = r"""(?:[^\S\n]|[,;]|"[^\S\n]*"(?!["0-9]))*"""
_OPENING = r"\$*[ ]*((?:np\.)?array\(\[|\[\||[\[({])"
_CLOSING = r"(\](?:, dtype=\w+)?\)|\|\]|[\])}])(?:[ ]*\$+)?(?:\.(?!\S))?"
_CLOSERS = {"[": "]", "(": ")", "{": "}", "[|": "|]", "array([": "])", "np.array([": "])"}
_ACCOUNTANTS = rf"\(\s*(?!{SIGN})[0-9][0-9.]*\s*\)"
_LONGEST_GAP_KEPT = 64


class Kind(Enum):
    CARD = auto()
    OPEN = auto()
    CLOSE = auto()
    END = auto()


class Token(NamedTuple):
    kind: Kind
    value: int
    text: str
    line: int
    column: int
    starts_line: bool


class Scanner:
    """All the rules of the text format apply here; `stretches` only hurries through plain text."""

    def __init__(
        self,
        pieces: Iterator[str],
        notices: preamble.Notices | None,
        place: Callable[[int, int], Message] = line_and_column,
    ) -> None:
        """Without `notices`, no line is skipped as a title."""
        self.window = Window(pieces)
        self.cells = CellReader(self.window)
        self._notices, self._place = notices, place
        self._last: Token | None = None
        self._opening: Token | None = None
        self._closer = ""
        self.title: Token | None = None
        self._headed_as_table = False
        self.brackets_seen = 0
        # The text between the last two tokens, if they are cards with nothing else between them.
        self.gap_between_cards: str | None = None

    def fault(self, token: Token, error: TwoEndsError) -> TwoEndsError:
        return located(self._place(token.line, token.column), error)

    def next_token(self) -> Token:
        gap, before, starts_line = self._pass_gap()
        here = Token(Kind.END, 0, "", self.window.line, self.window.column, starts_line)
        if not self.window.ahead(1):
            return self._end(here)
        after_card = self._last is not None and self._last.kind is Kind.CARD
        try:
            token = self._bracket(here)
            if token is None:
                if after_card and gap == "":
                    raise not_a_number(self.window.line_ahead().split()[0])
                if before is not Gap.EDGE:
                    self.cells.note(before, self._opening is not None)
                value, text = self.cells.read(before, gap or "", self._opening is not None)
                token = Token(Kind.CARD, value, text, here.line, here.column, starts_line)
        except TwoEndsError as error:
            raise self.fault(here, self._with_advice(error)) from None
        self.window.advance(len(token.text))
        self.gap_between_cards = gap if after_card and token.kind is Kind.CARD else None
        self.brackets_seen += token.kind is not Kind.CARD
        self._last = token
        return token

    def _with_advice(self, error: TwoEndsError) -> TwoEndsError:
        if not self._headed_as_table:
            return error
        return TwoEndsError(
            "{cause}; to read one column of a table, use --column", cause=message_of(error)
        )

    def _end(self, here: Token) -> Token:
        if self._opening is not None:
            unclosed = TwoEndsError("{text} is never closed", text=quoted(self._opening.text))
            raise self.fault(self._opening, unclosed)
        if self._last is None:
            if self.title is not None:
                raise self.fault(self.title, self._with_advice(not_a_number(self.title.text)))
            raise no_cards()
        return here

    def _pass_gap(self) -> tuple[str | None, Gap, bool]:
        """Move to the next token. Return the text passed, its kind, and if a line begins here."""
        window, in_brackets = self.window, self._opening is not None
        starts_line = self._last is None
        passed: str | None = ""
        marks, empty_cell = "", None
        while True:
            match = window.match(_GAP)
            assert match is not None
            if text := match[0]:
                if len(text) > 1 or marks or starts_line or self._last is self._opening:
                    empty_cell = empty_cell or self._empty_cell(marks, text, starts_line)
                marks = "".join(dict.fromkeys(marks + text))
                passed = _kept(passed, text)
                window.advance(len(text))
                if len(text) > REACH // 2:
                    continue
            following = window.ahead(2)
            if following[:1] == "\n" or not following:
                if not in_brackets:
                    self._end_line(marks, starts_line)
                    marks, empty_cell = "", None
                if not following:
                    break
                starts_line, passed = True, _kept(passed, "\n")
                window.advance(1, line_ends=1)
            elif starts_line and preamble.is_comment(following):
                window.skip_to_line_end()
                passed = None
            elif self._last is None and (skipped := self._pass_preamble()):
                marks, empty_cell = "", None
                if skipped == "label":
                    break
            else:
                break
        if empty_cell:
            raise located(empty_cell, empty_cell_error())
        at_edge = self._last is self._opening or (starts_line and not marks.strip())
        return passed, Gap.EDGE if at_edge else gap_kind(marks, in_brackets), starts_line

    def _empty_cell(self, earlier: str, gap: str, starts_line: bool) -> Message | None:
        """The place of the first empty cell in `gap`, which follows the characters `earlier`."""
        in_brackets = self._opening is not None
        first = self._last is self._opening if in_brackets else starts_line
        separators = ",;"
        if not in_brackets and gap_kind(earlier + gap, False) is Gap.TAB:
            # Tabs that begin a line are indentation, unless tabs also part its values.
            if first and "\t" not in self.window.line_ahead().strip():
                return None
            separators = "\t"
        allowed = not first and not any(mark in earlier for mark in separators)
        for offset, character in enumerate(gap):
            if character == '"' or (character in separators and not allowed):
                return self._place(self.window.line, self.window.column + offset)
            allowed &= character not in separators
        return None

    def _end_line(self, marks: str, line_is_empty: bool) -> None:
        if line_is_empty and marks.strip() and self._notices is not None:
            self._notices.empty_row(self.window.line)
        if ";" in marks and self._last is not None and self._last.kind is Kind.CARD:
            try:
                self.cells.note(Gap.SEMICOLON, False)
            except TwoEndsError as error:
                raise located(self._place(self.window.line, self.window.column), error) from None

    def _pass_preamble(self) -> str | None:
        """Pass a title, a label or quotes around the whole row, and say which it was."""
        window, line = self.window, self.window.line_ahead()
        if line[0] in "\"'" and window.ends_after(len(line)):
            inside, closed, rest = line[1:].partition(line[0])
            if closed and not rest.strip() and not is_number(inside.strip()):
                window.blank_out(len(inside) + 1)
                window.advance(1)
                return "quotes"
        if not preamble.is_word(line) or window.match(_OPENING):
            return None
        if separator := preamble.declared_separator(line):
            self.cells.declared, self.cells.semicolons = True, separator == ";"
        elif length := preamble.label_length(line):
            if self._notices is not None and not window.match(_OPENING, length):
                self._notices.label(window.line, line[:length].strip())
            window.advance(length)
            return "label"
        elif self._notices is None:
            return None
        elif len(line) == REACH or preamble.may_hold_cards(line):
            doubt = TwoEndsError(
                "{text} is not a number, yet cards may follow it on this line: "
                "delete it, or put # and a space before the line if it is a title",
                text=quoted(re.split(r"[\s,;]+", line)[0]),
            )
            raise located(self._place(window.line, window.column), doubt)
        else:
            self._notices.title(window.line, line)
            self._headed_as_table = bool(re.search(r"[,;\t][\w\"]", line))
            self.title = Token(Kind.END, 0, line.split()[0], window.line, window.column, True)
        window.advance(len(line))
        return "line"

    def _bracket(self, here: Token) -> Token | None:
        if self.window.ahead(1).isdigit():
            return None
        if opening := self.window.match(_OPENING):
            if negative := re.match(_ACCOUNTANTS, self.window.line_ahead()):
                raise TwoEndsError(
                    "{text} could be an accountant's negative number: "
                    "drop the brackets, and write a minus sign if it is",
                    text=quoted(negative[0]),
                )
            if self._opening is not None:
                raise TwoEndsError(
                    "{text} opens a bracket inside another; a row is one flat list",
                    text=quoted(opening[0]),
                )
            self._opening = here._replace(kind=Kind.OPEN, text=opening[0])
            self._closer = _CLOSERS[opening[1]]
            return self._opening
        if closing := self.window.match(_CLOSING):
            if self._opening is None or closing[1][0] + closing[1][1:][-1:] != self._closer:
                raise TwoEndsError("{text} matches no opening bracket", text=quoted(closing[0]))
            self._opening = None
            return here._replace(kind=Kind.CLOSE, text=closing[0])
        return None


def _kept(passed: str | None, text: str) -> str | None:
    return None if passed is None or len(passed) > _LONGEST_GAP_KEPT else passed + text
