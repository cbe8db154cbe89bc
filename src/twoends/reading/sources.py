"""The one reader: arguments, files and pipes to games."""

import os
import re
import stat
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import BinaryIO

from twoends.errors import TwoEndsError, cannot_read, path_text
from twoends.i18n import Message
from twoends.reading.layouts import LAYOUTS, Game, guess_layout
from twoends.reading.numerals import is_number
from twoends.reading.preamble import Notices
from twoends.reading.scanner import Scanner
from twoends.reading.stream import NPY_MAGIC, text_pieces
from twoends.reading.tokens import Tokens
from twoends.solver.gate import Chunk

__all__ = ["Game", "Reader"]

BLOCK_BYTES = 1 << 20


class Reader:
    """Each method yields games, which must be read in order and each to its end."""

    def __init__(
        self,
        layout: str | None,
        column: str | None,
        notify: Callable[[Message], None],
        show_progress: Callable[[int, int | None], None],
    ) -> None:
        self._layout, self._column = layout, column
        self._notices = Notices(notify)
        self._show_progress = show_progress

    def from_arguments(self, arguments: Sequence[str]) -> Iterator[Game]:
        if len(arguments) == 1 and _is_file(arguments[0]):
            raise TwoEndsError(
                "{path} is a file: to read it, put -f before it", path=path_text(arguments[0])
            )
        cells = [_as_cell(text) for text in arguments] if len(arguments) > 1 else arguments
        text = re.sub("\r\n?", "\n", " ".join(cells))
        if "\n" in text:
            return self._games(Tokens(Scanner(iter([text]), self._notices)))
        starts = [0, *accumulate(len(cell) + 1 for cell in cells)]

        def place(line: int, column: int) -> Message:
            number = min(bisect_right(starts, column - 1), len(cells))
            column -= starts[number - 1]
            if column == 1 and len(cells) > 1:
                return Message("argument {number}", number=number)
            return Message("argument {number}, column {column}", number=number, column=column)

        return self._games(Tokens(Scanner(iter([text]), None, place)))

    def from_file(self, path: str) -> Iterator[Game]:
        try:
            with open(path, "rb") as stream:
                if _size(stream) and stream.peek(len(NPY_MAGIC)).startswith(NPY_MAGIC):
                    yield self._array(path)
                else:
                    yield from self.from_stream(stream)
        except OSError as error:
            raise cannot_read(path, error) from None

    def from_stream(self, stream: BinaryIO) -> Iterator[Game]:
        size = _size(stream)
        pieces = text_pieces(self._blocks(stream, size))
        if self._column is None:
            return self._games(Tokens(Scanner(pieces, self._notices), size))
        from twoends.reading.columns import read_column

        return iter([read_column(pieces, self._column, self._notices)])

    def _games(self, tokens: Tokens) -> Iterator[Game]:
        return LAYOUTS[self._layout](tokens) if self._layout else guess_layout(tokens)

    def _blocks(self, stream: BinaryIO, size: int | None) -> Iterator[bytes]:
        done = 0
        # On a terminal, a second read after the end of input would wait for another.
        while len(block := stream.read(BLOCK_BYTES)) == BLOCK_BYTES:
            yield block
            done += len(block)
            self._show_progress(done, size)
        yield block

    def _array(self, path: str) -> Iterator[Chunk]:
        from twoends.reading.npy import read_npy

        if self._column is not None or self._layout not in (None, "row"):
            raise TwoEndsError("a .npy file is one row: --layout and --column do not apply")
        return read_npy(path)


def _is_file(text: str) -> bool:
    return os.path.isfile(text) and not is_number(text)


def _as_cell(argument: str) -> str:
    """Among several arguments, each one's bounds are clear: give back the quotes that show it."""
    is_cell = not argument.strip() or (" " in argument.strip() and is_number(argument.strip()))
    return f'"{argument}"' if is_cell else argument


def _size(stream: BinaryIO) -> int | None:
    """The length of a regular file; None for a pipe or a device."""
    try:
        status = os.fstat(stream.fileno())
    except OSError:
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None
