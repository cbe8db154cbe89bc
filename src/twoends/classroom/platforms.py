"""How each platform's download says whose a file is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple


class Scheme(NamedTuple):
    """Its pattern has the groups `name` and `file`, and may have the others that `_owner` reads.

    Ordinary names could fit a scheme that is not `is_unmistakable`. That one applies only if it
    fits the whole class, with another `upload` number for each file.
    """

    platform: str
    pattern: re.Pattern[str]
    is_unmistakable: bool = True


class Owner(NamedTuple):
    """`file` is empty for a folder, and for a receipt that the platform adds."""

    platform: str
    name: str
    number: str
    file: str
    is_online_text: bool
    is_late: bool


# A folder, with or without the last underscore; or a file, whose own name follows.
# The default group has no number.
MOODLE = Scheme(
    "Moodle",
    re.compile(
        r"(?s)(?P<name>.*?)(_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)_?(?P<file>.*)"
    ),
)
BLACKBOARD = Scheme(
    "Blackboard",
    re.compile(r"(?P<name>.+)_(attempt|[Tt]entative)_\d{4}(-\d\d){5}(_(?P<file>.+)|\.txt)"),
)
# Under anonymous marking, five letters or digits stand for the name and the number.
CANVAS = Scheme(
    "Canvas",
    re.compile(
        r"((?P<hidden_late>LATE_)?(?P<hidden>anon_[^\W_]{5})"
        r"|(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+))"
        r"_((?P<upload>\d{3,})_(?P<file>.+)|(?P<page>(text|link)\.html))"
    ),
    is_unmistakable=False,
)
_SCHEMES = (MOODLE, BLACKBOARD, CANVAS)


def owners_of(names: Sequence[str]) -> dict[str, Owner]:
    """For those of a class's top-level names that a platform gave."""
    owners: dict[str, Owner] = {}
    for scheme in _SCHEMES:
        matches = (scheme.pattern.fullmatch(name) for name in names if name not in owners)
        found = {match.string: match.groupdict("") for match in matches if match}
        uploads = {fields.get("upload") or name for name, fields in found.items()}
        if not scheme.is_unmistakable and not len(uploads) == len(found) == len(names):
            continue
        prefix = _assignment([f["name"] for f in found.values()]) if scheme is BLACKBOARD else ""
        for name, fields in found.items():
            owners[name] = _owner(scheme, fields, prefix)
    return owners


def _owner(scheme: Scheme, fields: dict[str, str], prefix: str) -> Owner:
    """`prefix` stands before every student's name."""
    found = defaultdict(str, fields)
    return Owner(
        platform=scheme.platform,
        name=found["hidden"] or _unescaped(found["name"].removeprefix(prefix)),
        number=found["hidden"] or found["id"],
        file=found["file"] or found["page"],
        is_online_text=found["plugin"] == "onlinetext" or found["page"] == "text.html",
        is_late=bool(found["late"] or found["hidden_late"]),
    )


def _assignment(names: Sequence[str]) -> str:
    """Blackboard puts its name before each student's, and either may hold underscores."""
    columns = zip(*(name.split("_")[:-1] for name in names), strict=False)
    shared = takewhile(lambda words: len(set(words)) == 1, columns)
    return "".join(f"{words[0]}_" for words in shared)


def _unescaped(name: str) -> str:
    """Moodle writes a group's name as HTML, and then drops the ampersands."""
    signs = {"amp;": "&", "lt;": "<", "gt;": ">", "quot;": '"', "#039;": "'"}
    return re.sub("|".join(signs), lambda found: signs[found[0]], name)
