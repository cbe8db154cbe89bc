"""`twoends duel`."""

import click

from twoends.cli import games
from twoends.cli.framework import command, json_option, option, refuse_together
from twoends.cli.output import json_line, print_lines
from twoends.cli.rows import RowSource, row_options
from twoends.i18n import N_
from twoends.play import referee
from twoends.play.review import review_of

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
    source: RowSource,
    player1: referee.StrategyName,
    player2: referee.StrategyName,
    seed: int | None,
    only: str | None,
    as_json: bool,
) -> None:
    refuse_together({"--only": only, "--json": as_json})
    referee.check_pairing(player1, player2)
    rows = [referee.row_for(game, player1, player2) for game in source.games()]
    lengths = list(map(len, rows))
    played = (
        games.with_progress(referee.duel_moves(row, player1, player2, seed), len(row))
        for row in rows
    )
    tallies = map(games.Tally, lengths, played)
    if only:
        print_lines(games.BARE_NUMBERS[only](*tally.totals) for tally in tallies)
    elif as_json:
        print_lines(map(json_line, map(review_of, played, lengths)))
    elif len(rows) > 1:
        print_lines(games.under_game_numbers([tally.summary() for tally in tallies]))
    elif lengths[0] <= games.MOST_MOVES_LISTED:
        print_lines(games.review_lines(next(played), lengths[0]))
    else:
        print_lines(next(tallies).summary())
