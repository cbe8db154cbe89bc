"""Python: functions, methods, and scripts that read their input."""

import ast
import marshal
import re
import traceback
import warnings
from contextlib import suppress
from functools import cache, partial
from pathlib import PurePosixPath
from types import CodeType
from typing import NamedTuple

from twoends.marking.languages.language import Language, suffix_of, text_of
from twoends.marking.languages.python.functions import Function, functions_of, identifiers, reached
from twoends.marking.languages.python.interpreter import Interpreter
from twoends.marking.languages.python.salvage import salvaged
from twoends.marking.languages.python.statements import Statement, needed_by, statements_of
from twoends.marking.outcome import BuildError, Cause, Entry, Fault, Program
from twoends.marking.question import Question
from twoends.marking.running.supervisor import Supervisor
from twoends.marking.settings import Settings

_READS_INPUT = re.compile(r"\b(input|stdin|fileinput)\b|\b(open|read)\(\s*0\b")


class _Source(NamedTuple):
    text: str
    whole: CodeType
    statements: list[Statement]
    functions: list[Function]
    imports: frozenset[str]
    broken: dict[str, SyntaxError]


class Python(Language):
    suffixes = (".py", ".ipynb")

    def __init__(self, supervisor: Supervisor, settings: Settings) -> None:
        super().__init__(supervisor, settings)
        self._interpreter = Interpreter(supervisor)
        self._source = cache(self._parsed)

    def entries(self, file: str) -> list[Entry]:
        source = self._source(file)
        visible = [source, *self._imported(file)]
        functions = [function for each in visible for function in each.functions]
        entries = [
            entry._replace(uses=reached(mentions, functions) - {entry.key})
            for entry, mentions in source.functions
            if entry.function.partition(".")[0] not in source.broken
        ]
        entries += [Entry(file, name, parameters=1) for name in source.broken]
        if any(_READS_INPUT.search(each.text) for each in visible):
            actions = (each.node for each in source.statements if not each.is_definition)
            mentions = frozenset[str]().union(*map(identifiers, actions))
            entries.append(Entry(file, uses=reached(mentions, functions)))
        return entries

    def entry(self, file: str, function: str) -> Entry | None:
        """A function may also be imported, inherited, or made by any statement."""
        source, name = self._source(file), function.partition(".")[0]
        is_bound = name in source.broken or any(name in each.binds for each in source.statements)
        found = super().entry(file, function)
        return found or (Entry(file, function, prints=False) if is_bound else None)

    def program(self, entry: Entry, question: Question) -> Program:
        source, name = self._source(entry.file), entry.function.partition(".")[0]
        needed = needed_by(name, source.statements) if name else []
        used = {name}.union(*(each.mentions for each in needed)) if name else source.broken
        for used_name in sorted(source.broken.keys() & used):
            raise self._build_error(entry.file, source.broken[used_name])
        code = marshal.dumps([each.code for each in needed] if name else [source.whole])
        return partial(self._interpreter.run, entry, question, code, "numpy" in source.imports)

    def _imported(self, file: str) -> list[_Source]:
        sources, imports = [], self._source(file).imports
        for other in self.supervisor.contents.keys() - {file}:
            if suffix_of(other) == ".py" and PurePosixPath(other).stem in imports:
                with suppress(BuildError):  # Importing it will fail, and say why.
                    sources.append(self._source(other))
        return sources

    def _parsed(self, file: str) -> _Source:
        path = self.supervisor.files / file
        text, broken = text_of(path), dict[str, SyntaxError]()
        try:
            with warnings.catch_warnings(action="ignore"):
                # A notebook's cells, and a lab's functions, stand or fall each by itself.
                if suffix_of(file) == ".ipynb" or self.settings.question:
                    text, broken = salvaged(text, str(path))
                tree = ast.parse(text, str(path))
                whole = compile(tree, str(path), "exec", dont_inherit=True, optimize=0)
                statements = statements_of(tree, str(path))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise self._build_error(file, error) from None
        imports = frozenset(
            name
            for node in ast.walk(tree)
            if isinstance(node, ast.Import | ast.ImportFrom)
            for name in re.findall(r"\w+", ast.unparse(node))
        )
        return _Source(text, whole, statements, functions_of(file, statements), imports, broken)

    def _build_error(self, file: str, error: Exception) -> BuildError:
        words = self.supervisor.without_paths("".join(traceback.format_exception_only(error)))
        return BuildError(file, Fault(Cause.ERROR, words.rstrip()))
