"""Applying the grammar to a piece of text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from twoends.errors import TwoEndsError, excerpt
from twoends.reading.faults import quoted
from twoends.reading.grammar import RULES
from twoends.reading.grammar.rule import Rule
from twoends.reading.numerals import Comma, read_card


class Misread(Exception):
    """Its arguments are a position in the piece, and the error there."""


class Remark(NamedTuple):
    position: int
    template: str
    text: str


class Rewritten(NamedTuple):
    """`opening` is the bracket of a list that the piece leaves open."""

    text: str
    cards: list[int]
    remarks: list[Remark]
    has_list: bool
    opening: str


def rewritten(source: str, facts: set[str]) -> Rewritten:
    """The names of the rules that apply are added to `facts`."""
    text, remarks, opened, closed = source, list[Remark](), -1, -1
    for rule in RULES:
        may_apply = facts.issuperset(rule.when.split()) and facts.isdisjoint(rule.unless.split())
        if may_apply and (not rule.signs or any(sign in text for sign in rule.signs)):
            text = "".join(_applied(rule, text, source, facts, remarks))
            if rule.name == "list":
                opened, closed = text.rfind("⟦"), text.rfind("⟧")
    cards = [_card(word[0], word.start(), Comma.UNKNOWN) for word in re.finditer(r"\S+", text)]
    opening = source[opened] if opened > closed else ""
    return Rewritten(text, cards, sorted(remarks), opened >= 0, opening)


def _applied(
    rule: Rule, text: str, source: str, facts: set[str], remarks: list[Remark]
) -> Iterator[str]:
    done = 0
    for found in re.finditer(rule.pattern, text, re.IGNORECASE | re.MULTILINE):
        start, stop = found.span("text")
        if rule.refusal:
            written = source[start:stop].lstrip(" ")
            raise Misread(stop - len(written), TwoEndsError(rule.refusal, **_readings(written)))
        if rule.notice and rule.name not in facts:
            lines = (line.span() for line in re.compile(r"\S(?:.*\S)?").finditer(text, start, stop))
            remarks += (Remark(begin, rule.notice, source[begin:end]) for begin, end in lines)
        facts.update(rule.name.split())
        if rule.card or rule.becomes:
            yield text[done:start] + _replacement(rule, found["text"], start, facts)
            done = stop
        elif rule.name:
            break
    yield text[done:]


def _replacement(rule: Rule, text: str, position: int, facts: set[str]) -> str:
    if rule.card:
        comma = Comma.UNKNOWN if "semicolons" in facts else rule.card
        return str(_card(text.strip("\"' ").replace("，", ","), position, comma)).center(len(text))
    becomes = {"\n": "\n"} | (rule.becomes or {})
    return "".join(becomes.get(char) or becomes.get("", char) for char in text)


def _card(text: str, position: int, comma: Comma) -> int:
    try:
        return read_card(text, comma)
    except TwoEndsError as error:
        raise Misread(position, error) from None


def _readings(text: str) -> dict[str, object]:
    return {
        "text": quoted(text),
        "one": excerpt(re.sub(r"[\s,](?=[0-9]{3}(?![0-9]))", "", text).replace(",", ".")),
        "several": excerpt(" ".join(text.replace(",", " ").split())),
    }
