"""Imports run one way."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

SOURCE = Path(__file__).parent.parent / "src"
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}


def imported_by(module):
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module in MODULES:
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


IMPORTS = {module: set(imported_by(module)) for module in MODULES}


def test_there_is_no_cycle():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(MODULES)


def test_the_marker_knows_nothing_of_guessing():
    guessing = {module for module in MODULES if ".guessing" in module}
    users = {module for module in MODULES.keys() - guessing if IMPORTS[module] & guessing}
    assert users
    assert not any(".marking." in module for module in users)
