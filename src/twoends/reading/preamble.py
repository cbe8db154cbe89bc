"""What may stand before the first card: titles, headers, a label, Excel's `sep=` line."""

import re
from collections.abc import Callable

from twoends.i18n import Message
from twoends.reading.faults import quoted
from twoends.reading.numerals import SIGN

_MOST_NOTICES = 10
_NUMBER = f"{SIGN}?[0-9]+(?:[.][0-9]+)?(?:[eE]{SIGN}?[0-9]+)?"
_BOUND = r"""\s,;"'()\[\]{}|"""
_TWO_NUMBERS = rf"""(?<![^{_BOUND}=]){_NUMBER}[\s,;"']+{_NUMBER}(?![^{_BOUND}])"""
_LIST_START = rf"""\$*\s*(?:(?:np\.)?array\(\[|\[\||[\[({{])\s*(?:$|["']?{SIGN}?[0-9]|[\[\](])"""
_DAY_AND_YEAR = r"(?<=[^\W\d] )[0-9]{1,2}, (?:19|20)[0-9]{2}(?![0-9]|[\s,;]+[0-9]+(?![0-9:h]))"
# What programs and spreadsheets write in place of a missing or impossible value.
# A title may begin with one of them, NaN apart, if a word follows.
_NO_VALUE = (
    r"(?i)nan\b|(?:inf|infinity|n/?a|none|null|true|false|vrai|faux|err:\d+)"
    rf"(?:$|\s*[,;\t\"]|\s+{SIGN}?[0-9])"
)


def declared_separator(line: str) -> str | None:
    """The separator, if this is Excel's `sep=` line."""
    match = re.fullmatch(r'(?i)"?sep=(.)"?[ ,;\t]*', line)
    return match[1] if match else None


def is_comment(line: str) -> bool:
    return line[:1] == "#" and not line[1:2].strip()


def is_word(text: str) -> bool:
    """Whether a line or a cell starts as a title does: with a letter, but not as NaN."""
    text = text.strip().lstrip("\"' \t,;")
    return text[:1].isalpha() and not re.match(_NO_VALUE, text)


def label_length(line: str) -> int:
    """The length of `nums =` or `Cards:` when the row follows it, else 0."""
    for mark in re.finditer(r"[=:]\s*", line):
        label, rest = line[: mark.end()], line[mark.end() :]
        if re.search(_TWO_NUMBERS, label):
            break
        if re.match(_LIST_START, rest) or (re.match(_TWO_NUMBERS, rest) and mark[0] != ":"):
            return mark.end()
    return 0


def may_hold_cards(line: str) -> bool:
    line = re.sub(_DAY_AND_YEAR, "", line)
    return re.search(rf"{_TWO_NUMBERS}|[\[{{]\s*{SIGN}?[0-9]+\s*[,;]", line) is not None


class Notices:
    """Says which lines were skipped; a file full of them must not flood the terminal."""

    def __init__(self, tell: Callable[[Message], None]) -> None:
        self._tell = tell
        self._count = 0

    def title(self, line: int, text: str) -> None:
        self._give(
            Message("line {line} is skipped as a title: {text}", line=line, text=quoted(text))
        )

    def label(self, line: int, text: str) -> None:
        self._give(
            Message("line {line}: the numbers after {text} are cards", line=line, text=quoted(text))
        )

    def perhaps_header(self, line: int) -> None:
        self._give(
            Message(
                "line {line} is read as cards; if it is a header, give the column's name in "
                "quotes, as in --column '\"1\"'",
                line=line,
            )
        )

    def empty_row(self, line: int) -> None:
        self._give(Message("line {line} is skipped as an empty row", line=line))

    def _give(self, notice: Message) -> None:
        self._count += 1
        if self._count <= _MOST_NOTICES:
            self._tell(notice)
        elif self._count == _MOST_NOTICES + 1:
            self._tell(Message("more lines are skipped in the same way"))
