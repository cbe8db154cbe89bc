"""Applying the grammar to a piece of text."""

import re
from collections.abc import Iterator

from twoends.errors import TwoEndsError, excerpt
from twoends.i18n import Message
from twoends.reading.faults import Notify, quoted
from twoends.reading.grammar import RULES
from twoends.reading.grammar.rule import Rule
from twoends.reading.numerals import Comma, read_card
from twoends.reading.piece import Piece


def read_by_rule(piece: Piece, facts: set[str], notify: Notify) -> str:
    """Fill the piece, and return the bracket of a list that it leaves open. `facts` grow."""
    notices, opening = dict[int, Message](), ""
    for rule in RULES:
        may_apply = facts.issuperset(rule.when.split()) and facts.isdisjoint(rule.unless.split())
        if may_apply and (not rule.signs or any(sign in piece.text for sign in rule.signs)):
            piece.text = "".join(_applied(rule, piece, facts, notices))
            if rule.name == "list" and (opened := piece.text.rfind("⟦")) >= 0:
                piece.has_list = True
                opening = "" if "⟧" in piece.text[opened:] else piece.source[opened]
    words = re.finditer(r"\S+", piece.text)
    piece.cards = [_card(piece, word[0], word.start(), Comma.UNKNOWN) for word in words]
    for position in sorted(notices):
        notify(notices[position])
    return opening


def _applied(
    rule: Rule, piece: Piece, facts: set[str], notices: dict[int, Message]
) -> Iterator[str]:
    text, done = piece.text, 0
    for found in re.finditer(rule.pattern, text, re.IGNORECASE | re.MULTILINE):
        start, stop = found.span("text")
        if rule.refusal:
            written = piece.source[start:stop].lstrip(" ")
            raise piece.fault(stop - len(written), _refusal(rule.refusal, written))
        if rule.notice and rule.name not in facts:
            for line in re.compile(r"\S(?:.*\S)?").finditer(text, start, stop):
                at, shown = line.start(), quoted(piece.source[line.start() : line.end()])
                notices[at] = Message(rule.notice, line=piece.line_at(at), text=shown)
        facts.update(rule.name.split())
        changed = found["text"]
        if rule.card:
            comma = Comma.UNKNOWN if "semicolons" in facts else rule.card
            card = _card(piece, changed.strip("\"' ").replace("，", ","), start, comma)
            changed = str(card).center(len(changed))
        elif rule.becomes:
            becomes = {"\n": "\n"} | rule.becomes
            changed = "".join(becomes.get(char) or becomes.get("", char) for char in changed)
        elif rule.name:
            break
        yield text[done:start] + changed
        done = stop
    yield text[done:]


def _card(piece: Piece, text: str, position: int, comma: Comma) -> int:
    try:
        return read_card(text, comma)
    except TwoEndsError as error:
        raise piece.fault(position, error) from None


def _refusal(template: str, text: str) -> TwoEndsError:
    one = excerpt(re.sub(r"[\s,](?=[0-9]{3}(?![0-9]))", "", text).replace(",", "."))
    several = excerpt(" ".join(text.replace(",", " ").split()))
    return TwoEndsError(template, text=quoted(text), one=one, several=several)
