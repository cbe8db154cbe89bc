"""What marking a question finds."""

from typing import Any, NamedTuple

from twoends.game import Row
from twoends.i18n import Message
from twoends.marking.kinds.kind import Judgement, Kind
from twoends.marking.outcome import Entry, Fault, Outcome
from twoends.marking.question import Question

VERDICTS = ("correct", "slow", "wrong", "crash", "build-error", "unreadable")


class Counterexample(NamedTuple):
    cards: Row
    judgement: Judgement
    outcome: Outcome


class Report(NamedTuple):
    """`problem` and `fault` say why nothing could be run.

    `right_kind` is a kind of answer that was not asked for, and that the program gets right.
    """

    verdict: str
    entry: Entry = Entry()
    question: Question | None = None
    kind: Kind | None = None
    right_kind: Kind | None = None
    mistake: str | None = None
    counterexample: Counterexample | None = None
    rows_tried: int = 0
    rows_failed: int = 0
    families_passed: frozenset[str] = frozenset()
    problem: Message | None = None
    fault: Fault | None = None
    passes_with: tuple[str, ...] = ()
    remarks: tuple[Message, ...] = ()
    warnings: tuple[Message, ...] = ()


def as_json(report: Report, asked: str | None) -> dict[str, Any]:
    record: dict[str, Any] = {
        "verdict": report.verdict,
        "answer": report.kind.name if report.kind else asked,
        "mistake": report.mistake,
        "counterexample": None,
    }
    fault = report.fault
    if report.counterexample:
        cards, judgement, outcome = report.counterexample
        fault = outcome.fault
        record["counterexample"] = {
            "cards": cards,
            "expected": judgement.expected,
            "got": judgement.got,
            **({"cell": judgement.cell} if judgement.cell else {}),
        }
    if fault and fault.words:
        record["error"] = fault.words
    if report.problem:
        record["problem"] = report.problem.translated()
    if report.passes_with:
        record["passes_with"] = report.passes_with
    if report.warnings:
        record["warnings"] = [warning.translated() for warning in report.warnings]
    return record
