"""OCaml."""

import re
from pathlib import Path

from twoends.marking.languages.language import Language, installed, text_of
from twoends.marking.outcome import BuildError, Entry, Program
from twoends.marking.question import Question
from twoends.marking.running.commands import build, command


class OCaml(Language):
    suffixes = (".ml",)

    def entries(self, file: str) -> list[Entry]:
        source = self.supervisor.files / file
        users = {other for other in self.beside(source) if source in self._modules_used(other)}
        return [] if users - set(self._in_build_order(source, set())) else [Entry(file)]

    def program(self, entry: Entry, question: Question) -> Program:
        source, executable = self.supervisor.files / entry.file, self.supervisor.new_executable()
        compiler = installed(source, "ocamlopt", "ocamlc")
        archive = "cmxa" if Path(compiler).stem.lower() == "ocamlopt" else "cma"
        words = [compiler, "-w", "-a", "-o", executable]
        for library in ("str", "unix"):
            if f"{library.title()}." in text_of(source):
                words += ["-I", f"+{library}", f"{library}.{archive}"]
        for module in self._in_build_order(source, set()):
            if module.with_suffix(".mli").exists():
                words += ["-intf", module.with_suffix(".mli").name]
            words += ["-impl", module.name]
        if fault := build(self.supervisor, entry.file, words):
            raise BuildError(entry.file, fault)
        return command(self.supervisor, entry.file, [executable])

    def _in_build_order(self, source: Path, seen: set[Path]) -> list[Path]:
        if source in seen:
            return []
        seen.add(source)
        used = self._modules_used(source)
        return [*(path for each in used for path in self._in_build_order(each, seen)), source]

    def _modules_used(self, source: Path) -> list[Path]:
        uses = re.findall(r"\b(?:open|include)\s+([A-Z]\w*)|\b([A-Z]\w*)\.[\w(]", text_of(source))
        names = {(opened or qualified).lower() for opened, qualified in uses}
        return [other for other in self.beside(source) if other.stem.lower() in names]
