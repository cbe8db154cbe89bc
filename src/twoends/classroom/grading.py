"""Marking a class: what a lab and a lone question share, and all that the latter needs."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from twoends.classroom.groups import require_no_groups
from twoends.classroom.marks import Marked, lightened, marks_csv
from twoends.classroom.outputs import Outputs, feedback_text
from twoends.classroom.roster import students_in
from twoends.classroom.runnable import require_runnable
from twoends.classroom.student import Student, submission_of
from twoends.errors import TwoEndsError, excerpt, path_text, within
from twoends.guessing.account import guess_blocks
from twoends.guessing.hints import Hints
from twoends.marking.finding import Finding
from twoends.paths import real_path
from twoends.programs.conditions import Conditions
from twoends.programs.sandbox.machine import MachineError
from twoends.programs.submission import Submission

Loaders = Iterable[Callable[[], Submission]]
# A submission that has been run, with a finding for each question.
Ran = tuple[Submission, list[Finding]]


class Grading(NamedTuple):
    """One run of `grade`. `other_inputs` are the lab and the worksheet.

    `mark` runs submissions, as `mark_all` does. `show` is told how many are done, and of how many.
    """

    source: Path
    other_inputs: Sequence[Path]
    outputs: Outputs
    conditions: Conditions
    mark: Callable[[Loaders], Generator[Ran, None, None]]
    show: Callable[[int, int], None]

    @property
    def inputs(self) -> list[Path]:
        return [self.source, *map(real_path, self.other_inputs)]

    @contextmanager
    def students(self) -> Iterator[list[Student]]:
        ignored = {*self.outputs.with_their_companions(), *map(real_path, self.other_inputs)}
        with students_in(self.source, ignored) as students:
            require_no_groups(students)
            yield students

    @contextmanager
    def running(self, students: Sequence[Student]) -> Iterator[Iterator[Ran]]:
        """Each student's work and findings, in order. Leaving the context stops the programs."""
        has_templates = any(self.conditions.templates)
        loaders = (partial(submission_of, student, has_templates) for student in students)

        def with_progress(results: Iterable[Ran]) -> Iterator[Ran]:
            for done, result in enumerate(results, 1):
                yield result
                self.show(done, len(students))

        try:
            with closing(self.mark(loaders)) as results:
                yield with_progress(results)
        except MachineError as error:
            raise within(excerpt(students[error.index].name), error) from None


class GradedQuestion(NamedTuple):
    students: list[Marked]
    backups: dict[Path, Path]


def grade_question(grading: Grading, hints: Hints) -> GradedQuestion:
    paths = grading.outputs
    if os.path.exists(paths.book):
        raise TwoEndsError(
            "{path} has the marks of a lab: choose another -o", path=path_text(paths.marks)
        )
    marked = []
    with grading.students() as students, paths.results(grading.inputs) as results:
        require_runnable(students, grading.conditions, every=True)
        texts = paths.feedback_files(students)
        results.require_writable([paths.marks, *texts])
        with grading.running(students) as outcomes:
            for student, text, (_work, [finding]) in zip(students, texts, outcomes, strict=True):
                try:
                    finding.require_a_verdict()
                except TwoEndsError as error:
                    raise within(excerpt(student.name), error) from None
                marked.append(Marked(student.name, lightened(finding)))
                results.add(text, feedback_text(student.name, list(guess_blocks(finding, hints))))
        results.add(paths.marks, marks_csv(marked, hints.kind.narrowed(hints.domain)))
        return GradedQuestion(marked, results.commit())
