"""How results and games are printed, for the commands that share them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import click

from twoends.cli.framework import option
from twoends.cli.progress import ProgressBar
from twoends.game import Side
from twoends.i18n import N_, _
from twoends.play.wording import move_listing, result_text
from twoends.render.numbers import score
from twoends.render.text import listing_lines

if TYPE_CHECKING:
    from twoends.play.review import Review
    from twoends.play.solutions import Solutions

# Longer games are summed up, unless their moves are what was asked for.
MOST_MOVES_LISTED = 30

# From both totals.
BARE_NUMBERS: dict[str, Callable[[int, int], str]] = {
    "first": lambda first, second: str(first),
    "second": lambda first, second: str(second),
    "both": lambda first, second: f"{first} {second}",
    "margin": lambda first, second: str(first - second),
}

only_option = option(
    "--only",
    type=click.Choice(list(BARE_NUMBERS)),
    help=N_("Print bare numbers, one line a game, as a judge expects."),
)
seed_option = option("--seed", type=int, metavar="N", help=N_("Fix the random strategy's moves."))


def under_game_numbers(summaries: Sequence[Sequence[str]], each: int = 1) -> Iterator[str]:
    """A line for each summary, of which each of several games has `each`."""
    template = _("Game {number}. {result}")
    for rank, sentences in enumerate(summaries):
        yield template.format(number=rank // each + 1, result=" ".join(sentences))


def reviewed(row: Sequence[int], solutions: "Solutions", sides: Iterable[Side]) -> "Review":
    """With a progress bar, if it takes long."""
    from twoends.play.review import review_sides

    with ProgressBar(_("Playing")) as progress:
        return review_sides(row, solutions, progress.following(sides, len(row)))


def review_summary(game: "Review") -> list[str]:
    if game.complete:
        result = _("Result: {result}.").format(result=result_text(game.first, game.second))
    else:
        result = _("The game is not over: {score} so far.").format(
            score=score(game.first, game.second)
        )
    first, second = (sum(move.lost for move in game.moves[turn::2]) for turn in (0, 1))
    if first == second == 0:
        return [result, _("No move lost a point.")]
    return [
        result,
        _("Points lost: {first} by player 1, {second} by player 2.").format(
            first=first, second=second
        ),
    ]


def review_lines(game: "Review") -> Iterator[str]:
    if game.moves:
        yield from listing_lines(*move_listing(game, judged=True))
        yield ""
    yield from review_summary(game)
