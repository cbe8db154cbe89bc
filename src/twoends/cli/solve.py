"""`twoends solve`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle, repeat, starmap
from typing import TYPE_CHECKING, NamedTuple

from twoends.cli.framework import command, json_option, option, refuse_together
from twoends.cli.games import BARE_NUMBERS, MOST_MOVES_LISTED, only_option, under_game_numbers
from twoends.cli.output import json_line, print_lines
from twoends.cli.rows import RowSource, row_options
from twoends.game import Side, Solution, to_span
from twoends.i18n import N_, _
from twoends.play.wording import card_count, move_listing, result_text
from twoends.render.text import listing_lines
from twoends.solver.gate import Chunk, as_list
from twoends.solver.linear import solve_chunks, solve_with_line, totals_of
from twoends.solver.table_grid import MOST_CARDS_DRAWN, spoken_line

if TYPE_CHECKING:
    from twoends.play.review import Review

Configuration = tuple[int, int]


class _Answer(NamedTuple):
    solution: Solution
    line: str | None
    short_row: list[int] | None
    at: Configuration | None


@command(
    N_(
        "Give the result of perfect play, and the best opening.\n\n"
        "Cards come from the arguments, a file or a pipe. A row of any length takes linear time."
    ),
    examples=[
        "twoends solve 4 2 8 12 45 2 6 9 0 6",
        'twoends solve "[4;-2;8;12]" --at 2 4 --json',
        "twoends solve --ring 2 9 1 4 3",
        "twoends solve -f input.txt --layout counted --only first",
    ],
)
@row_options
@option(
    "--at",
    type=int,
    nargs=2,
    multiple=True,
    metavar="I J",
    help=N_("Solve cards I..J alone; player 1 is then whoever moves there. It may be repeated."),
)
@option(
    "--ring", is_flag=True, help=N_("The cards lie in a ring: player 1 first takes any of them.")
)
@option("--with-line", is_flag=True, help=N_("Also give a perfect game, as a string of sides."))
@only_option
@json_option
def solve(
    source: RowSource,
    at: Sequence[Configuration],
    ring: bool,
    with_line: bool,
    only: str | None,
    as_json: bool,
) -> None:
    refuse_together({"--only": only, "--json": as_json})
    refuse_together({"--only": only, "--with-line": with_line})
    refuse_together({"--ring": ring, "--at": at})
    refuse_together({"--ring": ring, "--with-line": with_line})
    for configuration in at:
        to_span(*configuration, None)
    # Nothing is printed until all is read: a fault late in a file must not leave half an answer.
    if ring:
        from twoends.cli.ring import ring_lines

        print_lines(ring_lines(source.games(), only, as_json))
        return
    parts = (part for game in source.games() for part in _parts(game, at)) if at else source.games()
    if only:
        print("\n".join(starmap(BARE_NUMBERS[only], map(totals_of, parts))))
        return
    answers = list(map(_answer, parts, cycle(at or [None]), repeat(with_line)))
    if as_json:
        print_lines(
            json_line(vars(answer.solution) | ({"line": answer.line} if with_line else {}))
            for answer in answers
        )
    elif len(answers) > max(len(at), 1):
        print_lines(under_game_numbers(list(map(_summary, answers)), each=max(len(at), 1)))
    elif len(answers) > 1:
        print_lines(" ".join(_summary(answer)) for answer in answers)
    else:
        print_lines(_summary(answer := answers[0]))
        if answer.short_row is not None:
            game = _displayed_game(answer.short_row, answer.at)
            print_lines(["", *listing_lines(*move_listing(game))])


def _parts(game: Iterable[Chunk], at: Sequence[Configuration]) -> Iterator[Iterable[Chunk]]:
    """For one configuration, the row need not be kept."""
    chunks = list(game) if len(at) > 1 else game
    return (_cut(chunks, configuration) for configuration in at)


def _cut(game: Iterable[Chunk], at: Configuration) -> Iterator[Chunk]:
    """Cards i..j of a stream, all of which is read and so checked."""
    start, stop = to_span(*at, None)
    seen = 0
    for chunk in game:
        if len(piece := chunk[max(start - seen, 0) : max(stop - seen, 0)]):
            yield piece
        seen += len(chunk)
    to_span(*at, seen)


def _answer(game: Iterable[Chunk], at: Configuration | None, with_line: bool) -> _Answer:
    head, rest = list[int](), iter(game)
    for chunk in rest:
        if len(head) + len(chunk) > MOST_CARDS_DRAWN:
            chunks = chain(filter(None, [head]), [chunk], rest)
            if with_line:
                return _Answer(*solve_with_line(chunks), None, at)
            return _Answer(solve_chunks(chunks), None, None, at)
        head += as_list(chunk)
    # A row that `table` can draw gets the line that `table` marks.
    line = _displayed_game(head, None).line if with_line else None
    return _Answer(solve_chunks([head]), line, head if len(head) <= MOST_MOVES_LISTED else None, at)


def _displayed_game(row: list[int], at: Configuration | None) -> "Review":
    """The perfect game, with its configurations numbered as in the whole row."""
    from dataclasses import replace

    from twoends.play.review import perfect_review
    from twoends.solver.table import build_table

    game, shift = perfect_review(build_table(row)), at[0] - 1 if at else 0
    moves = (replace(move, i=move.i + shift, j=move.j + shift) for move in game.moves)
    return replace(game, moves=tuple(moves))


def _summary(answer: _Answer) -> list[str]:
    solution, at = answer.solution, answer.at
    result = result_text(solution.first, solution.second)
    if at:
        headline = _("Perfect play on cards {i}..{j}, with player 1 to move: {result}.").format(
            i=at[0], j=at[1], result=result
        )
    else:
        headline = _("Perfect play on {cards}: {result}.").format(
            cards=card_count(solution.n), result=result
        )
    sentences = [headline, _opening(solution)]
    if answer.line is not None:
        sentences.append(_("Line: {line}").format(line=spoken_line(answer.line)))
    return sentences


def _opening(solution: Solution) -> str:
    if solution.best == (Side.LEFT,):
        template = _("Open left: it guarantees {left}, and right only {right}.")
    elif solution.best == (Side.RIGHT,):
        template = _("Open right: it guarantees {right}, and left only {left}.")
    else:
        template = _("Open on either side: both guarantee {left}.")
    return template.format(left=solution.left, right=solution.right)
