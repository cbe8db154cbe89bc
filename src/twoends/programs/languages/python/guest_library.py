"""The standard library of the Python in WebAssembly.

Its files exist only while the component is built, and the component keeps whatever is in memory at
the end. So every module is compiled then, and is imported from memory later.
"""

import marshal
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

_FOLDER = "/python"
# They are large, and need a screen or the network.
_LEFT_OUT = ("ensurepip", "idlelib", "pydoc_data", "test", "tkinter", "turtledemo")


class _Library:
    """It finds and loads the modules of one entry of `sys.path`."""

    def __init__(self) -> None:
        self._modules: dict[str, tuple[Path, bytes]] = {}
        for path in Path(_FOLDER).rglob("*.py"):
            parts = path.relative_to(_FOLDER).with_suffix("").parts
            if parts[0] not in _LEFT_OUT:
                code = compile(path.read_bytes(), str(path), "exec", dont_inherit=True)
                name = ".".join(parts).removesuffix(".__init__")
                self._modules[name] = path, marshal.dumps(code)

    def find_spec(self, name: str, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        path, _code = self._modules[name]
        loader: Any = self
        spec = ModuleSpec(name, loader, origin=str(path))
        spec.has_location = True
        spec.submodule_search_locations = [_FOLDER] if path.stem == "__init__" else None
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        _path, code = self._modules[module.__name__]
        exec(marshal.loads(code), vars(module))


def keep_in_memory() -> None:
    library = _Library()
    # The packages that are imported already seek their modules in their own folders.
    folders = [each for module in sys.modules.values() for each in getattr(module, "__path__", ())]
    for folder in (_FOLDER, *folders):
        if folder.startswith(_FOLDER):
            sys.path_importer_cache[folder] = library
    sys.dont_write_bytecode = True
