"""A script whose row is written in its source."""

import ast
import copy
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from twoends.programs.languages.python.statements import Statement, top_level

_MOST_LITERALS = 3


def literal_rows(statements: list[Statement]) -> tuple[str, ...]:
    """The top-level variables that are given a list of integers."""
    values = _literals(each.node for each in statements)
    names = dict.fromkeys(name for name, _node, value in values if _is_row(value))
    return tuple(names)[:_MOST_LITERALS]


def made_from(rows: Iterable[str], statements: list[Statement]) -> frozenset[str]:
    """These variables, and those that are computed from them."""
    names = frozenset(rows)
    for each in statements:
        if not each.is_definition and each.mentions & names:
            names |= each.binds
    return names


def with_row_replaced(tree: ast.Module, variable: str) -> ast.Module:
    """The host supplies `__row__`. A length that is written out follows the row too."""
    tree = copy.deepcopy(tree)
    values = list(_literals(top_level(tree.body)))
    lengths = [len(value) for name, _node, value in values if name == variable and _is_row(value)]
    for name, node, value in values:
        if name == variable or (type(value) is int and value in lengths):
            code = "[*__row__]" if name == variable else "__row__.__len__()"
            node.value = ast.parse("\n" * (node.lineno - 1) + code, mode="eval").body
    return tree


def _literals(nodes: Iterable[ast.stmt]) -> Iterator[tuple[str, ast.Assign, Any]]:
    for node in nodes:
        if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
            with suppress(TypeError, ValueError):
                yield target.id, node, ast.literal_eval(node.value)


def _is_row(value: Any) -> bool:
    is_long = isinstance(value, list | tuple) and len(value) > 2
    return is_long and all(type(card) is int for card in value)
