"""Where `explain` and `sheet` send a document: the terminal, a .md file or an .html file."""

import sys
from collections.abc import Sequence
from pathlib import Path

from twoends.cli.files import STANDARD_OUTPUT
from twoends.cli.output import prose_width
from twoends.errors import TwoEndsError, path_text
from twoends.lesson.documents import html_page
from twoends.lesson.tables import TableWriter

SUFFIXES = (".md", ".html")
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


def tables_for(path: Path | None) -> TableWriter:
    on_terminal = path is None and sys.stdout.isatty()
    return TableWriter(prose_width() - _CODE_PADDING if on_terminal else None)


def file_content(path: Path, markdown: str, kind: str) -> str:
    return html_page(markdown, kind) if path.suffix.lower() == ".html" else markdown


def show(markdown: str) -> None:
    """Styled on a terminal; as it is in a pipe."""
    if not sys.stdout.isatty():
        print(markdown, end="")
        return
    from rich.console import Console
    from rich.markdown import Markdown

    Console(width=prose_width()).print(Markdown(markdown, code_theme="ansi_light"))
