"""Syntax trees of Python, in a form that another version of Python can read."""

import ast
import io
import pickle
from typing import Any


class _TreePickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """A node's fields go by name, since another version of Python may have other fields."""
        return (type(value), (), vars(value)) if isinstance(value, ast.AST) else NotImplemented


def pickled_trees(trees: list[ast.Module]) -> bytes:
    data = io.BytesIO()
    _TreePickler(data).dump(trees)
    return data.getvalue()
