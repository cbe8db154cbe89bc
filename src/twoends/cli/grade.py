"""`twoends grade`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from textwrap import wrap

import click

from twoends.cli.framework import command, option
from twoends.cli.marking_options import marking_options, mentions, wrapped
from twoends.cli.output import notify, print_lines, styled, terminal_width
from twoends.cli.progress import ProgressBar
from twoends.cli.results import Results
from twoends.errors import TwoEndsError, path_text
from twoends.i18n import N_, _
from twoends.marking.classroom.marks import marks_csv, printable_name
from twoends.marking.classroom.roster import students_in
from twoends.marking.classroom.student import Student, submission_of
from twoends.marking.feedback import VERDICT_NAMES, limits_text, report_lines
from twoends.marking.guessing.proposal import guess_and_mark
from twoends.marking.report import VERDICTS, Report
from twoends.marking.running.pool import mark_all
from twoends.marking.settings import Settings
from twoends.marking.submission import Submission, safe_name

_FEEDBACK_WIDTH = 100


@command(
    N_(
        "Check a whole class, and write the marks and a feedback file for each student.\n\n"
        "The class is a folder with a file or a subfolder for each student, or a zip as Moodle "
        "exports it. This is no sandbox: the programs run with your rights."
    ),
    examples=[
        "twoends grade submissions.zip --answer first -o marks.csv",
        "twoends grade class --answer table --positive -o marks.csv",
    ],
)
@click.argument("source", metavar="FOLDER|ZIP", type=Path)
@option(
    "-o",
    "--output",
    type=Path,
    required=True,
    metavar="FILE",
    help=N_("The CSV file to write. For NAME.csv, the feedback goes in the folder NAME-feedback."),
)
@marking_options(answer_required=True)
def grade(source: Path, output: Path, settings: Settings) -> None:
    has_templates = any(settings.templates)
    if has_templates and not mentions(settings.templates, "{file}"):
        raise TwoEndsError("--build or --run must use {file}, the student's file", file="{file}")
    results = Results(output)
    templates_used = []

    def load(student: Student) -> Submission:
        submission = submission_of(student, has_templates)
        templates_used.append(submission.uses_templates)
        return submission

    with students_in(source, results.earlier()) as students, ProgressBar(_("Marking")) as bar:
        names = [student.name for student in students]
        paths = _feedback_paths(results.folder, names)
        results.require_writable([output, *paths])
        loaders = [partial(load, student) for student in students]
        reports = mark_all(guess_and_mark, loaders, settings, bar.show)
    contents = {output: marks_csv(names, reports, settings.limits)}
    for path, name, report in zip(paths, names, reports, strict=True):
        lines = wrapped(report_lines(report, settings), _FEEDBACK_WIDTH)
        text = "\n".join([f"twoends grade - {printable_name(name)}", "", *lines, ""])
        contents[path] = text.encode()
    results.write(contents)
    if has_templates and not any(templates_used):
        notify(_("--build and --run were not used: they serve only for other languages."))
    print_lines(_summary_lines(names, reports))
    print_lines(["", limits_text(settings.limits)])
    print(
        _("Marks: {file}. Feedback: {folder}.").format(
            file=path_text(output), folder=path_text(results.folder)
        )
    )


def _feedback_paths(folder: Path, names: Sequence[str]) -> list[Path]:
    paths, taken = [], set()
    for name in names:
        stem = safe_name(name, also_allowed=" ()'")
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        paths.append(folder / f"{stem}.txt")
    return paths


def _summary_lines(names: Sequence[str], reports: Sequence[Report]) -> Iterator[str]:
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, report in zip(names, reports, strict=True):
        groups[report.verdict, report.mistake or ""].append(printable_name(name))
    for verdict, mistake in sorted(groups, key=lambda key: (VERDICTS.index(key[0]), key[1] or "~")):
        members = groups[verdict, mistake]
        group = _(VERDICT_NAMES[verdict]) + (f", {mistake}" if mistake else "")
        heading = _("{group}: {count} of {total}").format(
            group=group, count=len(members), total=len(names)
        )
        yield styled(heading, bold=True)
        # A name is not cut in two at the end of a line.
        text = ", ".join(member.replace(" ", "\0") for member in members)
        lines = wrap(text, terminal_width() - 2, break_on_hyphens=False, break_long_words=False)
        yield from ("  " + line.replace("\0", " ") for line in lines)
