"""The teacher's page on a marked lab, and a student's own."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from twoends.classroom import statistics
from twoends.classroom.gradebook.markings import Marking
from twoends.classroom.marks import Scored
from twoends.classroom.spreadsheets import printable_name
from twoends.i18n import _, language
from twoends.marking.feedback import on_lab
from twoends.marking.lab import Lab
from twoends.marking.program import Entry
from twoends.programs.languages.python.notebook_file import CELL_START
from twoends.render.blocks import Block
from twoends.render.blocks_html import html_text


class _Code(NamedTuple):
    """Each line has its number, which in a notebook starts again with each cell."""

    file: str
    lines: list[tuple[str, str]]


class _Details(NamedTuple):
    """`questions` are those that need a word: the feedback in HTML, and the function."""

    summary: str
    questions: list[tuple[str, _Code | None]]
    files: list[_Code]


def class_page(
    lab: Lab,
    students: Sequence[Scored],
    markings: Iterable[Marking],
    facts: Iterable[str],
    on_review: Iterable[str],
) -> Iterator[bytes]:
    """`markings` are the students', and are taken one at a time. `on_review` says what to do."""
    questions = statistics.by_question(lab, students)
    page = _template("class.html.jinja").generate(
        language=language(),
        title=_("The class's results"),
        overview=statistics.overview(lab, students),
        facts=facts,
        on_review=on_review,
        names=[printable_name(each.name) for each in students],
        marks=[
            _("held") if each.holds else on_lab.out_of(each.score.mark, lab.out_of)
            for each in students
        ],
        marked=len(statistics.marks_given(students)),
        by_teacher=[each.score.is_set_by_the_teacher for each in students],
        holds=[each.holds for each in students],
        doubts=[each.doubts for each in students],
        histogram=statistics.histogram(lab, students),
        questions=questions,
        commonest=statistics.commonest_mistake(questions),
        details=map(_details, students, markings),
    )
    return (piece.encode(errors="replace") for piece in page)


def student_page(name: str, blocks: Iterable[Block]) -> str:
    page = _template("frame.html.jinja")
    return page.render(language=language(), title=printable_name(name), feedback=html_text(blocks))


def _details(student: Scored, marking: Marking) -> _Details:
    score = student.score._replace(findings=marking.findings)
    files, questions = {name: _numbered(name, text) for name, text in marking.code.items()}, []
    for item in filter(on_lab.needs_a_word, score.items):
        entry = (item.finding.near or item.finding).entry
        feedback = html_text(on_lab.question_blocks(score.lab, item))
        questions.append((feedback, _function(entry, files.get(entry.file))))
    return _Details(html_text(on_lab.summary_blocks(score)), questions, list(files.values()))


def _numbered(file: str, text: str) -> _Code:
    lines, number = [], 0
    for line in text.rstrip().split("\n"):
        number = 0 if CELL_START.match(f"{line}\n") else number + 1
        lines.append((str(number or ""), line))
    return _Code(file, lines)


def _function(entry: Entry, file: _Code | None) -> _Code | None:
    """The lines of this function, or the whole file if we do not know where the function lies."""
    if not file or not entry.lines:
        return file
    first, last = entry.lines
    return file._replace(lines=file.lines[first - 1 : last])


@cache
def _template(name: str) -> Template:
    loader = PackageLoader("twoends.classroom")
    templates = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    templates.globals["_"] = _
    return templates.get_template(name)
