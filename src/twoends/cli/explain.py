"""`twoends explain`."""

from pathlib import Path

from twoends.cli.destinations import document_path, file_content, show, tables_for
from twoends.cli.files import output_option, write_file
from twoends.cli.framework import command
from twoends.cli.rows import RowSource, row_options
from twoends.game import EXAMPLE_ROW
from twoends.i18n import N_
from twoends.lesson.correction import MOST_CARDS, correction


@command(
    N_(
        "Answer the exercise's four questions, with proofs.\n\n"
        "The correction is worked on the cards given, 30 at most, or else on the exercise's row."
    ),
    examples=["twoends explain", "twoends explain 3 9 1 2 --lang fr -o correction.html"],
)
@row_options
@output_option("FILE", N_("Write a .md file, or an .html file to print."), can_print=True)
def explain(source: RowSource, output: Path | None) -> None:
    path = document_path(output)
    text = correction(source.one_row(default=EXAMPLE_ROW, most=MOST_CARDS), tables_for(path))
    if path is None:
        show(text)
    else:
        write_file(path, file_content(path, text, "correction"), [source.file])
