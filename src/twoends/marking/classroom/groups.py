"""Noticing that what stands for a student is a whole group, whose best work would mark them all."""

import re
from collections import Counter
from pathlib import PurePosixPath

from twoends.decoding import decoded
from twoends.errors import TwoEndsError, path_text
from twoends.marking.classroom.student import Student, submission_of
from twoends.marking.submission import is_source

_GROUP = re.compile(r"(?i)(g|grp?|groupe?|td|tp|classe?|section)(\W|_|\d)[\W_]*\w{0,2}|classe?")
_IMPORTED = re.compile(r"\b(?:import|from|include|open)[ \t\"<]+(\w+)")


def refuse_groups(students: list[Student]) -> None:
    """A class's students give their files much the same names; its groups' members do not."""
    works = {student.name: _separate_works(student) for student in students if student.members}
    is_lone_zip = [each.is_zip for student in students for each in student.members] == [True]
    uses = Counter(work for each in works.values() for work in each)
    groups = [
        name
        for name, each in works.items()
        if len(each) > 1
        and 2 * sum(uses[work] == 1 for work in each) > len(each)
        and (len(each) > 2 or all(each.values()) or is_lone_zip or _GROUP.fullmatch(name))
    ]
    if 2 * len(groups) > sum(map(bool, works.values())):
        raise TwoEndsError(
            "the students seem to be inside {groups}, as in {example}: mark each of these by "
            "itself; if each is one student's work, move its files into one subfolder",
            groups=path_text(", ".join(groups)),
            example=path_text(f"{groups[0]}/{min(works[groups[0]])}"),
        )


def _separate_works(student: Student) -> dict[str, bool]:
    """The name of each program or folder that no other imports, and whether it is a folder."""
    files = submission_of(student, has_templates=False).files
    sources = {PurePosixPath(name): data for name, data in files.items() if is_source(name)}
    imported = {name for data in sources.values() for name in _IMPORTED.findall(decoded(data).text)}
    paths = [path.with_suffix("").parts for path in sources]
    # A zip adds a folder of its own name, and often holds another.
    is_zip = [member.parts for member in student.members] == [(f"{student.name}.zip",)]
    while is_zip and len({parts[0] for parts in paths}) == 1 and min(map(len, paths)) > 1:
        paths = [parts[1:] for parts in paths]
    own_name = re.compile("|".join(map(re.escape, student.name.split())), re.IGNORECASE)
    return {own_name.sub("", top): bool(rest) for top, *rest in paths if top not in imported}
