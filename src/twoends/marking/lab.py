"""A lab: questions with points, and what a set of reports is worth."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, NamedTuple

from twoends.i18n import N_, language
from twoends.marking.families import Limits
from twoends.marking.question import Question
from twoends.marking.report import Report, as_json

NEARLY = (N_("negative-cards"), N_("odd-length"), N_("overflow"), N_("wrong-quantity"))


class Lab(NamedTuple):
    """`slow` and `nearly` are shares of a question's points."""

    questions: tuple[Question, ...]
    limits: Limits = Limits()
    slow: Decimal = Decimal(0)
    nearly: Decimal = Decimal(0)

    @property
    def out_of(self) -> Decimal:
        return sum((question.points for question in self.questions), Decimal(0))

    def points(self, reports: Sequence[Report]) -> list[Decimal]:
        shares = {"correct": Decimal(1), "slow": self.slow} | dict.fromkeys(NEARLY, self.nearly)
        return [
            rounded(question.points * shares.get(report.mistake or report.verdict, 0))
            for question, report in zip(self.questions, reports, strict=True)
        ]

    def mark(self, reports: Sequence[Report]) -> Decimal:
        return sum(self.points(reports), Decimal(0))

    def as_json(self, reports: Sequence[Report]) -> dict[str, Any]:
        questions = [
            {"name": question.name, "points": plain(points), "out_of": plain(question.points)}
            | as_json(report, question.answer)
            for question, report, points in zip(
                self.questions, reports, self.points(reports), strict=True
            )
        ]
        mark, out_of = plain(self.mark(reports)), plain(self.out_of)
        return {"mark": mark, "out_of": out_of, "questions": questions}


def rounded(points: Decimal) -> Decimal:
    return points.quantize(Decimal("0.01"), ROUND_HALF_UP)


def plain(points: Decimal) -> int | float:
    return int(points) if points == int(points) else float(points)


def points_text(points: Decimal) -> str:
    """With the language's decimal mark."""
    return str(plain(points)).replace(".", "," if language() == "fr" else ".")
