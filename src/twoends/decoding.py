"""The one place where other people's bytes become text."""

import codecs
from typing import NamedTuple

NOT_ASCII = bytes(range(128, 256))
_EMPTY_FILES = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Decoded(NamedTuple):
    text: str
    encoding: str


def decoded(data: bytes, legacy: str = "windows-1252") -> Decoded:
    """UTF-8, or UTF-16 or UTF-32 after a byte order mark, which is dropped; or else `legacy`."""
    # Beautiful Soup takes longer to import than a small solve takes to run.
    if data.isascii() or data in _EMPTY_FILES:
        return Decoded(data.decode("ascii", "ignore"), "ascii")
    from bs4 import UnicodeDammit

    # Latin-1 takes any byte, so no statistical guesser that happens to be installed is asked.
    result = UnicodeDammit(data, user_encodings=["utf-8", legacy, "latin-1"])
    return Decoded(result.unicode_markup or "", result.original_encoding or "")
