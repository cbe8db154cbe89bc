"""Our part of a Moodle comment, among the teacher's own text. It is a stored format.

Moodle exports a comment without its tags or its line breaks. Our part runs from `[twoends]` to
`[/twoends abcd]`, whose four digits show whether a person has edited what lies between.
"""

import re
import zlib
from collections.abc import Sequence
from decimal import Decimal
from html import escape, unescape
from typing import NamedTuple

from twoends.i18n import LANGUAGES, catalogue

_OPENING = "[twoends]"
_SEALED = re.compile(r"(?s)\[twoends\](?P<text>.*)\[/twoends (?P<seal>[0-9a-f]{4})\]")
_NUMBER = r"\d+(?:[.,]\d+)?"
_FRACTION = re.compile(rf"({_NUMBER}) / ({_NUMBER})")

# An unsealed comment has no end. It is the mark, then a line for each question, in these words.
_OLD_VERDICTS = (
    "Correct|Slow|Wrong|Crash|Build error|Unreadable|Not written|"
    "Trop lent|Faux|Plantage|Erreur de compilation|Illisible|Non traitée"
)
_OLD_MISTAKES = (
    "both-greedy|parity-sum|greedy-opponent|cooperative|overflow|wrong-quantity|negative-cards|"
    "odd-length|fill-order|shared-rows|sum-off-by-one|base-case|reversed-choice"
)
_UNSEALED = re.compile(
    rf"\[twoends\](?P<text>\s*(?:Mark|Note\s):\s{_NUMBER} / {_NUMBER}"
    rf"(?P<questions>(?:\s.{{1,80}}?: {_NUMBER} / {_NUMBER}, "
    rf"(?:{_OLD_VERDICTS})(?:, (?:{_OLD_MISTAKES}))?)+))"
)


class Comment(NamedTuple):
    """`ours` is empty if there is none, or if it was edited: it is then the teacher's too."""

    before: str = ""
    ours: str = ""
    after: str = ""

    @property
    def has_teacher_s_text(self) -> bool:
        return bool(self.before or self.after)

    @property
    def share(self) -> tuple[Decimal, Decimal] | None:
        """The mark that we sent, and what it was out of."""
        return next(iter(_fractions(self.ours)), None)

    @property
    def tells_of_a_decision(self) -> bool:
        words = (catalogue(language).gettext("Set by the teacher") for language in LANGUAGES)
        return any(_gist(each) in _gist(self.ours) for each in words)

    def says(self, lines: Sequence[str]) -> bool:
        return _gist(self.ours) == _gist(" ".join(lines))


def comment_html(lines: Sequence[str]) -> str:
    closing = f"[/twoends {_seal(' '.join(lines))}]"
    return f"<p>{_OPENING} " + " <br>".join(map(_as_html, [*lines, closing])) + "</p>"


def read_comment(exported: str) -> Comment:
    if found := _SEALED.search(exported):
        is_intact = found["seal"] == _seal(found["text"])
    elif found := _UNSEALED.search(exported):
        (mark, _most), *questions = _fractions(found["text"])
        is_intact = mark == sum(points for points, _most in questions)
    if not found or not is_intact:
        return Comment(exported.strip())
    before, after = exported[: found.start()], exported[found.end() :]
    return Comment(before.strip(), found["text"], after.strip())


def _as_html(text: str) -> str:
    """Moodle's export would not decode an escaped apostrophe."""
    return escape(text, quote=False)


def _fractions(text: str) -> list[tuple[Decimal, Decimal]]:
    pairs = _FRACTION.findall(text.replace(",", "."))
    return [(Decimal(points), Decimal(most)) for points, most in pairs]


def _gist(text: str) -> str:
    """What survives Moodle's editor and its export."""
    return "".join(re.findall(r"[^\W_]|(?<=\d)[.,](?=\d)", unescape(text)))


def _seal(text: str) -> str:
    return f"{zlib.crc32(_gist(text).encode(errors='replace')) & 0xFFFF:04x}"
