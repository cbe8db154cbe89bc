"""`twoends page`."""

import os
import tempfile
import webbrowser
from pathlib import Path

from twoends.cli.files import output_option, tell_of, write_file
from twoends.cli.framework import command
from twoends.cli.output import notify
from twoends.cli.rows import RowSource, row_options
from twoends.game import EXAMPLE_ROW
from twoends.i18n import N_, _
from twoends.page.assembly import MOST_CARDS, page_html
from twoends.writing.results import Results


@command(
    N_(
        "Make a web page to play the game and watch the table fill.\n\n"
        "The page is one file that needs no network. It opens on the given row, of up to 40 "
        "cards, or else on the exercise's."
    ),
    examples=["twoends page", "twoends page 1 1 3 2 -o game.html"],
)
@row_options
@output_option(
    "FILE", N_("Write the page to this file instead of opening it in the browser."), can_print=True
)
def page(source: RowSource, output: Path | None) -> None:
    html = page_html(source.one_row(default=EXAMPLE_ROW, most=MOST_CARDS))
    if output:
        write_file(output, html, source.inputs)
        return
    # The file is left behind: the browser reads it after this process has ended.
    path = _folder_for_browser() / "game.html"
    with Results(path.parent, source.inputs) as results:
        results.add(path, html)
        tell_of(results.commit())
    if webbrowser.open(path.as_uri()):
        notify(_("Opening {path} in the browser. Use -o FILE to keep the page.").format(path=path))
    else:
        notify(_("No browser was found. Open {path} in one.").format(path=path))


def _folder_for_browser() -> Path:
    """A snap, such as Ubuntu's Firefox, reads neither /tmp nor the home's hidden folders."""
    home = os.path.expanduser("~")
    if os.path.isabs(home) and os.access(home, os.W_OK):
        return Path(home, "twoends-page")
    return Path(tempfile.mkdtemp(prefix="twoends-"))
