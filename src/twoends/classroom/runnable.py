"""Finding, before anything is run, the students whose work this machine cannot run at all."""

from collections import defaultdict
from collections.abc import Sequence

from twoends.classroom.student import Student, file_names
from twoends.errors import TwoEndsError, excerpt
from twoends.i18n import _
from twoends.programs.conditions import Conditions
from twoends.programs.sandbox.webassembly import WebAssembly
from twoends.programs.submission import is_python, missing_tools, programs_among


def require_runnable(students: Sequence[Student], conditions: Conditions, *, every: bool) -> None:
    """Refuse the class unless `every` student who has a program can be marked, or else any one.

    It is enough that one of a student's programs can be run: a web page's script beside a Python
    program is no reason to demand Node. If marking does come to such a file, that is told then.
    """
    isolation, has_runnable = conditions.isolation, False
    not_isolated: list[str] = []
    lacking: dict[str, list[str]] = defaultdict(list)
    for student in students:
        if not (programs := programs_among(file_names(student), any(conditions.templates))):
            continue
        if isinstance(isolation, WebAssembly) and not any(map(is_python, programs)):
            not_isolated.append(student.name)
        elif all(needs := list(map(missing_tools, programs))):
            for tool in dict.fromkeys(tools[0] for tools in needs):
                lacking[tool].append(student.name)
        else:
            has_runnable = True
    if has_runnable and not every:
        return
    if isinstance(isolation, WebAssembly) and not_isolated:
        raise isolation.cannot_run(_("the work of {names}").format(names=_listed(not_isolated)))
    if lacking:
        raise TwoEndsError(
            "a compiler is missing: install it, or set its students' work aside ({needs})",
            needs="; ".join(f"{tool}: {_listed(names)}" for tool, names in lacking.items()),
        )


def _listed(names: Sequence[str]) -> str:
    return excerpt(", ".join(names), 2000)
