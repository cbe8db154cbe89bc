"""`twoends grade`."""

import glob
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path

import click

from twoends.classroom.groups import doubt_about_groups
from twoends.classroom.roster import students_in
from twoends.classroom.spreadsheets import printable_name
from twoends.classroom.student import Student, require_runnable, submission_of
from twoends.cli.build_and_run import mentions
from twoends.cli.class_results import LabResults, Outputs, QuestionResults
from twoends.cli.files import output_option
from twoends.cli.framework import Argument, command, option
from twoends.cli.marking_options import Request, marking_options
from twoends.cli.output import notify, print_lines, prose_width, wrapped
from twoends.cli.progress import ProgressBar
from twoends.cli.results import Results
from twoends.errors import TwoEndsError, excerpt, path_text, within
from twoends.i18n import N_, _
from twoends.marking.feedback.on_question import domain_text
from twoends.paths import real_path
from twoends.programs.sandbox.machine import MachineError
from twoends.programs.submission import safe_name
from twoends.render.blocks import Block
from twoends.render.blocks_text import text_lines


@command(
    N_(
        "Check a whole class, and write the marks and a feedback file for each student.\n\n"
        "The class is a folder with a file or a subfolder for each student, or a zip as Moodle "
        "exports it. Give --lab or --answer."
    ),
    examples=[
        "twoends grade submissions.zip --lab lab/lab.toml -o marks.csv",
        "twoends grade class --answer table --positive -o marks.csv",
    ],
)
@click.argument("source", cls=Argument, metavar="FOLDER|ZIP", type=Path)
@output_option(
    "FILE",
    N_("The CSV file to write. For NAME.csv, the feedback goes in the folder NAME-feedback."),
    required=True,
)
@option(
    "--worksheet",
    type=Path,
    metavar="FILE",
    help=N_("With --lab: Moodle's grading worksheet, to fill in, with a feedback zip."),
)
@marking_options(for_class=True)
def grade(source: Path, output: Path, worksheet: Path | None, request: Request) -> None:
    lab, templates = request.lab, request.conditions.templates
    if any(templates) and not mentions(templates, "{file}"):
        raise TwoEndsError("--build or --run must use {file}, the student's file", file="{file}")
    if worksheet and not lab:
        raise TwoEndsError("--worksheet needs --lab, which gives the points")
    paths = _outputs(output)
    inputs = [real_path(path) for path in (worksheet, request.lab_file) if path]
    facts = [domain_text(request.domain), request.isolation_text]
    with ExitStack() as stack:
        students = stack.enter_context(students_in(source, {*_earlier_results(paths), *inputs}))
        if doubt := doubt_about_groups(students):
            notify(_("Warning: {text}").format(text=doubt.translated()))
        require_runnable(students, request.conditions)
        for_students = {paths.feedback: paths.feedback_backups}
        results = stack.enter_context(Results(paths.feedback, [source, *inputs], for_students))
        texts = list(_feedback_paths(paths.feedback, students))
        results.require_writable([output, *texts])
        results.require_writable([paths.report, paths.review] if lab else [])
        results.require_writable([paths.worksheet, paths.feedback_zip] if worksheet else [])
        if lab:
            marks: LabResults | QuestionResults = LabResults(lab, students, paths, worksheet, stack)
        else:
            marks = QuestionResults(request.hints, students, paths)

        bar, templates_used = stack.enter_context(ProgressBar(_("Marking"))), False
        loaders = (partial(submission_of, student, any(templates)) for student in students)
        marking = stack.enter_context(closing(request.mark(loaders)))
        stack.enter_context(_naming_whose_work(students))
        for index, (work, findings) in enumerate(marking):
            blocks = marks.add(work, findings)
            results.add(texts[index], _feedback_file(students[index].name, blocks))
            templates_used |= work.uses_templates
            bar.show(index + 1, len(students))
        marks.write(results, facts)
        results.commit()
    if any(templates) and not templates_used:
        notify(_("--build and --run were not used: they serve only for other languages."))
    written = _("Marks: {file}. Feedback: {folder}.").format(
        file=path_text(output), folder=path_text(paths.feedback)
    )
    print_lines(marks.summary())
    print_lines(wrapped(["", *facts, written, *marks.notes(results)], prose_width()))


@contextmanager
def _naming_whose_work(students: Sequence[Student]) -> Iterator[None]:
    try:
        yield
    except MachineError as error:
        raise within(excerpt(students[error.index].name), error) from None


def _outputs(output: Path) -> Outputs:
    if output.suffix.lower() != ".csv" or output.is_dir():
        raise TwoEndsError("-o needs the name of a .csv file, not {path}", path=path_text(output))
    if not output.parent.is_dir():
        raise TwoEndsError(
            "{path} is not a folder that can be written to", path=path_text(output.parent)
        )
    return Outputs.beside(output)


def _earlier_results(paths: Outputs) -> Iterator[Path]:
    """They may lie among the class, with their backups."""
    for path in paths:
        yield (path := real_path(path.parent) / path.name)
        yield from path.parent.glob(f"{glob.escape(path.stem)}.backup-*{path.suffix}")


def _feedback_file(name: str, blocks: Sequence[Block]) -> bytes:
    heading = f"twoends grade - {printable_name(name)}"
    return "\n".join([heading, "", *text_lines(blocks), ""]).encode(errors="replace")


def _feedback_paths(folder: Path, students: Sequence[Student]) -> Iterator[Path]:
    taken = set()
    for student in students:
        stem = safe_name(student.name, also_allowed=" ()'")
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        yield folder / f"{stem}.txt"
