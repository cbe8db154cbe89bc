"""`twoends explain`."""

from functools import partial
from pathlib import Path

from twoends.cli.destinations import document_path, show
from twoends.cli.files import output_option, write_file
from twoends.cli.framework import command
from twoends.cli.rows import RowSource, row_options
from twoends.game import EXAMPLE_ROW
from twoends.i18n import N_
from twoends.lesson.correction import MOST_CARDS, correction
from twoends.lesson.documents import file_content


@command(
    N_(
        "Answer the exercise's four questions, with proofs.\n\n"
        "The correction is worked on the cards given, 30 at most, or else on the exercise's row."
    ),
    examples=["twoends explain", "twoends explain 3 9 1 2 --lang fr -o correction.pdf"],
)
@row_options
@output_option("FILE", N_("Write a .pdf, .html or .md file."), can_print=True)
def explain(source: RowSource, output: Path | None) -> None:
    path = document_path(output)
    write = partial(correction, source.one_row(default=EXAMPLE_ROW, most=MOST_CARDS))
    if path is None:
        show(write)
    else:
        write_file(path, file_content(write, path.suffix.lower()), source.inputs)
