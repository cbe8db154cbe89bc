"""Which top-level statements of a Python file a function needs.

The rest is left out: an example could wait for input, take an hour, or fill a global memo.
"""

import __future__

import ast
import builtins
import dis
from collections.abc import Container, Iterable, Iterator, Set
from types import CodeType
from typing import NamedTuple

from twoends.programs.outline import reached

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_STORES, _USES = ("STORE_NAME", "STORE_GLOBAL"), ("LOAD_NAME", "LOAD_GLOBAL", "STORE_GLOBAL")
_SETTINGS = ("sys.setrecursionlimit(", "setrecursionlimit(", "sys.path.")


class Statement(NamedTuple):
    node: ast.stmt
    binds: frozenset[str]
    mentions: frozenset[str]
    # At any depth, as in a function that declares the name global.
    assigns: frozenset[str]
    calls: frozenset[str]
    returns_a_value: bool

    @property
    def is_definition(self) -> bool:
        is_lambda = isinstance(self.node, ast.Assign) and isinstance(self.node.value, ast.Lambda)
        return is_lambda or isinstance(self.node, _DEFINITIONS)


def statements_of(tree: ast.Module, path: str) -> list[Statement]:
    statements = []
    for node in top_level(tree.body):
        # An annotation is never evaluated, so a name that only it uses need not exist.
        flags = __future__.annotations.compiler_flag
        code = compile(ast.Module([node], []), path, "exec", flags, dont_inherit=True, optimize=0)
        binds, steps = _names(dis.get_instructions(code), _STORES), list(_steps(code))
        mentions, assigns = _names(steps, _USES), _names(steps, _STORES)
        parts = list(ast.walk(node))
        returns = any(isinstance(part, ast.Return) and part.value for part in parts)
        statements.append(Statement(node, binds, mentions, assigns, _called_in(parts), returns))
    return statements


def needed_by(name: str, statements: list[Statement]) -> list[Statement]:
    """The statements that define `name` and set up what it uses, in their order."""
    definitions = [statement for statement in statements if statement.is_definition]
    functions = {bound for statement in definitions for bound in statement.binds}
    modules = {
        bound
        for statement in statements
        if isinstance(statement.node, _IMPORTS)
        for bound in statement.binds
    }
    own = reached([name], definitions) & functions
    statements = list(_without_example_results(statements, name, definitions))
    assigned = {bound for each in statements for bound in each.assigns}
    variables = assigned - functions - modules

    def served(statement: Statement) -> frozenset[str]:
        """The names that need this statement."""
        node = statement.node
        is_star = isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
        if is_star or (isinstance(node, ast.Expr) and ast.unparse(node).startswith(_SETTINGS)):
            return frozenset([name])
        if statement.is_definition or isinstance(node, _IMPORTS):
            return statement.binds
        if isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            return statement.binds | {_root(target)}
        used = reached(statement.mentions - statement.binds, definitions)
        if used & own or "input" in used or _is_example(node, used, definitions):
            return frozenset()
        return statement.binds | (used & variables)

    serving = [each._replace(binds=served(each)) for each in statements]
    names = reached([name], serving)
    return [each for each in serving if each.binds & names]


def _is_example(node: ast.stmt, used: Set[str], definitions: list[Statement]) -> bool:
    """An assertion, or a call whose result is only shown or dropped, sets nothing up."""
    match node:
        case ast.Expr(ast.Call(ast.Name(called))):
            gives_a_result = any(each.returns_a_value for each in definitions if each.binds & used)
            return called == "print" or gives_a_result
    return isinstance(node, ast.Assert)


def _without_example_results(
    statements: list[Statement], name: str, definitions: list[Statement]
) -> Iterator[Statement]:
    """Drop `best = best(row)`, and a `sum = 0` that would hide what a function calls."""
    callables = {*dir(builtins)}.union(*(each.binds for each in definitions))
    built_in = {*dir(builtins)} & set().union(*(each.calls for each in definitions))
    example_seen = False
    for statement in statements:
        if statement.is_definition or isinstance(statement.node, (*_IMPORTS, ast.Try)):
            yield statement
            continue
        called = statement.calls
        is_example = name in reached(called, definitions)
        example_seen |= is_example
        is_alias = isinstance(getattr(statement.node, "value", None), ast.Name | ast.Attribute)
        hidden = callables if example_seen else called if is_alias else called | built_in
        if not is_example and not statement.binds & hidden:
            yield statement


def _called_in(parts: Iterable[ast.AST]) -> frozenset[str]:
    calls = (part.func for part in parts if isinstance(part, ast.Call))
    return frozenset(called.id for called in calls if isinstance(called, ast.Name))


def top_level(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The main guard is opened, since a global that a function needs may be set there."""
    for node in body:
        if isinstance(node, ast.If) and "__name__" in ast.unparse(node.test):
            yield from node.body
        else:
            yield node


def _root(target: ast.expr) -> str:
    """The variable in `memo[0].size = …`."""
    while isinstance(target, ast.Attribute | ast.Subscript):
        target = target.value
    return target.id if isinstance(target, ast.Name) else ""


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _steps(constant)


def _names(steps: Iterable[dis.Instruction], operations: Container[str]) -> frozenset[str]:
    return frozenset(step.argval for step in steps if step.opname in operations)
