"""`twoends explain`."""

from twoends.cli.destinations import file_content, output_path, show, tables_for
from twoends.cli.files import write_files
from twoends.cli.framework import command, option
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
@option("-o", "--output", metavar="FILE", help=N_("Write a .md file, or an .html file to print."))
def explain(source: RowSource, output: str | None) -> None:
    path = output_path(output)
    text = correction(source.one_row(default=EXAMPLE_ROW, most=MOST_CARDS), tables_for(path))
    if path is None:
        show(text)
    else:
        write_files({path: file_content(path, text, "correction")})
