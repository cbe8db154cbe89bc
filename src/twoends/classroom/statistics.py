"""A marked class in figures."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from statistics import mean, median
from typing import NamedTuple

from twoends.classroom.marks import Scored
from twoends.classroom.spreadsheets import printable_name
from twoends.i18n import _
from twoends.marking.feedback.on_lab import item_label, out_of
from twoends.marking.lab import Lab, points_text, rounded
from twoends.marking.mistakes import MISTAKES

_BINS = 10


class Group(NamedTuple):
    """The students, by their index in the class, who lost points on a question in the same way."""

    question: str
    label: str
    explanation: str
    students: list[int]


class QuestionFigures(NamedTuple):
    """`groups` has the largest first."""

    name: str
    function: str
    right: int
    mean: str
    groups: list[Group]


def marks_given(students: Sequence[Scored]) -> list[Decimal]:
    """A mark that is held counts in no figure."""
    return [student.score.mark for student in students if not student.holds]


def overview(lab: Lab, students: Sequence[Scored]) -> str:
    marks = marks_given(students)
    sentences = [_("Submissions: {count}.").format(count=len(students))]
    if len(marks) < len(students):
        sentences.append(_("Held: {count}.").format(count=len(students) - len(marks)))
    if marks:
        averages = _("Mean: {mean}. Median: {median}.").format(
            mean=out_of(rounded(mean(marks)), lab.out_of),
            median=out_of(rounded(median(marks)), lab.out_of),
        )
        sentences.append(averages)
    return " ".join(sentences)


def histogram(lab: Lab, students: Sequence[Scored]) -> list[tuple[str, int]]:
    """Each range of marks, from the highest down, with the number of students in it."""
    bounds = [rounded(lab.out_of * k / _BINS) for k in range(_BINS + 1)]
    counts = Counter(sum(mark >= bound for bound in bounds[1:-1]) for mark in marks_given(students))
    bars = []
    for k in reversed(range(_BINS)):
        label = _("{low} to {high}") if k == _BINS - 1 else _("{low} to under {high}")
        low, high = points_text(bounds[k]), points_text(bounds[k + 1])
        bars.append((label.format(low=low, high=high), counts[k]))
    return bars


def by_question(lab: Lab, students: Sequence[Scored]) -> list[QuestionFigures]:
    """There are none if every mark is held."""
    figures = []
    marked = {index: each.score.items for index, each in enumerate(students) if not each.holds}
    for question, items in zip(lab.questions, zip(*marked.values(), strict=True), strict=False):
        name, members = printable_name(question.name), defaultdict(list)
        for index, item in zip(marked, items, strict=True):
            is_automatic = item.ruling.points is None
            if not (item.finding.is_correct if is_automatic else item.points == question.points):
                mistake = item.finding.mistake if is_automatic else None
                members[item_label(item), mistake].append(index)
        groups = [
            Group(name, label, _(MISTAKES[mistake].explanation) if mistake else "", indices)
            for (label, mistake), indices in members.items()
        ]
        points = sum((item.points for item in items), Decimal(0))
        figures.append(
            QuestionFigures(
                name=name,
                function=question.function,
                right=len(marked) - sum(map(len, members.values())),
                mean=out_of(rounded(points / len(marked)), question.points),
                groups=sorted(groups, key=lambda group: -len(group.students)),
            )
        )
    return figures


def commonest_mistake(questions: Sequence[QuestionFigures]) -> Group | None:
    """The largest group of students. A group whose mistake has a name comes before the others."""
    groups = [group for question in questions for group in question.groups]
    return max(groups, key=lambda each: (bool(each.explanation), len(each.students)), default=None)
