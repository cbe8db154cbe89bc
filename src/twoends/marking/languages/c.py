"""C and C++."""

import re
from pathlib import Path

from twoends.i18n import Message
from twoends.marking.languages.language import Language, installed, text_of
from twoends.marking.outcome import BuildError, Entry, Program
from twoends.marking.question import Question
from twoends.marking.running.commands import build, command

_MAIN = re.compile(r"^(?![ \t]*(//|\*)).*\bmain\s*\(", re.MULTILINE)
# From version 14, GCC refuses old-style C unless it is permissive; Clang wants each check named.
_OLD_STYLE = ("implicit-function-declaration", "implicit-int", "int-conversion", "return-type")
_C_FLAGS = ["-std=gnu17", "-fgnu89-inline", "-fpermissive", *(f"-Wno-{w}" for w in _OLD_STYLE)]
# Unoptimised and wrapping, an overflow or a missing return behaves as it did for its author.
_FLAGS = ["-w", "-O0", "-fwrapv"]


class C(Language):
    suffixes = (".c", ".cpp", ".cc", ".cxx", ".c++")

    def entries(self, file: str) -> list[Entry]:
        source = self.supervisor.files / file
        is_library = not _has_main(source) and any(map(_has_main, self.beside(source)))
        return [] if is_library else [Entry(file)]

    def program(self, entry: Entry, question: Question) -> Program:
        """With the files beside it that have no `main`, then alone, as they may be mere drafts."""
        source, executable = self.supervisor.files / entry.file, self.supervisor.new_executable()
        if source.suffix == ".c":
            compiler = [installed(source, "gcc", "clang", "cc"), *_C_FLAGS, "-xc"]
        else:
            compiler = [installed(source, "g++", "clang++", "c++"), "-std=gnu++2a", "-xc++"]
        libraries = [
            f"./{other.name}"
            for other in self.beside(source)
            if not _has_main(other) and f'"{other.name}"' not in text_of(source)
        ]
        faults = []
        for linked in (libraries, []) if libraries else ([],):
            words = [*compiler, *_FLAGS, "-o", executable, str(source), *linked, "-lm"]
            if not (fault := build(self.supervisor, entry.file, words)):
                return command(self.supervisor, entry.file, [executable])
            faults.append(fault)
        # A function alone, as on LeetCode, gets only the linker's obscure complaint.
        advice = Message(
            "It needs a main function that reads n and the cards, and prints the answer."
        )
        raise BuildError(entry.file, faults[0], None if _has_main(source) else advice)


def _has_main(source: Path) -> bool:
    return bool(_MAIN.search(text_of(source)))
