"""`twoends duel`."""

import click

from twoends.cli import games
from twoends.cli.framework import command, json_option, option, refuse_together
from twoends.cli.output import json_line, print_lines
from twoends.cli.rows import RowSource, row_options
from twoends.i18n import N_
from twoends.play import referee
from twoends.play.solutions import solutions_of

_STRATEGY = {"type": click.Choice(referee.STRATEGY_NAMES), "metavar": "STRATEGY", "required": True}


@command(
    N_(
        "Play one strategy against another.\n\n"
        "optimal plays perfectly. greedy takes the larger end. parity takes from the richer of the "
        "odd and even positions. random tosses a coin. best-response gets the highest total "
        "against the other side's fixed strategy."
    ),
    examples=["twoends duel 4 2 8 12 45 2 6 9 0 6 --player1 greedy --player2 best-response"],
)
@row_options
@option("--player1", help=N_("The strategy that moves first."), **_STRATEGY)
@option("--player2", help=N_("The strategy that moves second."), **_STRATEGY)
@games.seed_option
@games.only_option
@json_option
def duel(
    source: RowSource, player1: str, player2: str, seed: int | None, only: str | None, as_json: bool
) -> None:
    refuse_together({"--only": only, "--json": as_json})
    referee.check_pairing(player1, player2)
    rows = [referee.row_for(game, player1, player2) for game in source.games()]
    reviews = (
        games.reviewed(row, solutions, referee.duel_sides(row, solutions, player1, player2, seed))
        for row, solutions in zip(rows, map(solutions_of, rows), strict=True)
    )
    if only:
        print_lines(games.BARE_NUMBERS[only](review.first, review.second) for review in reviews)
    elif as_json:
        print_lines(map(json_line, reviews))
    elif len(rows) > 1:
        print_lines(games.under_game_numbers(list(map(games.review_summary, reviews))))
    elif len(rows[0]) <= games.MOST_MOVES_LISTED:
        print_lines(games.review_lines(next(reviews)))
    else:
        print_lines(games.review_summary(next(reviews)))
