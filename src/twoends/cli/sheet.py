"""`twoends sheet`."""

import re
import secrets
from itertools import islice
from pathlib import Path

import click

from twoends.cli.destinations import SUFFIXES, document_path, show
from twoends.cli.files import STANDARD_OUTPUT, output_option, tell_of
from twoends.cli.framework import command, json_option, option, refuse_together
from twoends.cli.output import json_line, notify, print_lines
from twoends.cli.progress import ProgressBar
from twoends.cli.rows import RowSource, row_options
from twoends.errors import TwoEndsError
from twoends.i18n import N_, _
from twoends.lesson.documents import file_content
from twoends.lesson.drawing import SAFE_SIZE, SHORTEST_MIXED, draw_mixed_rows, draw_rows
from twoends.lesson.moodle import question_bank
from twoends.lesson.sheets import Exam
from twoends.lesson.variants import Variant, methods_that_pass
from twoends.writing.files import Content
from twoends.writing.results import Results

_MOST_VARIANTS = 1000
# A larger table leaves no room on the page to write in its cells.
_LARGEST_SIZE = 20
_LONGEST_TITLE = 120


@command(
    N_(
        "Make exam variants, with their key.\n\n"
        "On each row drawn, the right method and every known wrong one give different totals. "
        "Give CARDS to set a row of your own."
    ),
    examples=[
        'twoends sheet --variants 30 --title "Algorithms 2" -o exam.pdf',
        "twoends sheet --variants 30 --seed 1 -o moodle.xml",
        "twoends sheet 4 2 8 12 45 2 6 9 0 6 -o exam.pdf",
    ],
)
@row_options
@option(
    "--variants",
    "count",
    type=click.IntRange(1, _MOST_VARIANTS),
    metavar="N",
    help=N_("The number of variants; by default, 1."),
)
@option(
    "--size",
    type=click.IntRange(1, _LARGEST_SIZE),
    metavar="N",
    help=N_("The number of cards in a row; by default, 8."),
)
@option("--seed", type=int, metavar="N", help=N_("The same seed gives the same sheets."))
@option(
    "--mixed/--no-mixed",
    default=None,
    help=N_(
        "Mixed rows, whose opening the usual shortcuts do not guess, are the default from 7 cards."
    ),
)
@option("--title", default="", metavar="TEXT", help=N_("The exam's title."))
@output_option(
    "FILE",
    N_("Write .pdf, .html or .md sheets, with NAME-key beside them, or a Moodle .xml bank."),
    can_print=True,
)
@json_option
def sheet(
    source: RowSource,
    count: int | None,
    size: int | None,
    seed: int | None,
    mixed: bool | None,
    title: str,
    output: Path | None,
    as_json: bool,
) -> None:
    refuse_together({"-o -": output == STANDARD_OUTPUT, "--json": as_json})
    path, title = document_path(output, [*SUFFIXES, ".xml"]), _checked_title(title)
    if source.arguments or source.file is not None:
        flags = {"--variants": count, "--size": size, "--seed": seed is not None}
        flags |= {"--mixed": mixed, "--no-mixed": mixed is False}
        refuse_together({"CARDS": True, **flags})
        exam = _own(source.one_row(most=_LARGEST_SIZE))
    else:
        exam = _drawn(count or 1, size or SAFE_SIZE, seed, mixed)
    exam = exam._replace(given_title=title)
    if path is not None:
        files = _write(path, exam, source.file)
        notify(_("Written: {files}").format(files=", ".join(map(str, files))))
    if exam.seed is not None and not exam.is_mixed:
        warning = _(
            "Note: on all these rows, the smaller end is the best opening. With --mixed, which "
            "needs {least} cards or more, no such rule guesses it."
        )
        notify(warning.format(least=SHORTEST_MIXED))
    if as_json:
        print_lines(json_line({"variant": v.number, "cards": v.cards}) for v in exam.variants)
    elif path is None:
        show(exam.sheets, exam.key)


def _checked_title(typed: str) -> str:
    title = re.sub(r"[ \t\r\n]+", " ", typed).strip()
    if len(title) > _LONGEST_TITLE or re.search("[\0-\x1f\x7f-\x9f\ud800-\udfff]", title):
        raise TwoEndsError(
            "a title has at most {most} characters, and no control character", most=_LONGEST_TITLE
        )
    return title


def _own(cards: list[int]) -> Exam:
    if methods := methods_that_pass(cards):
        warning = _("Note: on this row, a wrong method gives the right total: {methods}.")
        notify(warning.format(methods=", ".join(methods)))
    return Exam([Variant(1, cards)])


def _drawn(count: int, size: int, seed: int | None, asked_mixed: bool | None) -> Exam:
    mixed = size >= SHORTEST_MIXED if asked_mixed is None else asked_mixed
    if mixed and size < SHORTEST_MIXED:
        raise TwoEndsError("--mixed needs rows of at least {least} cards", least=SHORTEST_MIXED)
    if seed is None:
        seed = secrets.randbelow(10**6)
        notify(_("The seed drawn is {seed}.").format(seed=seed))
    elif mixed and not asked_mixed:
        notify(
            _("These are mixed rows. For a key whose command does not say --mixed, add --no-mixed.")
        )
    rows, variants = (draw_mixed_rows if mixed else draw_rows)(size, seed), []
    with ProgressBar(_("Searching")) as progress:
        for number, cards in enumerate(islice(rows, count), 1):
            variants.append(Variant(number, cards))
            progress.show(number, count)
    return Exam(variants, seed, mixed)


def _write(path: Path, exam: Exam, source: str | None) -> list[Path]:
    if (suffix := path.suffix.lower()) == ".xml":
        contents: dict[Path, Content] = {path: question_bank(exam)}
    else:
        contents = {
            path: file_content(exam.sheets, suffix),
            path.with_stem(f"{path.stem}-key"): file_content(exam.key, suffix),
        }
    with Results(path.parent, [source]) as results:
        for name, content in contents.items():
            results.add(name, content)
        # The exam that is there may be printed already, and only its key has its seed.
        tell_of(results.commit(irreplaceable=contents))
    return list(contents)
