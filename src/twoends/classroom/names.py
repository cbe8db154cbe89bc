"""Finding whom or what a teacher means by a name that they typed."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from twoends.classroom.spreadsheets import printable_name

Meaning = TypeVar("Meaning", bound=Hashable)

# Unicode does not take these for a letter with an accent.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def spelling_of(name: str) -> str:
    """Without its case, its spare spaces, or the apostrophe that guards it in a spreadsheet."""
    letters = unicodedata.normalize("NFKC", printable_name(name.strip()))
    return " ".join(letters.casefold().split()).lstrip("'")


def as_excel_saves(text: str) -> str:
    """In its old code page, with ? for a letter that is not there."""
    return unicodedata.normalize("NFC", text).encode("cp1252", "replace").decode("cp1252")


def bare_letters(name: str) -> str:
    """Without its accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN_LETTERS))
    return "".join(filter(str.isalnum, letters))


def _spelling_in_excel(name: str) -> str:
    return spelling_of(as_excel_saves(name))


# From the strictest to the loosest: what is made of a known name, and of the one that was typed.
_COMPARISONS: tuple[tuple[Callable[[str], str], Callable[[str], str]], ...] = (
    (spelling_of, spelling_of),
    (_spelling_in_excel, spelling_of),
    (bare_letters, bare_letters),
)


class NameIndex(Generic[Meaning]):
    def __init__(self, meanings: Iterable[tuple[str, Meaning]]) -> None:
        self._indexes = [defaultdict[str, set[Meaning]](set) for _comparison in _COMPARISONS]
        for name, meaning in meanings:
            for index, (reduced, _typed) in zip(self._indexes, _COMPARISONS, strict=True):
                # A name with no letter must not match an empty cell.
                if reduced(name) or not name:
                    index[reduced(name)].add(meaning)

    def fitting(self, typed: str, looseness: int) -> set[Meaning]:
        reduced = _COMPARISONS[looseness][1](typed)
        return (
            self._indexes[looseness].get(reduced, set()) if reduced or not typed.strip() else set()
        )


def meant_by(typed: str, *sources: NameIndex[Meaning]) -> set[Meaning]:
    """All that the name fits at the strictest comparison, in the first source where it fits any."""
    for looseness in range(len(_COMPARISONS)):
        for source in sources:
            if found := source.fitting(typed, looseness):
                return found
    return set()
