"""`twoends sheet`."""

import secrets
from itertools import islice
from pathlib import Path

import click

from twoends.cli.destinations import SUFFIXES, document_path, file_content, show, tables_for
from twoends.cli.files import STANDARD_OUTPUT, output_option, write_file
from twoends.cli.framework import command, json_option, option, refuse_together
from twoends.cli.output import json_line, notify, print_lines
from twoends.cli.progress import ProgressBar
from twoends.cli.results import Results
from twoends.i18n import N_, _
from twoends.lesson.moodle import question_bank
from twoends.lesson.sheets import key, sheets
from twoends.lesson.variants import SAFE_SIZE, Variant, draw_rows

_MOST_VARIANTS = 1000
# A larger table leaves no room on the page to write in its cells.
_LARGEST_SIZE = 20


@command(
    N_(
        "Make exam variants, with their key.\n\n"
        "On each row, the right method and every known wrong one give different totals."
    ),
    examples=[
        "twoends sheet --variants 30 --size 8 --seed 1 -o exam.html",
        "twoends sheet --variants 30 --seed 1 -o moodle.xml",
    ],
)
@option(
    "--variants",
    "count",
    type=click.IntRange(1, _MOST_VARIANTS),
    default=1,
    show_default=True,
    metavar="N",
    help=N_("The number of variants."),
)
@option(
    "--size",
    type=click.IntRange(1, _LARGEST_SIZE),
    default=SAFE_SIZE,
    show_default=True,
    metavar="N",
    help=N_("The number of cards in a row."),
)
@option("--seed", type=int, metavar="N", help=N_("The same seed gives the same sheets."))
@output_option(
    "FILE",
    N_("Write .html or .md sheets, with NAME-key beside them, or a Moodle .xml bank."),
    can_print=True,
)
@json_option
def sheet(count: int, size: int, seed: int | None, output: Path | None, as_json: bool) -> None:
    refuse_together({"-o -": output == STANDARD_OUTPUT, "--json": as_json})
    path = document_path(output, [*SUFFIXES, ".xml"])
    if seed is None:
        seed = secrets.randbelow(10**6)
        notify(_("The seed drawn is {seed}.").format(seed=seed))
    variants = []
    with ProgressBar(_("Searching")) as progress:
        for number, cards in enumerate(islice(draw_rows(size, seed), count), 1):
            variants.append(Variant(number, cards))
            progress.show(number, count)
    if path is not None:
        files = _write(path, variants, seed)
        notify(_("Written: {files}").format(files=", ".join(map(str, files))))
    if as_json:
        print_lines(json_line({"variant": each.number, "cards": each.cards}) for each in variants)
    elif path is None:
        tables = tables_for(None)
        show(f"{sheets(variants, tables)}\n{key(variants, seed, tables)}")


def _write(path: Path, variants: list[Variant], seed: int) -> list[Path]:
    if path.suffix.lower() == ".xml":
        write_file(path, question_bank(variants, seed))
        return [path]
    tables, key_path = tables_for(path), path.with_stem(f"{path.stem}-key")
    with Results(path.parent) as results:
        results.add(path, file_content(path, sheets(variants, tables), "sheets"))
        results.add(key_path, file_content(path, key(variants, seed, tables), "key"))
        results.commit()
    return [path, key_path]
