"""One student's files. A damaged or oversized archive costs only the student who handed it in."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from twoends.classroom.archives import MOST_UNPACKED_BYTES, Member, inner_members
from twoends.decoding import decoded
from twoends.errors import TwoEndsError, excerpt, message_of, path_text
from twoends.i18n import Message, _
from twoends.programs.conditions import Conditions
from twoends.programs.sandbox.webassembly import WebAssembly
from twoends.programs.submission import (
    MOST_FILES,
    Submission,
    from_files,
    is_python,
    is_source,
    missing_tools,
    most_bytes,
    programs_among,
)

ONLINE_TEXT = "onlinetext.html"
_PYTHON = re.compile(r"(?m)^(def|class) \w|\binput\(|\bstdin\b")
_MOST_ZIP_DEPTH = 3
_MOST_FOLDER_DEPTH = 12
# zipfile does not promise that one archive can be read from several threads.
_READING = threading.Lock()


class Student(NamedTuple):
    """`number` and `moodle_name` are Moodle's; its default group has the number "".

    `is_certain` if a platform's file names say that this is one student's work, or one group's.
    """

    name: str
    members: list[Member]
    number: str | None = None
    moodle_name: str = ""
    is_certain: bool = False


def submission_of(student: Student, has_templates: bool) -> Submission:
    problems: list[Message] = []
    files, room = [], MOST_UNPACKED_BYTES // 10
    with _READING:
        members = with_zips_opened(student.members, problems)
        # If there are too many, source files near the top are the ones to keep.
        members.sort(key=lambda each: (not is_source(each.parts[-1]), len(each.parts), each.parts))
        for member in members[:MOST_FILES]:
            assert member.read
            if member.size > min(most_bytes(member.parts[-1]), room):
                problems.append(Message("{name} is too large.", name=path_text(member.parts[-1])))
                continue
            room -= member.size
            try:
                files.append((member.parts[-_MOST_FOLDER_DEPTH:], member.read()))
            except Exception as error:
                problems.append(_problem(member, error))
    submission = from_files(map(_with_online_text_read, files), has_templates)
    return submission._replace(problem=next(iter(problems), submission.problem))


def file_names(student: Student) -> list[str]:
    with _READING:
        return ["/".join(member.parts) for member in with_zips_opened(student.members, [])]


def require_runnable(students: Sequence[Student], conditions: Conditions) -> None:
    """Refuse the class if a student has programs, and this machine can run none of them.

    A web page's script beside a Python program is no reason to demand Node. If marking does come
    to such a file, the run stops then.
    """
    programs = {
        each.name: programs_among(file_names(each), any(conditions.templates)) for each in students
    }
    if isinstance(conditions.isolation, WebAssembly):
        others = [name for name, own in programs.items() if own and not any(map(is_python, own))]
        if others:
            names = excerpt(", ".join(others), 2000)
            raise conditions.isolation.cannot_run(_("the work of {names}").format(names=names))
    lacking: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
    for name, own in programs.items():
        needs = list(map(missing_tools, own))
        for tools in needs if all(needs) else ():
            lacking[tools][name] = None
    if lacking:
        raise TwoEndsError(
            "a compiler is missing: install it, or set its students' work aside ({needs})",
            needs="; ".join(
                f"{tools[0]}: {excerpt(', '.join(names), 2000)}" for tools, names in lacking.items()
            ),
        )


def with_zips_opened(
    members: list[Member], problems: list[Message], unless: Callable[[Member], bool] | None = None
) -> list[Member]:
    room = MOST_UNPACKED_BYTES
    for _depth in range(_MOST_ZIP_DEPTH):
        opened = []
        for member in members:
            if not member.is_zip or (unless and unless(member)):
                opened.append(member)
                continue
            try:
                inner = [each for each in inner_members(member, room) if each.read]
                room -= sum(each.size for each in inner)
                opened += inner
            except Exception as error:
                problems.append(_problem(member, error))
        members = opened
    return members


def _with_online_text_read(file: tuple[tuple[str, ...], bytes]) -> tuple[tuple[str, ...], bytes]:
    """Code pasted into Moodle's editor arrives as a page. A mere message stays one."""
    if file[0] != (ONLINE_TEXT,):
        return file
    from bs4 import BeautifulSoup

    page = BeautifulSoup(decoded(file[1]).text, "html.parser")
    for tag in page.find_all(("br", "div", "li", "p", "pre")):
        tag.insert_after("\n")
    text = page.get_text().replace("\N{NO-BREAK SPACE}", " ")
    return (("onlinetext.py",), text.encode()) if _PYTHON.search(text) else file


def _problem(member: Member, error: Exception) -> Message:
    if isinstance(error, TwoEndsError):
        return Message("It was refused: {reason}.", reason=message_of(error))
    return Message("{name} is damaged or cannot be read.", name=path_text(member.parts[-1]))
