"""The options that `check` and `grade` share, and how both lay a report out."""

import math
import os
import shlex
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from textwrap import wrap
from typing import Any

import click

from twoends.cli.framework import option
from twoends.errors import TwoEndsError, excerpt
from twoends.i18n import N_
from twoends.marking.families import SHORT_CARDS, USUAL_VALUE, Limits
from twoends.marking.kinds import KINDS
from twoends.marking.settings import USUAL_TIMEOUT, Settings, Templates, require_varying

Callback = Callable[..., None]

_OPTIONS = (
    option(
        "--max-cards",
        type=click.IntRange(SHORT_CARDS, 1000),
        default=SHORT_CARDS,
        metavar="N",
        help=N_("Also try rows of up to N cards; by default, 12."),
    ),
    option(
        "--max-value",
        type=click.IntRange(USUAL_VALUE, 10**18),
        default=USUAL_VALUE,
        metavar="N",
        help=N_("Try cards from -N to N; by default, 1000."),
    ),
    option("--positive", is_flag=True, help=N_("Try only cards of 1 or more.")),
    option("--even", is_flag=True, help=N_("Try only rows with an even number of cards.")),
    option(
        "--timeout",
        type=click.FloatRange(min=1),
        default=USUAL_TIMEOUT,
        metavar="SECONDS",
        help=N_("The time for a whole submission; by default, 120."),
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


def marking_options(*, answer_required: bool) -> Callable[[Callback], Callback]:
    """Add the options, and hand the command their meaning as `settings`."""
    answer_option = option(
        "--answer",
        type=click.Choice(list(KINDS)),
        required=answer_required,
        metavar="KIND",
        help=N_("What the program answers: first, margin, both, wins, not-loses, move or table."),
    )

    def decorate(callback: Callback) -> Callback:
        @wraps(callback)
        def with_settings(**given: Any) -> None:
            limits = Limits(*map(given.pop, ("max_cards", "max_value", "positive", "even")))
            if kind := given.pop("answer"):
                require_varying(kind, limits)
            if math.isnan(timeout := given.pop("timeout")):
                raise TwoEndsError("--timeout needs a number of seconds")
            templates = _templates(given.pop("build"), given.pop("run"))
            callback(settings=Settings(kind, limits, timeout, templates), **given)

        decorated: Callback = with_settings
        for add_option in reversed((answer_option, *_OPTIONS)):
            decorated = add_option(decorated)
        return decorated

    return decorate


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
