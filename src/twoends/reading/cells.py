"""Where one value ends: when commas and spaces part cards, and when they sit inside a number."""

import re
from enum import Enum, auto

from twoends.errors import TwoEndsError, excerpt
from twoends.reading.faults import quoted
from twoends.reading.numerals import (
    FIXED_SPACES,
    HEAD_GROUP,
    MOST_DIGITS,
    SIGN,
    Comma,
    is_number,
    not_a_number,
    read_card,
    too_long,
)
from twoends.reading.window import REACH, Window

_WORD_CHARACTER = r"""(?:[^\s,;()\[\]{}"|]|\|(?!\]))"""
_WORD = f"{_WORD_CHARACTER}+|\\S+"
_WORD_WITH_COMMAS = f"{_WORD_CHARACTER}+(?:,{_WORD_CHARACTER}+)*"
_SPACED_GROUPS = (
    f"{SIGN}?{HEAD_GROUP}([ {FIXED_SPACES}])[0-9]{{3}}(?:\\1[0-9]{{3}})*(?:[.][0-9]+)?"
    f"(?!{_WORD_CHARACTER}|\\1{SIGN}?[0-9])"
)
_ZERO_GROUP = f"{SIGN}?{HEAD_GROUP}(?:,0[0-9]{{2}})+(?![0-9])"
# The blank space and separators after a value, and the start of the next one on its line.
_FOLLOWING = r"((?:[^\S\n]|[,;])*)([^\s\])}|]?)"


class Gap(Enum):
    """What lies on one side of a value."""

    EDGE = auto()  # A line end or a bracket.
    SPACE = auto()
    TAB = auto()
    SEMICOLON = auto()
    COMMA = auto()
    TIGHT_COMMA = auto()  # With no space beside it, as inside a number.


def gap_kind(text: str, in_brackets: bool) -> Gap:
    if ";" in text:
        return Gap.SEMICOLON
    if "," in text:
        return Gap.TIGHT_COMMA if text == "," else Gap.COMMA
    return Gap.TAB if "\t" in text and not in_brackets else Gap.SPACE


class CellReader:
    """Reads the value ahead in a window, in the light of the separators met so far."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self.semicolons = False
        self.declared = False
        self._tight_commas = False
        self._spaces = False
        self._spaced_number = ""
        self._opening_cards: list[int] = []  # The first two.

    def note(self, gap: Gap, in_brackets: bool) -> None:
        """Record a separator. If it contradicts how earlier text was read, refuse the input."""
        self._spaces |= gap is Gap.SPACE
        if self._spaces and self._spaced_number:
            raise _one_or_several(self._spaced_number)
        if not in_brackets:
            self.semicolons |= gap is Gap.SEMICOLON
            self._tight_commas |= gap is Gap.TIGHT_COMMA
            if self.semicolons and self._tight_commas:
                raise TwoEndsError(
                    "with semicolons a comma is a decimal mark, yet here it also parts cards: "
                    "use one separator, or put the row in brackets"
                )

    def read(self, before: Gap, spacing: str, in_brackets: bool) -> tuple[int, str]:
        """The card ahead and its text. `before` and `spacing` describe the gap just passed."""
        text = self._matched(_WORD)
        if text[0] in "\"'":
            text, card = self._quoted(in_brackets)
        elif len(text) <= 4 and (
            grouped := self._spaced_groups(text, before, spacing, in_brackets)
        ):
            text, card = grouped, read_card(grouped)
        elif in_brackets:
            # NumPy prints whole floats as `4.`.
            card = read_card(text[:-1] if text[-1] == "." and text[-2:-1].isdigit() else text)
        elif self._window.ahead(len(text) + 1)[-1] == ",":
            text, card = self._before_comma(text, before)
        else:
            card = read_card(text)
        if len(text) > REACH // 4 + MOST_DIGITS:  # It may go on beyond the window.
            raise too_long(text)
        if len(self._opening_cards) < 2:
            self._opening_cards.append(card)
        return card, text

    def _matched(self, pattern: str) -> str:
        match = self._window.match(pattern)
        return match[0] if match else ""

    def _after(self, text: str, in_brackets: bool) -> tuple[Gap, bool]:
        """The gap after `text`, and whether a value follows it on the line."""
        match = self._window.match(_FOLLOWING, len(text))
        assert match is not None
        kind = gap_kind(match[1], in_brackets)
        return Gap.EDGE if kind is Gap.SPACE and not match[2] else kind, bool(match[2])

    def _is_whole_input(self, text: str) -> bool:
        return not (self._opening_cards or self.declared) and self._window.ends_after(len(text))

    def _quoted(self, in_brackets: bool) -> tuple[str, int]:
        line = self._window.line_ahead()
        inside, closed, _rest = line[1:].partition(line[0])
        if not closed:
            raise TwoEndsError("the quote before {text} is never closed", text=quoted(inside))
        text, inside = line[: len(inside) + 2], inside.strip()
        semicolons = self.semicolons or self._after(text, in_brackets)[0] is Gap.SEMICOLON
        card = read_card(inside, Comma.UNKNOWN if semicolons else Comma.GROUPS)
        if re.search("[ ,][0-9]{3}", inside) and self._is_whole_input(text):
            raise _one_or_several(inside)  # Windows's `echo` keeps the quotes around a row.
        return text, card

    def _spaced_groups(self, head: str, before: Gap, spacing: str, in_brackets: bool) -> str:
        """The text ahead if it is one number such as `1 234`, else nothing."""
        three_digits_follow = self._window.ahead(len(head) + 4)[-3:].isdigit()
        match = self._window.match(_SPACED_GROUPS) if three_digits_follow else None
        if match is None or spacing == match[1]:
            return ""
        text = match[0]
        after, more = self._after(text, in_brackets)
        if after is Gap.TIGHT_COMMA and more and not in_brackets:
            decimals = self._window.match(_WORD_WITH_COMMAS, len(text) + 1)
            whole = f"{text},{decimals[0]}" if decimals else text
            beyond, more_beyond = self._after(whole, in_brackets)
            if self.semicolons or {before, beyond} & {Gap.SEMICOLON, Gap.TAB}:
                text, after, more = whole, beyond, more_beyond
        if match[1] != " ":
            # A row copied from a web page can have no-break spaces between its cards.
            could_be_row = in_brackets or self._opening_cards == [len(text.split())]
            if self._is_whole_input(text) or (before is after is Gap.EDGE and could_be_row):
                raise _one_or_several(text)
            return text
        if before is Gap.EDGE and not (more or in_brackets or after is Gap.SEMICOLON):
            after = Gap.EDGE
        if Gap.SPACE in (before, after):
            return ""
        if before is after is Gap.EDGE and (in_brackets or not (self.semicolons or self.declared)):
            return ""
        bounded = self.declared or before is not Gap.EDGE or more
        tight = Gap.TIGHT_COMMA in (before, after) and not (in_brackets or self.declared)
        if not bounded or tight or self._spaces:
            raise _one_or_several(text)
        self._spaced_number = self._spaced_number or text
        return text

    def _before_comma(self, word: str, before: Gap) -> tuple[str, int]:
        """Outside brackets, the comma after `word` may belong to the number."""
        if before is not Gap.TIGHT_COMMA and (run := self._matched(_WORD_WITH_COMMAS)) != word:
            after, more = self._after(run, False)
            if self.semicolons or after is Gap.SEMICOLON:
                if not is_number(run):
                    raise _comma_among_semicolons(run)
                return run, read_card(run)
            if is_number(run) and Gap.TAB in (before, after):
                return run, read_card(run, Comma.GROUPS_IF_WHOLE)
            if is_number(run) and (before is not Gap.EDGE or more):
                raise _one_or_several(run)
        if not self.declared and (grouped := self._matched(_ZERO_GROUP)):
            raise _one_or_several(grouped)
        return word, read_card(word)


def _one_or_several(text: str) -> TwoEndsError:
    one = re.sub(r"[\s,](?=[0-9]{3}(?![0-9]))", "", text).replace(",", ".")
    return TwoEndsError(
        "{text} has two readings, the number {one} and the cards {several}: "
        "write plain integers, with a single space between cards",
        text=quoted(text),
        one=excerpt(one),
        several=excerpt(" ".join(text.replace(",", " ").split())),
    )


def _comma_among_semicolons(run: str) -> TwoEndsError:
    if not all(map(is_number, run.split(","))):
        return not_a_number(run)
    return TwoEndsError(
        "{text} is not a number, for with semicolons a comma is a decimal mark: "
        "if it parts cards, put the row in brackets",
        text=quoted(run),
    )
