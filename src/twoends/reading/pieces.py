"""A text of any length as pieces of cards: plain ones at once, the others by the grammar."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate, islice

from twoends.errors import TwoEndsError, message_of
from twoends.i18n import Message
from twoends.reading.faults import Notify, line_and_column, located, no_cards, quoted
from twoends.reading.plain import plain_cards
from twoends.solver.gate import Chunk

Place = Callable[[int, int], Message]

# A longer piece that is not plain is halved, so that a title or a bracket slows little of the rest.
LONGEST_BY_RULE = 8192
_CUT_WITHIN = 2048
# Before a line; or else after a gap that is repeated on both sides, the strongest kind first.
_CUTS = (
    r"(?=\n[ \t]*[^\s,;\])}|])",
    *(
        rf'[0-9"]({gap})[-+"0-9](?:(?!\1).){{0,60}}\1(?=[-+"0-9](?:(?!\1).){{0,60}}\1[-+"0-9])'
        for gap in (" ?; ?", "\t", ", ", ",", r"[^\S\n]+")
    ),
)


class Piece:
    """`source` is as written. In `text`, of the same length, a list's lines are one."""

    def __init__(self, source: str, line: int, column: int, place: Place) -> None:
        self.source = self.text = source
        self._line, self._column, self._place = line, column, place
        self.cards: Chunk = []
        self.has_list = self.has_title = False

    @cached_property
    def spaced(self) -> str:
        return self.text.replace(",", " ").replace(";", " ")

    @cached_property
    def line_starts(self) -> list[int]:
        """The index of each card that a line end comes before."""
        if "\n" not in self.text:
            return []
        lines = self.spaced.rstrip().split("\n")[:-1]
        return list(accumulate(map(len, map(str.split, lines))))

    def position_of(self, index: int) -> int:
        return next(islice(re.finditer(r"\S+", self.spaced), index, None)).start()

    def line_at(self, position: int) -> int:
        return self._line + self.source.count("\n", 0, position)

    def fault(self, position: int, error: TwoEndsError) -> TwoEndsError:
        line_start = self.source.rfind("\n", 0, position) + 1
        column = position - line_start + (1 if line_start else self._column)
        return located(self._place(self.line_at(position), column), error)


def pieces_of(
    texts: Iterator[str], notify: Notify, place: Place = line_and_column
) -> Iterator[Piece]:
    """Only those that hold cards, of which there is at least one."""
    facts, opening, line, column = set[str](), "", 1, 1
    for block, is_last in _whole_cards(texts):
        waiting = [block]
        while waiting:
            text = waiting.pop()
            facts.update(["last"] if is_last and not waiting else [])
            must_close = opening and "last" in facts
            cards = None if must_close else plain_cards(text, facts)
            if (
                cards is None
                and len(text) > LONGEST_BY_RULE
                and (cut := _cut(text, len(text) // 2))
            ):
                facts.discard("last")
                waiting += text[cut:], text[:cut]
                continue
            if cards is None:
                piece = Piece(opening + text, line, column - len(opening), place)
                opening = _read_by_rule(piece, facts, notify)
            else:
                piece = Piece(text, line, column, place)
                piece.cards, piece.has_list = cards, bool(opening)
                piece.text = text.replace("\n", "\v") if opening else text
            if len(piece.cards):
                facts.add("started")
                yield piece
            if (line_end := text.rfind("\n")) >= 0:
                line, column = line + text.count("\n"), -line_end
            column += len(text)
    if "started" not in facts:
        raise no_cards()


def _read_by_rule(piece: Piece, facts: set[str], notify: Notify) -> str:
    """Fill the piece, and return the bracket that it leaves open."""
    from twoends.reading.rewriting import Misread, rewritten

    try:
        piece.text, piece.cards, remarks, piece.has_list, opening = rewritten(piece.source, facts)
    except Misread as misread:
        position, error = misread.args
        if "table" in facts:
            error = TwoEndsError(
                "{cause}; to read one column of a table, use --column", cause=message_of(error)
            )
        raise piece.fault(position, error) from None
    piece.has_title = "title" in facts
    for position, template, text in remarks:
        notify(Message(template, line=piece.line_at(position), text=quoted(text)))
    return opening


def _whole_cards(texts: Iterator[str]) -> Iterator[tuple[str, bool]]:
    """The texts, cut again so that none ends within a card; and whether each is the last."""
    held = next(texts, "")
    for text in filter(None, texts):
        cut = _cut(held, len(held) - 2 * _CUT_WITHIN) if len(held) > LONGEST_BY_RULE else 0
        if cut:
            yield held[:cut], False
        held = held[cut:] + text
    yield held, True


def _cut(text: str, near: int) -> int:
    """A place soon after `near` across which no rule needs to look, or 0."""
    comment = max(text.rfind(mark, 0, near + _CUT_WITHIN) for mark in "#/")
    in_comment = comment > text.rfind("\n", 0, near)
    for pattern in _CUTS[: 1 if in_comment else None]:
        for found in re.compile(pattern).finditer(text, near, near + _CUT_WITHIN):
            line_start = text.rfind("\n", 0, found.end() + 1) + 1
            if '"' not in text or text.count('"', line_start, found.end()) % 2 == 0:
                return found.end()
    return 0
