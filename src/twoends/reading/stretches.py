"""The compiled path through long text. It knows no rule of the format.

It takes only plain integers, parted by the very gaps that the scanner has just accepted, and hands
back the last `REACH` characters of each stretch. So all that the scanner would have seen from any
card taken here is more of the same.
"""

import re

import numpy as np

from twoends.reading.digits import LONGEST_GAP, Bytes
from twoends.reading.scanner import Scanner
from twoends.reading.shares import read_in_shares
from twoends.reading.window import REACH
from twoends.solver.compiled.workers import usable_cores
from twoends.solver.gate import Int64s

_PLAIN_GAP = re.compile(r"[ \t,;]*\n* *")
_GAP_CHARACTERS = " \t\n,;"
_UNUSED = np.frombuffer(b"", dtype=np.uint8)
# After a fruitless try, the scanner gets twice as many cards to itself, up to this many.
_LONGEST_PAUSE = 256
_FEWEST_CARDS = 8
_SHARES = min(usable_cores(), 4)


class Stretches:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._along = self._down = ""
        self._brackets_seen = scanner.brackets_seen
        self._text, self._codes = "", _UNUSED
        self._pause = self._next_pause = 0
        self._reached_end = False

    def take(self, most: int, along: bool, down: bool) -> "Int64s | None":
        """Up to `most` cards after the one just scanned, or None if the scanner must go on."""
        self._learn_gap()
        if self._pause or most < _FEWEST_CARDS:
            self._pause = max(self._pause - 1, 0)
            return None
        cards = self._read(most, self._along * along, self._down * down)
        if len(cards) < _FEWEST_CARDS:
            self._pause, self._next_pause = self._next_pause, 2 * self._next_pause + 1
            self._next_pause = min(self._next_pause, _LONGEST_PAUSE)
        else:
            self._next_pause = 0
        return cards if len(cards) else None

    def _learn_gap(self) -> None:
        if self._brackets_seen != self._scanner.brackets_seen:  # Gaps mean other things in there.
            self._brackets_seen, self._along, self._down = self._scanner.brackets_seen, "", ""
        gap = self._scanner.gap_between_cards
        if gap and gap not in (self._along, self._down) and _PLAIN_GAP.fullmatch(gap):
            # The kernel passes any further spaces after a space or a line end.
            if "\n" in gap:
                self._down = gap.rstrip(" ")
            else:
                self._along = gap.rstrip(" ") + " " * gap.endswith(" ")

    def _read(self, most: int, along: str, down: str) -> Int64s:
        window, cells = self._scanner.window, self._scanner.cells
        if along == " " and (down.strip(" \n") or cells.semicolons or cells.declared):
            down = ""  # Here a line such as `1 234` may be one number.
        if along == "," and "\t" in down:
            down = ""  # And here, one such as `4,0`.
        window.fill(4 * REACH)
        if self._text is not window.text:
            # One byte a character keeps positions equal; no other character is plain.
            self._text = window.text
            self._codes = np.frombuffer(window.text.encode("ascii", "replace"), dtype=np.uint8)
        text, start = window.text, window.position
        # Work on later shares is lost if an earlier one stops, so they wait for plain text.
        shares = _SHARES if self._reached_end else 1
        cards, end, gaps_down = read_in_shares(
            self._codes, start, _codes(along), _codes(down), most, shares
        )
        self._reached_end = len(text) - end < REACH
        line_ends, handed_back = gaps_down * down.count("\n"), 0
        if not text.startswith("\n", end):  # No rule looks past the end of a line.
            kept = max(start, end - REACH, text.rfind("\n", start, end))
            while kept > start and not (text[kept - 1].isdigit() and text[kept] in _GAP_CHARACTERS):
                kept -= 1
            handed_back = len(re.findall("[0-9.]+", text[kept:end]))
            line_ends -= text.count("\n", kept, end)
            end = kept
        window.advance(end - start, line_ends)
        return cards[: len(cards) - handed_back]


def _codes(gap: str) -> Bytes:
    return np.frombuffer(gap.encode(), dtype=np.uint8) if len(gap) <= LONGEST_GAP else _UNUSED
