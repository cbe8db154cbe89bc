"""The `twoends` group. A command's module is imported only when it is wanted."""

from importlib import import_module

import click

from twoends import __version__
from twoends.cli.framework import Command, Option
from twoends.errors import excerpt
from twoends.i18n import N_, _

COMMANDS = (
    "solve",
    "table",
    "explain",
    "play",
    "review",
    "duel",
    "page",
    "sheet",
    "lab",
    "check",
    "grade",
    "testdata",
)


class _Program(Command, click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:  # A shell is completing the line, and wants no error.
                return None
            from difflib import get_close_matches

            raise click.UsageError(
                _('There is no command "{name}". Try: {commands}.').format(
                    name=excerpt(cmd_name),
                    commands=", ".join(get_close_matches(cmd_name, COMMANDS) or COMMANDS),
                ),
                ctx,
            )
        command: click.Command = getattr(import_module(f"twoends.cli.{cmd_name}"), cmd_name)
        return command


@click.group(
    cls=_Program,
    help=N_(
        "Two players take cards in turn from either end of a row; the higher total wins. "
        "Solve the game, explain it, play it, and mark programs that solve it."
    ),
    examples=["twoends solve 4 2 8 12 45 2 6 9 0 6", "twoends table --help"],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(
    __version__, prog_name="twoends", cls=Option, help=N_("Show the version and exit.")
)
def program() -> None:
    pass
