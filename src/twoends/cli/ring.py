"""What `twoends solve --ring` prints."""

from collections.abc import Iterable

from twoends.cli.games import BARE_NUMBERS, under_game_numbers
from twoends.cli.output import json_line
from twoends.cli.progress import ProgressBar
from twoends.i18n import _, ngettext
from twoends.play.wording import card_count, result_text, row_text
from twoends.solver.gate import Chunk, as_list, whole_row
from twoends.solver.ring import RingSolution, ring_solution

_MOST_POSITIONS_LISTED = 20
_LONGEST_ROW_SHOWN = 1000


def ring_lines(games: Iterable[Iterable[Chunk]], only: str | None, as_json: bool) -> Iterable[str]:
    rings = list(map(whole_row, games))
    solutions = list(map(_solved, rings))
    if only:
        return (BARE_NUMBERS[only](each.first, each.second) for each in solutions)
    if as_json:
        return map(json_line, solutions)
    summaries = list(map(_summary, rings, solutions))
    return under_game_numbers(summaries) if len(rings) > 1 else summaries[0]


def _solved(ring: Chunk) -> RingSolution:
    with ProgressBar(_("Solving")) as progress:
        return ring_solution(ring, lambda done: progress.show(done, len(ring)))


def _summary(ring: Chunk, solution: RingSolution) -> list[str]:
    n, best, place = solution.n, solution.best, solution.best[0]
    result = result_text(solution.first, solution.second)
    places = ", ".join(map(str, best[:_MOST_POSITIONS_LISTED]))
    choice = ngettext(
        "The best first card is at position {places}.",
        "The {count} best first cards are at positions {places}.",
        len(best),
    )
    sentences = [
        _("Perfect play on a ring of {cards}: {result}.").format(
            cards=card_count(n), result=result
        ),
        choice.format(
            count=len(best), places=places + ", …" * (len(best) > _MOST_POSITIONS_LISTED)
        ),
    ]
    taken = {"card": int(ring[place - 1]), "place": place}
    if n > _LONGEST_ROW_SHOWN:
        left = _(
            "Taking the {card} at {place} leaves a row: the cards after it, then those before."
        )
        sentences.append(left.format(**taken))
    elif n > 1:
        row = row_text([*as_list(ring[place:]), *as_list(ring[: place - 1])])
        left = _("Taking the {card} at {place} leaves this row, with player 2 to move: {row}")
        sentences.append(left.format(row=row, **taken))
    return sentences
