"""A run from start to end: its language, its streams, and its exit status."""

import errno
import gc
import gettext
import os
import sys
from itertools import pairwise

import click

from twoends import i18n
from twoends.cli.output import prepare_streams, report_error
from twoends.cli.program import program
from twoends.errors import (
    TwoEndsError,
    excerpt,
    message_of,
    path_text,
    reason_for,
)
from twoends.i18n import _

_BAD_INPUT = 2
_INTERRUPTED = 130
# A shell sets it to ask for its completion script, or for the words that may come next.
_COMPLETION_VARIABLE = "_TWOENDS_COMPLETE"


def run_program() -> int:
    if sys.getfilesystemencoding() == "ascii":
        _restart_in_utf8()
    status = main(sys.argv[1:])
    gc.freeze()  # Spare the exit a last search for garbage, through all that Numba has loaded.
    return status


def _restart_in_utf8() -> None:
    """Under the C locale, Python may take no accent in an argument or a file's name."""
    environment = {"PYTHONIOENCODING": "ascii", **os.environ, "PYTHONUTF8": "1"}
    os.execve(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]], environment)


def main(arguments: list[str]) -> int:
    _speak(_language_asked(arguments) or i18n.locale_language())
    prepare_streams()
    sys.set_int_max_str_digits(0)
    try:
        return _run(arguments)
    except click.ClickException as error:
        error.show()
    except TwoEndsError as error:
        report_error(message_of(error).translated())
    except MemoryError:
        report_error(_("there is not enough memory for this row"))
    except (KeyboardInterrupt, click.Abort):
        return _INTERRUPTED
    except OSError as error:
        _drop_unwritten_output()
        if _is_closed_pipe(error):
            return 0
        place = f"{path_text(error.filename)}: " if error.filename else ""
        report_error(place + reason_for(error).translated())
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        report_error(
            _("twoends has a fault ({error}); python -X dev -m twoends shows where").format(
                error=excerpt(repr(error), 200)
            )
        )
    return _BAD_INPUT


def _run(arguments: list[str]) -> int:
    if instruction := os.environ.get(_COMPLETION_VARIABLE):
        from click.shell_completion import shell_complete

        return shell_complete(program, {}, "twoends", _COMPLETION_VARIABLE, instruction)
    # Click's own `main` would turn Ctrl-C and a closed pipe into status 1.
    status = 0
    try:
        with program.make_context("twoends", arguments) as context:
            program.invoke(context)
    except click.exceptions.Exit as request:
        status = request.exit_code
    sys.stdout.flush()
    return status


def _language_asked(arguments: list[str]) -> str | None:
    """`--lang` is read before parsing, whose own errors and help it must translate."""
    asked = None
    for argument, following in pairwise([*arguments, ""]):
        if argument == "--":
            break
        if argument == "--lang":
            asked = following
        elif argument.startswith("--lang="):
            asked = argument.removeprefix("--lang=")
    return asked if asked in i18n.LANGUAGES else None


def _speak(language: str) -> None:
    i18n.set_language(language)
    # Click looks its messages up in gettext's global domain, in the environment's language.
    os.environ["LANGUAGE"] = language
    gettext.bindtextdomain(i18n.DOMAIN, i18n.LOCALE_FOLDER)
    gettext.textdomain(i18n.DOMAIN)


def _is_closed_pipe(error: OSError) -> bool:
    """Windows says EINVAL, as it does of a bad file name."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _drop_unwritten_output() -> None:
    """Python flushes again on exit, and would complain of the same failure."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
