"""`twoends play`."""

import sys

import click

from twoends.cli.framework import command, option
from twoends.cli.games import review_lines, seed_option
from twoends.cli.output import print_lines, styled, terminal_width
from twoends.cli.rows import RowSource, row_options
from twoends.decoding import decoded
from twoends.errors import TwoEndsError, excerpt
from twoends.game import EXAMPLE_ROW, Side, after, card_at, player_to_move, to_configuration
from twoends.i18n import N_, _
from twoends.play.referee import BEST_RESPONSE, STRATEGY_NAMES, StrategyName, policy_for
from twoends.play.review import judged
from twoends.play.strategies import Policy, optimal
from twoends.play.wording import side_name
from twoends.render.cards import card_lines
from twoends.solver.table import Table, build_table

# Both languages' words work in either; so does each one's initial.
_WORDS = {
    **dict.fromkeys(["left", "gauche"], "L"),
    **dict.fromkeys(["right", "droite"], "R"),
    **dict.fromkeys(["hint", "indice"], "hint"),
    **dict.fromkeys(["undo", "annuler"], "undo"),
    **dict.fromkeys(["quit", "quitter"], "quit"),
}
_ORDERS = _WORDS | {word[0]: order for word, order in _WORDS.items()}


@command(
    N_(
        "Play a game in the terminal, then see it reviewed.\n\n"
        "Without cards, the row is the exercise's."
    ),
    examples=["twoends play", "twoends play 1 1 3 2 --against greedy --as 2"],
)
@row_options
@option(
    "--against",
    type=click.Choice(STRATEGY_NAMES),
    default="optimal",
    metavar="STRATEGY",
    help=N_("The computer's strategy: optimal (the default), greedy, parity or random."),
)
@option(
    "--as",
    "person",
    type=click.Choice(["1", "2"]),
    default="1",
    help=N_("Move first (the default) or second."),
)
@seed_option
def play(source: RowSource, against: StrategyName, person: str, seed: int | None) -> None:
    if against == BEST_RESPONSE:
        raise TwoEndsError("best-response needs an opponent whose moves are fixed, not a person")
    table = build_table(source.one_row(default=EXAMPLE_ROW))
    print(_("You are player {person}, against {name}.").format(person=person, name=against))
    sides = _Match(table, policy_for(against, table.cards, optimal(table), seed), int(person)).run()
    print_lines(["", *review_lines(judged(table.cards, sides), len(table.cards))])


class _Match:
    def __init__(self, table: Table, computer: Policy, person: int) -> None:
        self._table, self._computer, self._person = table, computer, person
        self._sides: list[Side] = []
        self._taken: list[int] = []

    def run(self) -> list[Side]:
        """Play until the row is empty or the person leaves, and return the moves made."""
        while len(self._sides) < len(self._table.cards):
            if player_to_move(len(self._sides)) != self._person:
                side = self._computer(*self._span())
                self._take(side, _("The computer takes {card} on the {side}."))
                continue
            self._draw()
            order = self._ask()
            if order == "quit":
                break
            if order == "undo":
                del self._sides[-2:], self._taken[-2:]
            else:
                self._take(Side(order), _("You take {card} on the {side}."))
        return self._sides

    def _span(self) -> tuple[int, int]:
        start, stop = 0, len(self._table.cards)
        for side in self._sides:
            start, stop = after(side, start, stop)
        return start, stop

    def _total(self, player: int) -> int:
        return sum(self._taken[player - 1 :: 2])

    def _take(self, side: Side, announcement: str) -> None:
        self._taken.append(card_at(side, self._table.cards, *self._span()))
        self._sides.append(side)
        print(announcement.format(card=self._taken[-1], side=side_name(side)))

    def _draw(self) -> None:
        cards = list(map(str, self._table.cards[slice(*self._span())]))
        print_lines(
            ["", *(styled(line, bold=True) for line in card_lines(cards, terminal_width()))]
        )
        scores = {"ours": self._total(self._person), "theirs": self._total(3 - self._person)}
        print(_("You: {ours}   Computer: {theirs}").format(**scores))

    def _ask(self) -> str:
        """Ask until the person moves, undoes a move or leaves."""
        while True:
            print(_("[l]eft, [r]ight, [h]int, [u]ndo or [q]uit? "), end="", flush=True)
            typed = decoded(sys.stdin.buffer.readline()).text if sys.stdin else ""
            if not typed or not sys.stdin.isatty():
                print()
            order = _ORDERS.get(typed.strip().lower()) if typed else "quit"
            if order == "hint":
                print(self._hint())
            elif order == "undo" and len(self._sides) < 2:
                print(_("You have no move to undo."))
            elif order is not None:
                return order
            elif typed.strip():
                print(_('"{text}" is not one of the choices.').format(text=excerpt(typed.strip())))

    def _hint(self) -> str:
        here, held = self._table.at(*to_configuration(*self._span())), self._total(self._person)
        return _("You can guarantee a final total of {left} by left, {right} by right.").format(
            left=held + here.left, right=held + here.right
        )
