"""The options that `check` and `grade` share, and how both lay a report out."""

import math
import os
import shlex
import shutil
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from functools import wraps
from pathlib import Path
from textwrap import wrap
from typing import Any, NamedTuple

import click

from twoends.cli.framework import option, refuse_together
from twoends.cli.output import notify
from twoends.errors import TwoEndsError, excerpt, path_text
from twoends.i18n import N_, _
from twoends.marking.declared import mark_declared
from twoends.marking.families import CARD_COUNTS, CARD_VALUES, Limits
from twoends.marking.feedback import lab_lines, report_lines
from twoends.marking.guessing.proposal import guess_and_mark
from twoends.marking.kinds import KINDS
from twoends.marking.lab import Lab
from twoends.marking.question import LAYOUTS
from twoends.marking.report import Report
from twoends.marking.running.isolation import Isolation, isolation_hiding
from twoends.marking.running.pool import mark_all
from twoends.marking.settings import (
    USUAL_TIMEOUT,
    Settings,
    Templates,
    require_possible,
    require_varying,
)
from twoends.marking.submission import Submission

Callback = Callable[..., None]

_ROW_OPTIONS = (
    option(
        "--max-cards",
        type=click.IntRange(*CARD_COUNTS),
        metavar="N",
        help=N_("Also try rows of up to N cards; by default, 12."),
    ),
    option(
        "--max-value",
        type=click.IntRange(*CARD_VALUES),
        metavar="N",
        help=N_("Try cards from -N to N; by default, 1000."),
    ),
    option("--positive", is_flag=True, help=N_("Try only cards of 1 or more.")),
    option("--even", is_flag=True, help=N_("Try only rows with an even number of cards.")),
    option("--odd-total", is_flag=True, help=N_("Try only rows whose sum is odd.")),
    option(
        "--seed",
        type=click.IntRange(0),
        metavar="N",
        help=N_("Draw other random rows; by default they never change."),
    ),
    option(
        "--layout",
        type=click.Choice(list(LAYOUTS)),
        metavar="LAYOUT",
        help=N_("A whole program's input: counted, zero-ended, cases, row or commas."),
    ),
)
_OPTIONS = (
    option("--lab", type=Path, metavar="FILE", help=N_("Mark the questions of this lab.toml.")),
    option(
        "--answer",
        type=click.Choice(list(KINDS)),
        metavar="KIND",
        help=N_(
            "What the program answers: first, margin, both, wins, not-loses, move, table, greedy, "
            "counterexample, choice, parity or vs-greedy."
        ),
    ),
    *_ROW_OPTIONS,
    option(
        "--timeout",
        type=click.FloatRange(min=1),
        default=USUAL_TIMEOUT,
        metavar="SECONDS",
        help=N_("The time for a submission, or for each question of a lab; by default, 120."),
    ),
    option(
        "--isolate/--no-isolate",
        default=None,
        help=N_("Run programs under bubblewrap. By default only grade --lab does, where it can."),
    ),
    option(
        "--build",
        metavar="COMMAND",
        help=N_("For another language: the command that builds {file} into {exe}."),
    ),
    option(
        "--run",
        metavar="COMMAND",
        help=N_("For another language: the command that runs {file} or {exe}."),
    ),
)


class Request(NamedTuple):
    """What the options ask for: a lab's questions, or else one that is guessed."""

    settings: Settings
    lab: Lab | None
    lab_file: Path | None
    isolation_text: str

    def mark(
        self, loaders: Iterable[Callable[[], Submission]]
    ) -> Generator[tuple[Submission, list[Report]], None, None]:
        if self.lab:
            return mark_all(
                mark_declared, loaders, [*map(self.settings.declaring, self.lab.questions)]
            )
        return mark_all(guess_and_mark, loaders, [self.settings])

    def lines(self, reports: list[Report]) -> Iterator[str]:
        if self.lab:
            return lab_lines(self.lab, reports, self.settings)
        return report_lines(reports[0], self.settings)


def marking_options(*, for_class: bool) -> Callable[[Callback], Callback]:
    """Add the options, and hand the command their meaning as `request`."""

    def decorate(callback: Callback) -> Callback:
        @wraps(callback)
        def with_request(**given: Any) -> None:
            request = _request(given, for_class)
            callback(request=request, **given)

        decorated: Callback = with_request
        for add_option in reversed(_OPTIONS):
            decorated = add_option(decorated)
        return decorated

    return decorate


def row_options(callback: Callback) -> Callback:
    for add_option in reversed(_ROW_OPTIONS):
        callback = add_option(callback)
    return callback


def limits_from(given: dict[str, Any], usual: Limits) -> Limits:
    """The flags are taken out of `given`. One that is absent is None or False."""
    flags = map(given.pop, ("max_cards", "max_value", "positive", "even", "odd_total", "seed"))
    return Limits._make(
        value if flag is None or flag is False else flag
        for flag, value in zip(flags, usual, strict=True)
    )


def _request(given: dict[str, Any], for_class: bool) -> Request:
    """Our options are taken out of `given`."""
    answer, lab_file = given.pop("answer"), given.pop("lab")
    refuse_together({"--answer": answer, "--lab": lab_file})
    if for_class and not (answer or lab_file):
        raise TwoEndsError("say what to mark, with --lab or --answer")
    lab = _lab(lab_file) if lab_file else None
    limits, layout = limits_from(given, lab.limits if lab else Limits()), given.pop("layout")
    refuse_together({"--layout": layout, "--lab": lab_file})
    if answer:
        require_possible(answer, limits)
    for question in lab.questions if lab else ():
        require_varying(question.answer, limits)
    if math.isnan(timeout := given.pop("timeout")):
        raise TwoEndsError("--timeout needs a number of seconds")
    private = [path for path in given.values() if isinstance(path, Path)]
    isolation, text = _isolation(given.pop("isolate"), for_class and bool(lab), private)
    templates = _templates(given.pop("build"), given.pop("run"))
    settings = Settings(None, limits, timeout, templates, isolation, layout)
    return Request(settings.asking(answer) if answer else settings, lab, lab_file, text)


def _lab(path: Path) -> Lab:
    from twoends.marking.lab_file import read_lab

    lab, handed_out = read_lab(path), path.parent / "student" / "lab.toml"
    with suppress(TwoEndsError):
        if read_lab(handed_out) != lab:
            notify(
                _(
                    "Warning: {path} was edited after its kit was written. "
                    "To write the kit again: twoends lab --lab {path}"
                ).format(path=path_text(path))
            )
    return lab


def _isolation(
    asked: bool | None, usual: bool, private: list[Path]
) -> tuple[Isolation | None, str]:
    if not (usual if asked is None else asked):
        return None, _("Not isolated: the programs ran with your rights.")
    found = isolation_hiding(private)
    if isinstance(found, Isolation):
        return found, _("Isolated by bubblewrap: no network, and no access to your files.")
    if asked:
        raise TwoEndsError("--isolate cannot be had: {reason}", reason=found)
    text = _("Not isolated, as {reason}. The programs ran with your rights.")
    return None, text.format(reason=found.translated())


def mentions(templates: Iterable[Iterable[str]], field: str) -> bool:
    return any(field in word for words in templates for word in words)


def wrapped(lines: Iterable[str], width: int) -> Iterator[str]:
    """Indented lines are quotations and tables, and stay as they are."""
    for line in lines:
        if line.startswith(" ") or not line:
            yield line
        else:
            yield from wrap(line, width, break_on_hyphens=False, break_long_words=False)


def _templates(build_text: str | None, run_text: str | None) -> Templates:
    build, run = _words("--build", build_text), _words("--run", run_text)
    if build and not run and not mentions([build], "{exe}"):
        raise TwoEndsError("--build must write {exe}, or come with --run", exe="{exe}")
    if mentions([run], "{exe}") and not build:
        raise TwoEndsError("--run uses {exe}, which only --build can make", exe="{exe}")
    # Commands run in a scratch folder. What a build makes is there, and must not be sought here.
    if build:
        return Templates((_anchored_program(build[0]), *build[1:]), run)
    return Templates(run=run and (_anchored_program(run[0]), *map(_anchored, run[1:])))


def _words(flag: str, template: str | None) -> tuple[str, ...]:
    if template is None:
        return ()
    try:
        # On Windows a backslash separates folders.
        words = shlex.split(template.replace("\\", "\\\\") if sys.platform == "win32" else template)
    except ValueError:
        words = []
    if not words:
        raise TwoEndsError(
            "{flag} needs a command, with its quotes closed, not “{text}”",
            flag=flag,
            text=excerpt(template),
        )
    return tuple(words)


def _anchored(word: str) -> str:
    return os.path.abspath(word) if os.path.exists(word) else word


def _anchored_program(word: str) -> str:
    return os.path.abspath(found) if (found := shutil.which(word)) else _anchored(word)
