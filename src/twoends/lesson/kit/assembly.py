"""The kit's files."""

import json
import re
from collections.abc import Iterator
from textwrap import fill, indent
from typing import NamedTuple

from twoends.game import EXAMPLE_ROW
from twoends.i18n import N_, _
from twoends.lesson.correction import correction
from twoends.lesson.documents import html_page
from twoends.lesson.kit import examples, statements
from twoends.lesson.kit.solutions import solution
from twoends.lesson.tables import TableWriter
from twoends.marking.feedback import limits_text
from twoends.marking.lab import NEARLY, Lab, points_text
from twoends.marking.question import Question

SUFFIXES = {"python": ".py", "notebook": ".ipynb"}

_RULES = N_(
    "Cards with integer values lie face up in a row. Two players take turns, player 1 first, and "
    "each turn takes the card at one end. Once no card is left, the higher total wins. In the "
    "configuration (i, j), cards i to j remain."
)
_HOW = N_(
    "Write each function in place of its line raise NotImplementedError, and keep its name and its "
    "parameters. Running the examples shows where you stand, but they are only a few of the rows "
    "on which you will be marked."
)
_WIDTH = 88


class _Task(NamedTuple):
    question: Question
    examples: str
    is_solved: bool

    def code(self, docstring: str) -> str:
        docstring = indent(f'"""{docstring}"""', "    ")
        if self.is_solved:
            return solution(self.question, docstring)
        return f"{statements.signature(self.question)}\n{docstring}\n    raise NotImplementedError"


def kit_files(lab: Lab, language: str) -> dict[str, str]:
    """By their path in the kit's folder, without the two copies of lab.toml."""
    statements.require_functions(lab)
    source, suffix = _notebook if language == "notebook" else _script, SUFFIXES[language]
    lines = {q: "\n".join(examples.example_lines(q, lab.limits)) for q in lab.questions}
    starter, handout = _("lab") + suffix, _("handout") + ".html"
    return {
        f"student/{handout}": html_page("\n\n".join(_handout(lab, starter)), "handout"),
        f"student/{starter}": source([_Task(q, lines[q], False) for q in lab.questions]),
        f"teacher/solution{suffix}": source([_Task(q, lines[q], True) for q in lab.questions]),
        "teacher/correction.html": html_page(correction(EXAMPLE_ROW, TableWriter()), "correction"),
    }


def _title() -> str:
    return _("Lab: a card from either end")


def _handout(lab: Lab, starter: str) -> Iterator[str]:
    yield f"# {_title()}"
    yield _(_RULES)
    yield _("Complete and hand in `{file}`. It needs Python 3 and nothing else.").format(
        file=starter
    )
    yield _(_HOW)
    for question in lab.questions:
        yield f"## {_markdown(statements.heading(question))}"
        yield f"```python\n{statements.signature(question)}\n```"
        yield from map(_markdown, statements.statement(question))
    yield "## " + _("How it is marked")
    yield _(
        "The lab is out of {points}. Each function is marked by itself, on many rows, and earns "
        "its points if it is right on all of them."
    ).format(points=points_text(lab.out_of))
    yield limits_text(lab.limits)
    if lab.slow:
        yield _("A function that is right but exponential earns {share}% of its points.").format(
            share=points_text(100 * lab.slow)
        )
    if lab.nearly:
        yield _("One whose only mistake is among {names} earns {share}%.").format(
            names=", ".join(f"`{name}`" for name in NEARLY), share=points_text(100 * lab.nearly)
        )
    yield _("If twoends is installed, this gives your mark, and explains each mistake:")
    yield f"```\ntwoends check {starter} --lab lab.toml\n```"


def _script(tasks: list[_Task]) -> str:
    parts = ['"""' + _paragraphs(_title(), _(_RULES), _(_HOW)) + '\n"""']
    for task in tasks:
        heading, docstring = statements.heading(task.question), statements.statement(task.question)
        parts.append(f"# {heading}\n{task.code(_paragraphs(*docstring) + chr(10))}")
    parts.append(examples.helper(_("What follows runs the examples. Leave it as it is.")))
    calls = indent("\n".join(task.examples for task in tasks), "    ")
    return "\n\n\n".join([*parts, f'if __name__ == "__main__":\n{calls}\n'])


def _notebook(tasks: list[_Task]) -> str:
    first = examples.helper(_("Run this cell first: the examples need it."))
    cells = [("markdown", f"# {_title()}\n\n{_(_RULES)}\n\n{_(_HOW)}"), ("code", first)]
    for task in tasks:
        texts = (statements.heading(task.question), *statements.statement(task.question))
        cells.append(("markdown", "## " + "\n\n".join(map(_markdown, texts))))
        summary = _(task.question.kind.meaning)
        cells += [
            ("code", task.code(f"{summary[0].upper()}{summary[1:]}.")),
            ("code", task.examples),
        ]
    for_code: dict[str, object] = {"execution_count": None, "outputs": []}
    notebook = {
        "cells": [
            {"cell_type": kind, "id": f"cell-{k}", "metadata": {}, "source": text.splitlines(True)}
            | (for_code if kind == "code" else {})
            for k, (kind, text) in enumerate(cells)
        ],
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
            "language_info": {"name": "python"},
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(fill(text, _WIDTH, break_on_hyphens=False) for text in texts)


def _markdown(text: str) -> str:
    """Neither a question's name nor tv[i][j] is markup."""
    return re.sub(r"[\\`*_\[\]<>&#$]", lambda found: f"&#{ord(found[0])};", text)
