"""A lab's outputs, made from the gradebook: the marks, the feedback, the report and the upload."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from twoends.classroom.class_page import class_page
from twoends.classroom.doubts import Doubt, doubt_on_a_draft, doubts_on_twins, is_settled
from twoends.classroom.gradebook.book import Gradebook
from twoends.classroom.gradebook.decisions import standing
from twoends.classroom.gradebook.enrolment import HandIn
from twoends.classroom.grading import Grading
from twoends.classroom.marks import Scored, lab_csv, lightened
from twoends.classroom.moodle.download import Download
from twoends.classroom.moodle.upload import Upload
from twoends.classroom.outputs import Outputs, feedback_text
from twoends.errors import path_text
from twoends.i18n import _
from twoends.marking.feedback.on_lab import lab_blocks
from twoends.marking.lab import Lab
from twoends.marking.score import Score
from twoends.render.blocks import Block, paragraph
from twoends.writing.results import Results


class GradedLab(NamedTuple):
    """What a run has to tell. `hidden` and `withdrawn` are pairs of a student and a question.

    `uploads` are the files for Moodle, in the order in which they must go.
    """

    students: list[Scored]
    backups: dict[Path, Path]
    hidden: list[tuple[str, str]]
    late: list[str]
    uploads: list[Path]
    on_upload: list[str]
    withdrawn: Sequence[tuple[str, str]] = ()


def write_views(
    grading: Grading,
    lab: Lab,
    book: Gradebook,
    hand_ins: Sequence[HandIn],
    download: Download | None,
    facts: Sequence[str],
) -> GradedLab:
    """The students are read one at a time, so a large class needs no more memory."""
    paths = grading.outputs
    texts = paths.feedback_files([each.student for each in hand_ins])
    rows = download.rows if download else [[] for _hand_in in hand_ins]
    students, likenesses, hidden, late = list[Scored](), [], [], []
    members = defaultdict(list)
    for number, _name, student_id in book.participants():
        members[student_id].append(number)
    with ExitStack() as stack:
        results = stack.enter_context(paths.results(grading.inputs))
        upload = None
        if download:
            upload = Upload(lab, download, book, stack.enter_context(TemporaryFile()))
            stack.enter_context(closing(upload))
        for (student_id, student, fingerprint), text, own_rows in zip(
            hand_ins, texts, rows, strict=True
        ):
            marking, decisions = book.marking(student_id), book.decisions(student_id)
            stands = standing(
                lab,
                marking.findings,
                list(decisions.values()),
                fingerprint.work,
                members[student_id],
            )
            score = Score(lab, marking.findings, stands.rulings)
            feedback = _held_feedback() if stands.holds else list(lab_blocks(score))
            results.add(text, feedback_text(student.name, feedback))
            if upload:
                upload.add(student, own_rows, stands, score, feedback)
            drafts = [doubt_on_a_draft()] if any(row.is_draft for row in own_rows) else []
            light_score = score._replace(findings=list(map(lightened, marking.findings)))
            students.append(
                Scored(student.name, light_score, stands.holds, marking.doubts + drafts)
            )
            likenesses.append(marking.likeness)
            hidden += [(student.name, question) for question in stands.hidden]
            if student.is_late or any(row.is_late for row in own_rows):
                late.append(student.name)

        students = _with_open_doubts(students, likenesses)
        markings = (book.marking(each.id) for each in hand_ins)
        results.add(paths.marks, lab_csv(lab, students))
        on_review = list(review_sentences(students, paths.review))
        results.add(paths.report, class_page(lab, students, markings, facts, on_review))
        uploads = _add_uploads(results, paths, download, upload) if download and upload else []
        # What is sent is on record before it can be uploaded.
        book.save()
        # An earlier upload must not lie ready beside these marks.
        put_aside = [path for path in paths.for_moodle if path not in uploads]
        earlier_feedback = results.as_we_wrote(set(paths.feedback.glob("*.txt")) - set(texts))
        backups = results.commit([*put_aside, *earlier_feedback], irreplaceable=put_aside)
    return GradedLab(
        students, backups, hidden, late, uploads, list(upload.notes()) if upload else []
    )


def review_sentences(students: Sequence[Scored], review_file: Path) -> Iterator[str]:
    if held := sum(bool(each.holds) for each in students):
        yield _("Marks that are held until you give points: {count}.").format(count=held)
    yield _(
        "Doubts to review: {count}. To settle one, or to change any mark, put points or a "
        "comment in {file}, and run the same command again."
    ).format(count=sum(len(each.doubts) for each in students), file=path_text(review_file))
    if ruled := sum(len(each.score.rulings) for each in students):
        yield _("Your decisions that were applied: {count}.").format(count=ruled)


def _held_feedback() -> list[Block]:
    return [paragraph(_("This work has no mark yet: your teacher will give it."))]


def _with_open_doubts(students: Sequence[Scored], likenesses: Sequence[str | None]) -> list[Scored]:
    twins: dict[int, Doubt] = dict(doubts_on_twins([each.name for each in students], likenesses))
    completed = []
    for index, student in enumerate(students):
        doubts = [*student.doubts, twins[index]] if index in twins else student.doubts
        still_open = [each for each in doubts if not is_settled(each, student.score.rulings)]
        completed.append(student._replace(doubts=still_open))
    return completed


def _add_uploads(
    results: Results, paths: Outputs, download: Download, upload: Upload
) -> list[Path]:
    filled = download.worksheet.filled
    sheets = {paths.worksheet: filled(upload.updates, with_comments=True)}
    if upload.grades_only:
        sheets[paths.grades_only] = filled(upload.grades_only, with_comments=False)
    for path, content in sheets.items():
        results.add(path, content)
    results.add(paths.feedback_zip, upload.feedback_zip())
    return [*sheets, paths.feedback_zip]
