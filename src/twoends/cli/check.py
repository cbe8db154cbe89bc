"""`twoends check`."""

import os
from pathlib import Path

import click

from twoends.cli.framework import command, json_option
from twoends.cli.marking_options import marking_options, mentions, wrapped
from twoends.cli.output import json_line, print_lines, prose_width, styled
from twoends.errors import TwoEndsError, path_text
from twoends.i18n import N_
from twoends.marking import report as reports
from twoends.marking.feedback import report_lines
from twoends.marking.guessing.proposal import guess_and_mark
from twoends.marking.languages import LANGUAGES
from twoends.marking.running.pool import mark_all
from twoends.marking.settings import Settings, Templates
from twoends.marking.submission import Submission, from_path

_FAULT_FOUND = 1


@command(
    N_(
        "Test a program on chosen rows, and explain what is wrong.\n\n"
        "FILE is in Python, C, C++ or OCaml. A Python function receives the list of cards. Any "
        "other program reads n on one line and the cards on the next, and prints its answer last. "
        "The kind of answer is detected unless --answer gives it. This is no sandbox."
    ),
    examples=[
        "twoends check solution.py",
        "twoends check solution.py:best_total --answer first",
        "twoends check solution.c --positive --max-value 1000000000",
        'twoends check solution.js --run "node {file}"',
    ],
)
@click.argument("target", metavar="[FILE[:FUNCTION]]", required=False)
@marking_options(answer_required=False)
@json_option
def check(target: str | None, settings: Settings, as_json: bool) -> None:
    submission = _submission(target, settings.templates)
    [report] = mark_all(guess_and_mark, [lambda: submission], settings)
    is_correct = report.verdict == "correct"
    if as_json:
        print(json_line(reports.as_json(report, settings.answer)))
    else:
        verdict, *details = wrapped(report_lines(report, settings), prose_width())
        print_lines([styled(verdict, bold=True, fg="green" if is_correct else "red"), *details])
    if not is_correct:
        raise click.exceptions.Exit(_FAULT_FOUND)


def _submission(target: str | None, templates: Templates) -> Submission:
    if target is None:
        if not templates.run or mentions(templates, "{file}"):
            raise TwoEndsError("name the file to check, or give a whole command with --run")
        return Submission({}, ("",), uses_templates=True)
    file, _colon, function = target.rpartition(":")
    names_function = file and all(map(str.isidentifier, function.split(".", 1)))
    # In C:solution.py, the colon follows a drive.
    if not names_function or os.path.exists(target):
        file, function = target, ""
    path = Path(file)
    submission = from_path(path, function or None, any(templates))
    if function and (any(templates) or path.suffix.lower() != ".py"):
        raise TwoEndsError("a function can be named only in a Python file, and without --run")
    if not any(templates) and path.suffix.lower() not in LANGUAGES:
        raise TwoEndsError(
            "{file} is not a Python, C, C++ or OCaml source file: say how to run it with --run",
            file=path_text(file),
        )
    return submission
