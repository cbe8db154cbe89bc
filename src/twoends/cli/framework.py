"""What every command adds to Click: translated help, examples, --lang, and negative cards."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from twoends.i18n import LANGUAGES, N_, _

Function = TypeVar("Function", bound=Callable[..., Any])

_NEGATIVE_CARD = re.compile(r"-\d")
_NUMBER_TYPES = {"integer": N_("integer"), "float": N_("number")}


class _TranslatedHelp:
    """Help is declared once, at import, and worded in whichever language is in use when shown."""

    _help: str | None

    @property
    def help(self) -> Any:
        return self._help and _(self._help)

    @help.setter
    def help(self, text: str | None) -> None:
        self._help = text


class _CompletesPaths(click.Parameter):
    """The shell offers its own file names for a parameter whose help calls it a FILE or FOLDER."""

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        if re.search("FILE|FOLDER", self.metavar or ""):
            return click.Path().shell_complete(ctx, self, incomplete)
        return super().shell_complete(ctx, incomplete)


class Argument(_CompletesPaths, click.Argument):
    pass


class Option(_TranslatedHelp, _CompletesPaths, click.Option):
    def type_cast_value(self, ctx: click.Context, value: Any) -> Any:
        try:
            return super().type_cast_value(ctx, value)
        except click.BadParameter as error:
            # Click translates its sentence, but not the name of the type in it.
            if noun := _NUMBER_TYPES.get(self.type.name.removesuffix(" range")):
                message = _(noun).join(error.message.rsplit(self.type.name, 1))
                raise click.BadParameter(message, ctx, self) from None
            raise


class Cards(click.Argument):
    """Cards as arguments. `Command` hides a negative one from Click behind a space."""

    def type_cast_value(self, ctx: click.Context, value: Any) -> tuple[str, ...]:
        return tuple(
            text.removeprefix(" ") if _NEGATIVE_CARD.match(text, 1) else text
            for text in super().type_cast_value(ctx, value) or ()
        )


class Command(_TranslatedHelp, click.Command):
    def __init__(self, *args: Any, examples: Sequence[str], **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.examples = examples
        self.params.append(
            Option(
                ["--lang"],
                type=click.Choice(LANGUAGES),
                expose_value=False,
                help=N_("The language; by default, the system's."),
            )
        )

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if help_option := super().get_help_option(ctx):
            help_option.help = _("Show this message and exit.")
        return help_option

    def get_short_help_str(self, limit: int = 45) -> str:
        return str(self.help).partition("\n")[0]

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section(_("Examples")):
            formatter.write("".join(f"  {example}\n" for example in self.examples))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if any(isinstance(parameter, Cards) for parameter in self.params):
            args = self._with_negative_cards_hidden(args)
        return super().parse_args(ctx, args)

    def _with_negative_cards_hidden(self, arguments: list[str]) -> list[str]:
        values_taken = {
            name: parameter.nargs
            for parameter in self.params
            if isinstance(parameter, click.Option) and not parameter.is_flag
            for name in parameter.opts
        }
        hidden, values_due = [], 0
        for argument in arguments:
            is_card = not values_due and _NEGATIVE_CARD.match(argument)
            hidden.append(" " + argument if is_card else argument)
            values_due = values_due - 1 if values_due else values_taken.get(argument, 0)
        return hidden


def command(help: str, examples: Sequence[str]) -> Callable[[Callable[..., None]], click.Command]:
    """Declare a command. The first line of `help` is its entry in the list of commands."""
    return click.command(cls=Command, help=help, examples=examples)


def option(*names: str, **settings: Any) -> Callable[[Function], Function]:
    return click.option(*names, cls=Option, **settings)


json_option = option("--json", "as_json", is_flag=True, help=N_("Print JSON, one object a line."))


def refuse_together(given: dict[str, object]) -> None:
    """Stop if two of these options, keyed by flag, have a value."""
    flags = [flag for flag, value in given.items() if value]
    if len(flags) > 1:
        raise click.UsageError(
            _("{one} and {other} cannot be used together.").format(one=flags[0], other=flags[1]),
            click.get_current_context(),
        )
