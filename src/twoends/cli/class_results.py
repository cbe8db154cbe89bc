"""What `grade` writes and says of a class, on one question or on a lab."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from twoends.classroom.class_page import ClassPage
from twoends.classroom.doubts import Doubt, Twins, doubt_on_a_draft, doubts_on_questions
from twoends.classroom.marks import Marked, Scored, differences, lab_csv, lightened, marks_csv
from twoends.classroom.review_file import ReviewFile
from twoends.classroom.spreadsheets import printable_name
from twoends.classroom.student import Student
from twoends.classroom.upload import Upload
from twoends.classroom.worksheet import Worksheet
from twoends.cli.class_summary import lab_summary, verdict_summary
from twoends.cli.results import Results
from twoends.errors import TwoEndsError, path_text
from twoends.guessing.account import guess_blocks
from twoends.guessing.hints import Hints
from twoends.i18n import _
from twoends.marking.feedback.on_lab import lab_blocks
from twoends.marking.finding import Finding
from twoends.marking.lab import Lab, points_text
from twoends.marking.score import Score
from twoends.programs.submission import Submission
from twoends.render.blocks import Block


class Outputs(NamedTuple):
    marks: Path
    feedback: Path
    report: Path
    review: Path
    worksheet: Path
    feedback_zip: Path
    feedback_backups: Path

    @classmethod
    def beside(cls, marks: Path) -> "Outputs":
        endings = ("-feedback", "-report.html", "-review.csv", "-worksheet.csv", "-feedback.zip")
        names = (marks.stem + ending for ending in (*endings, "-backups"))
        return cls(marks, *map(marks.with_name, names))


class QuestionResults:
    """It and `LabResults` take the students in order, then write, and then tell."""

    def __init__(self, hints: Hints, students: Sequence[Student], paths: Outputs) -> None:
        self._hints, self._students, self._paths = hints, students, paths
        self._marked: list[Marked] = []

    def add(self, work: Submission, findings: Sequence[Finding]) -> list[Block]:
        """Gives the student's feedback."""
        [finding] = findings
        self._marked.append(Marked(self._students[len(self._marked)].name, lightened(finding)))
        return list(guess_blocks(finding, self._hints))

    def write(self, results: Results, facts: Sequence[str]) -> None:
        domain = self._hints.kind.narrowed(self._hints.domain)
        results.add(self._paths.marks, marks_csv(self._marked, domain))

    def summary(self) -> Iterator[str]:
        return verdict_summary(self._marked)

    def notes(self, results: Results) -> Iterator[str]:
        return iter(())


class LabResults:
    """Whatever is wrong with the review file or the worksheet is refused as this is made."""

    def __init__(
        self,
        lab: Lab,
        students: Sequence[Student],
        paths: Outputs,
        worksheet: Path | None,
        stack: ExitStack,
    ) -> None:
        self._lab, self._paths, self._names = lab, paths, [each.name for each in students]
        self._review = ReviewFile(paths.review, lab, self._names)
        self._page = ClassPage(lab, _spool(stack))
        self._upload = None
        if worksheet:
            upload = Upload(lab, Worksheet(worksheet), students, _spool(stack))
            self._upload = stack.enter_context(closing(upload))
        self._scored: list[Scored] = []
        self._doubts: list[list[Doubt]] = []
        self._twins = Twins()

    def add(self, work: Submission, findings: Sequence[Finding]) -> list[Block]:
        index = len(self._scored)
        score = Score(self._lab, findings, self._review.rulings_on(index))
        blocks, doubts = list(lab_blocks(score)), list(doubts_on_questions(score, work))
        self._page.add(score, work)
        self._twins.add(index, score, work)
        if self._upload:
            self._upload.add(index, score, blocks)
            doubts += [doubt_on_a_draft()] if self._upload.is_draft(index) else []
        kept = score._replace(findings=list(map(lightened, findings)))
        self._scored.append(Scored(self._names[index], kept))
        self._doubts.append(doubts)
        return blocks

    def write(self, results: Results, facts: Sequence[str]) -> None:
        for index, doubt in self._twins.doubts(self._names):
            self._doubts[index].append(doubt)
        paths, scored, doubts = self._paths, self._scored, self._open_doubts()
        results.add(paths.marks, lab_csv(self._lab, scored))
        results.add(paths.review, self._review.rewritten(scored, doubts))
        results.has_merged(paths.review, self._review.as_read)
        results.add(paths.report, self._page.chunks(scored, doubts, facts, self._on_review()))
        if self._upload:
            results.add(paths.worksheet, self._upload.filled_worksheet())
            results.add(paths.feedback_zip, self._upload.feedback_zip())

    def summary(self) -> Iterator[str]:
        return lab_summary(self._lab, self._scored)

    def notes(self, results: Results) -> Iterator[str]:
        paths = self._paths
        yield _("The class's results: {file}.").format(file=path_text(paths.report))
        yield ""
        yield from self._on_review()
        if backup := results.backups.get(paths.marks):
            yield from self._on_edited_marks(backup)
        if self._upload:
            files = f"{path_text(paths.worksheet)}, {path_text(paths.feedback_zip)}"
            yield from ("", _("For Moodle: {files}.").format(files=files), *self._upload.notes())

    def _open_doubts(self) -> list[list[Doubt]]:
        return [
            [doubt for doubt in doubts if not self._review.is_settled(index, doubt)]
            for index, doubts in enumerate(self._doubts)
        ]

    def _on_review(self) -> Iterator[str]:
        yield _(
            "Doubts to review: {count}. To settle one, or to change any mark, put points or a "
            "comment in {file}, and run the same command again."
        ).format(count=sum(map(len, self._open_doubts())), file=path_text(self._paths.review))
        if ruled := sum(len(each.score.rulings) for each in self._scored):
            yield _("Your decisions that were applied: {count}.").format(count=ruled)
        changes = [
            f"{printable_name(student)} {question}".rstrip()
            + f" ({points_text(then)} → {points_text(now)})"
            for student, question, then, now in self._review.outdated(self._scored)
        ]
        if changes:
            yield _(
                "These still stand, but the automatic points have changed since; to confirm one, "
                "empty its cell “automatic”: {changes}."
            ).format(changes=", ".join(changes))

    def _on_edited_marks(self, backup: Path) -> Iterator[str]:
        changes = []
        with suppress(OSError, TwoEndsError):
            changes = list(differences(backup.read_bytes(), lab_csv(self._lab, self._scored)))
        if changes:
            yield _(
                "These marks are now only in {backup}; to make one stand, put it in {file}: "
                "{changes}."
            ).format(
                backup=path_text(backup),
                file=path_text(self._paths.review),
                changes=", ".join(changes),
            )


def _spool(stack: ExitStack) -> IO[bytes]:
    return stack.enter_context(TemporaryFile())
