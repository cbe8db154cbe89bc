"""What running one hand-in gave, and its JSON in the gradebook."""

import json
from decimal import Decimal
from enum import Enum
from typing import Any, NamedTuple

from twoends.classroom.doubts import Doubt, doubts_on_questions, likeness_of
from twoends.decoding import decoded
from twoends.game import Side
from twoends.i18n import Message
from twoends.marking.fault import Cause, Fault
from twoends.marking.finding import Failure, Finding
from twoends.marking.growth import Growth
from twoends.marking.kinds import KINDS
from twoends.marking.kinds.kind import Judgement, Kind, Status
from twoends.marking.lab import Lab
from twoends.marking.program import Entry, Response, Steps
from twoends.marking.question import Question
from twoends.programs.submission import Submission

_MOST_CHARACTERS_KEPT = 200_000


class Marking(NamedTuple):
    """`code` has the text of each program. Hand-ins of one `likeness` differ only in spacing."""

    findings: list[Finding]
    doubts: list[Doubt]
    code: dict[str, str]
    likeness: str | None


def marking_of(lab: Lab, work: Submission, findings: list[Finding]) -> Marking:
    code, room = {}, _MOST_CHARACTERS_KEPT
    for name in work.programs:
        text = decoded(work.files[name]).text.replace("\r\n", "\n").replace("\r", "\n")
        code[name] = text if len(text) <= room else text[:room] + "\n…"
        room = max(room - len(text), 0)
    doubts = list(doubts_on_questions(lab, findings, work))
    return Marking(findings, doubts, code, likeness_of(findings, work))


def as_text(marking: Marking) -> str:
    return json.dumps(_plain(marking), separators=(",", ":"))


def from_text(text: str) -> Marking:
    marking: Marking = json.loads(text, object_hook=_restored)
    return marking


# Whatever JSON has no type for is written as {"its type": its content}.
_ENUMS = {each.__name__: each for each in (Cause, Side, Status)}
_RECORDS: dict[str, Any] = {
    each.__name__: each
    for each in (
        *(Doubt, Entry, Failure, Fault, Finding, Growth, Judgement),
        *(Marking, Question, Response, Steps, *KINDS.values()),
    )
}
_CONTAINERS: dict[str, Any] = {each.__name__: each for each in (Decimal, dict, frozenset, tuple)}


def _plain(value: Any) -> Any:
    if value is None or type(value) in (bool, int, float, str):
        return value
    content: Any
    match value:
        case list():
            return list(map(_plain, value))
        case Enum():
            content = value.name
        case Decimal():
            content = str(value)
        case dict():
            content = [[key, _plain(each)] for key, each in value.items()]
        case Kind():
            content = list(map(_plain, vars(value).values()))
        case Message():
            content = [value.template, _plain(value.fields)]
        case tuple() | frozenset():
            content = list(map(_plain, value))
        case _:  # A message's field, such as a path, which is only ever shown.
            return str(value)
    return {type(value).__name__: content}


def _restored(tagged: dict[str, Any]) -> Any:
    [(name, content)] = tagged.items()
    if name in _ENUMS:
        return _ENUMS[name][content]
    if name in _RECORDS:
        return _RECORDS[name](*content)
    if name == Message.__name__:
        template, fields = content
        return Message(template, **fields)
    return _CONTAINERS[name](content)
