"""What -o may name, and writing it."""

import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

import click

from twoends.cli.framework import Function, option
from twoends.cli.output import notify
from twoends.errors import TwoEndsError, path_text
from twoends.i18n import _
from twoends.writing.files import Inputs, as_bytes, replace_files, require_writable

STANDARD_OUTPUT = Path("-")


def output_option(
    metavar: str, help: str, *, can_print: bool = False, required: bool = False
) -> Callable[[Function], Function]:
    """-o FILE or -o FOLDER. The name is looked at as typed, since a Path drops `./` and `/`."""

    def to_path(context: click.Context, parameter: click.Parameter, name: str | None) -> object:
        if name is None or context.resilient_parsing:
            return None
        if name == "-":
            if can_print:
                return STANDARD_OUTPUT
            raise TwoEndsError("this command writes several files: -o needs a name, not -")
        if metavar == "FILE" and os.path.basename(name) in ("", ".", ".."):
            raise TwoEndsError(
                "-o needs a file's name, and {path} is a folder's", path=path_text(name)
            )
        return Path(name).absolute() if Path(name) == STANDARD_OUTPUT else Path(name)

    return option("-o", "--output", metavar=metavar, help=help, required=required, callback=to_path)


def write_file(path: Path, content: str | bytes, inputs: Inputs = ()) -> None:
    if path == STANDARD_OUTPUT:
        sys.stdout.buffer.writelines(as_bytes(content))
    else:
        require_writable(path, inputs)
        replace_files({path: content})


def tell_of(backups: Mapping[Path, Path]) -> None:
    for path, backup in backups.items():
        notify(
            _("The earlier {path} is kept as {backup}.").format(
                path=path_text(path), backup=path_text(backup)
            )
        )
