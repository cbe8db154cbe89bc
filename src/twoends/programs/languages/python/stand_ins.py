"""What a student's program gets in place of our own package, which holds every answer.

A stand-in can be imported, named and printed. Only its use is refused, so a student who tests
their work with twoends loses nothing.
"""

import dis
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType
from typing import Any, NoReturn

import twoends

_PACKAGE, _CHECKER = "twoends", "twoends_checker"
_HARMLESS = (f"{_PACKAGE}.check", f"{_CHECKER}.report")
# A student may well call a folder of their own twoends, but it will not hold this file.
_LANDMARK = "marking/verdict.py"
_USES = (
    *("bool", "contains", "eq", "float", "ge", "getitem", "gt", "index", "int", "iter", "le"),
    *("add", "len", "lt", "mro_entries", "mul", "neg", "radd", "rmul", "rsub", "sub"),
)


class UsesTwoEndsError(Exception):
    """Its text is the name that was used."""


class _StandIn(ModuleType):
    __hash__ = ModuleType.__hash__

    def __getattr__(self, name: str) -> "_StandIn":
        if name.startswith("__"):
            raise AttributeError(name)
        return _StandIn(f"{self.__name__}.{name}")

    def __call__(self, *arguments: object, **options: object) -> "_StandIn":
        if self.__name__ not in _HARMLESS:
            _refuse(self)
        return _StandIn(f"{self.__name__}()")

    def __repr__(self) -> str:
        return ""


def _refuse(stand_in: _StandIn, *operands: object) -> NoReturn:
    raise UsesTwoEndsError(stand_in.__name__)


for _use in _USES:
    setattr(_StandIn, f"__{_use}__", _refuse)


class _Finder:
    def find_spec(self, name: str, *context: Any) -> ModuleSpec | None:
        package, _dot, within = name.partition(".")
        if name == _PACKAGE and _has_own_namesake():
            return PathFinder.find_spec(name, [os.getcwd()])
        is_ours = isinstance(sys.modules.get(package), _StandIn) if within else _is_ours(package)
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if is_ours else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _StandIn(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__all__"] = twoends.__all__ if module.__name__ == _PACKAGE else []


def replace_our_package() -> None:
    """The modules that are running keep working, but can no longer be imported."""
    for name in list(sys.modules):
        if _is_ours(name.partition(".")[0]):
            del sys.modules[name]
    sys.meta_path.insert(0, _Finder())


@contextmanager
def standing_in_for_results(statement: CodeType, names: dict[str, Any]) -> Iterator[None]:
    """What a refused statement would have defined is refused in turn, once it is used."""
    try:
        yield
    except UsesTwoEndsError as refusal:
        for step in dis.get_instructions(statement):
            if step.opname == "STORE_NAME":
                names.setdefault(step.argval, _StandIn(str(refusal)))


def copies_of_our_package(files: Iterable[str]) -> tuple[str, ...]:
    """The folders, each with its last slash, that hold our code among a submission's files."""
    copies = set()
    for file in files:
        above, checker, _below = file.partition(f"{_CHECKER}/")
        if checker:
            copies.add(above + checker)
        elif file.endswith(f"{_PACKAGE}/{_LANDMARK}"):
            copies.add(file.removesuffix(_LANDMARK))
    return tuple(copies)


def _is_ours(package: str) -> bool:
    return package in (_PACKAGE, _CHECKER)


def _has_own_namesake() -> bool:
    is_there = any(map(os.path.isfile, (f"{_PACKAGE}.py", f"{_PACKAGE}/__init__.py")))
    return is_there and not os.path.exists(f"{_PACKAGE}/{_LANDMARK}")
