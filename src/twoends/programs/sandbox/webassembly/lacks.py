"""What a program missed in WebAssembly, and would have had in this machine's own Python."""

from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec

from twoends.errors import excerpt
from twoends.i18n import N_, _

_ABILITIES = {
    "<threads>": N_("threads"),
    "<processes>": N_("other processes"),
    "<stack>": N_("a deeper stack"),
    "<sizes>": N_("sizes of 64 bits"),
}
# Only these have fewer attributes there. A program must not make us import any other.
_SYSTEM_MODULES = ("os", "select", "signal", "socket", "sys", "time")


def real_lacks(reported: Iterable[str]) -> list[str]:
    """In words. A name that this Python lacks too is the program's own mistake, and is left out."""
    return [
        _(_ABILITIES[name]) if name in _ABILITIES else excerpt(name)
        for name in sorted(reported)
        if name in _ABILITIES or _exists_here(name)
    ]


def _exists_here(name: str) -> bool:
    module, dot, attribute = name.partition(".")
    if dot:
        return module in _SYSTEM_MODULES and hasattr(import_module(module), attribute)
    return module.isidentifier() and module != "__main__" and find_spec(module) is not None
