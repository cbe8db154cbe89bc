"""Where `explain` and `sheet` send a document: the terminal or a file."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from twoends.cli.files import STANDARD_OUTPUT
from twoends.cli.output import prose_width
from twoends.errors import TwoEndsError, path_text
from twoends.lesson.documents import Paper
from twoends.lesson.tables import TableWriter

SUFFIXES = (".pdf", ".html", ".md")
_CODE_PADDING = 2


def document_path(path: Path | None, suffixes: Sequence[str] = SUFFIXES) -> Path | None:
    """The file that -o names; None for standard output."""
    if path is None or path == STANDARD_OUTPUT:
        return None
    if path.suffix.lower() not in suffixes:
        raise TwoEndsError(
            "the name {name} must end in one of {suffixes}, which chooses the format",
            name=path_text(path),
            suffixes=" ".join(suffixes),
        )
    return path


def show(*papers: Callable[[TableWriter], Paper]) -> None:
    """Styled on a terminal; as Markdown in a pipe."""
    width = prose_width() - _CODE_PADDING if sys.stdout.isatty() else None
    markdown = "\n".join(write(TableWriter(width)).text for write in papers)
    if width is None:
        print(markdown, end="")
        return
    from rich.console import Console
    from rich.markdown import Markdown

    Console(width=prose_width()).print(Markdown(markdown, code_theme="ansi_light"))
