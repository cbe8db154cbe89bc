"""A Python file, parsed."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import cached_property

from twoends.programs.languages.python.cells import as_run
from twoends.programs.languages.python.salvage import salvaged
from twoends.programs.languages.python.statements import Statement, statements_of


@dataclass(frozen=True)
class Module:
    """`broken` has the error of each name whose definition was set aside."""

    tree: ast.Module
    statements: list[Statement]
    broken: dict[str, SyntaxError]

    @cached_property
    def imports(self) -> set[str]:
        nodes = (each for each in self._nodes if isinstance(each, ast.Import | ast.ImportFrom))
        return {name for node in nodes for name in re.findall(r"\w+", ast.unparse(node))}

    @property
    def quoted_texts(self) -> str:
        """The strings that the code uses, each between quotes. Docstrings are left out."""
        idle = {node.value for node in self._nodes if isinstance(node, ast.Expr)}
        used = (node for node in self._nodes if isinstance(node, ast.Constant) and node not in idle)
        return " ".join(repr(node.value) for node in used if isinstance(node.value, str))

    @property
    def reads_input(self) -> bool:
        for node in self._nodes:
            match node:
                case ast.Name(name) | ast.Attribute(attr=name) | ast.alias(name):
                    if name in ("input", "stdin", "fileinput"):
                        return True
                case ast.Call(
                    ast.Name("open") | ast.Attribute(attr="read" | "open" | "fdopen"),
                    [ast.Constant(0 | "/dev/stdin"), *_],
                ):
                    return True
        return False

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.tree))


def parsed_module(text: str, path: str, *, sets_errors_aside: bool) -> Module:
    """Parse a script or a notebook. This raises whatever `compile` would."""
    draft_lines, broken = set[int](), dict[str, SyntaxError]()
    is_notebook = path.lower().endswith(".ipynb")
    with warnings.catch_warnings(action="ignore"):
        if is_notebook:
            text, draft_lines, broken = as_run(text, path)
        elif sets_errors_aside:
            text, broken = salvaged(text, path)
        tree = ast.parse(text, path)
        # Drafts come first, so that any other definition replaces theirs.
        tree.body.sort(key=lambda node: node.lineno not in draft_lines)
        compile(tree, path, "exec", dont_inherit=True)  # It finds errors that parsing does not.
        statements = statements_of(tree, path)
    if is_notebook:
        defined = {name for each in statements for name in each.binds}
        broken = {name: error for name, error in broken.items() if name not in defined}
    return Module(tree, statements, broken)
