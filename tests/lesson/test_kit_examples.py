"""The examples, as data: wherever a wrong method can be wrong, it fails one of them."""

from functools import cache, partial
from itertools import product

import pytest

from tests import oracle
from tests.helpers.kits import larger_end, played, worth_of_each_end
from tests.helpers.labs import one_question
from twoends.errors import TwoEndsError
from twoends.lesson.kit.assembly import DIALECTS
from twoends.marking.kinds import KINDS
from twoends.marking.lab_file import parsed_lab

VIEWS = ("mover", "margin", "player1")
QUESTIONS = [
    (answer, view)
    for answer in sorted(KINDS.keys() - {"counterexample"})
    for view in (VIEWS if answer in ("table", "choice") else VIEWS[:1])
]


def labs(answer, view, base=0):
    """Under each [rows] that is accepted."""
    for positive, even, odd_total, least in product(*[("false", "true")] * 3, range(1, 7)):
        rows = f"positive = {positive}\neven = {even}\nodd-total = {odd_total}\nmin-cards = {least}"
        question = one_question(function="f", answer=answer, view=view, base=base)
        try:
            yield parsed_lab(f"[rows]\n{rows}\n{question}")
        except TwoEndsError:
            assert (answer, even) == ("not-loses", "true")


def examples_of(lab, language="python"):
    [task] = DIALECTS[language](lab).tasks
    return task.examples


def best(cards):
    return oracle.totals(cards)[0]


def better_of(left, right):
    return {"L"} if left > right else {"R"} if left < right else {"L", "R"}


def looking_ahead(opponent, tie, cards):
    return better_of(*worth_of_each_end(max, opponent, tie, cards, is_first=True))


WRONG_TOTALS = {
    "both-greedy": partial(played, "greedy", "greedy", "L"),
    "both-greedy, right on a tie": partial(played, "greedy", "greedy", "R"),
    "greedy-opponent": partial(played, max, "greedy", "L"),
    "greedy-opponent, right on a tie": partial(played, max, "greedy", "R"),
    "cooperative": partial(played, max, max, "L"),
    "max for min": partial(played, min, max, "L"),
    "parity-sum": lambda cards: max(sum(cards[0::2]), sum(cards[1::2])),
    "the best play": best,
}
WRONG_SIDES = {
    "always left": lambda cards: {"L"},
    "always right": lambda cards: {"R"},
    "greedy": lambda cards: {larger_end("L", cards)},
    "greedy, right on a tie": lambda cards: {larger_end("R", cards)},
    "reversed": lambda cards: better_of(*reversed(oracle.outcomes(cards))),
    "parity-sum": lambda cards: better_of(sum(cards[0::2]), sum(cards[1::2])),
    "greedy-opponent": partial(looking_ahead, "greedy", "L"),
    "cooperative": partial(looking_ahead, max, "L"),
}
RIGHT_TOTALS = {
    "greedy": WRONG_TOTALS["both-greedy"],
    "parity": WRONG_TOTALS["parity-sum"],
    "vs-greedy": WRONG_TOTALS["greedy-opponent"],
}


def worded(answer, total, cards):
    """The answer of one who thinks that player 1 gets `total(cards)`."""
    first = total(cards)
    margin = 2 * first - sum(cards)
    return {
        "margin": margin,
        "vs-greedy": margin,
        "both": (first, first - margin),
        "wins": margin > 0,
        "not-loses": margin >= 0,
    }.get(answer, first)


def wrong_functions(answer):
    functions = {name: partial(worded, answer, total) for name, total in WRONG_TOTALS.items()}
    right_total = RIGHT_TOTALS.get(answer, best)
    if answer in ("wins", "not-loses"):
        other = "wins" if answer == "not-loses" else "not-loses"
        functions["yes"], functions["no"] = lambda cards: True, lambda cards: False
        functions["mistakes a draw"] = partial(worded, other, best)
        functions["wrong-quantity"] = lambda cards: best(cards) >= (1 if answer == "wins" else 0)
    elif answer != "both":
        other = "first" if answer in ("margin", "vs-greedy") else "margin"
        functions["wrong-quantity"] = partial(worded, other, right_total)
        functions["odd positions"] = lambda cards: sum(cards[0::2])
        functions["even positions"] = lambda cards: sum(cards[1::2])
    if answer == "greedy":  # The marker accepts it.
        del functions["both-greedy, right on a tie"]
    return functions


def table_by(total, view, cards):
    def cell(i, j):
        part = cards[i : j + 1]
        return worded("margin" if view == "margin" else "first", total, part)

    return cell


def filled(view, cards, order=None, diagonal=None, shift=(0, 0), is_shared=False):
    """The usual loops, with one slip."""
    n = len(cards)
    tv = [[0] * n] * n if is_shared else [[0] * n for _ in range(n)]
    for i, card in enumerate(cards):
        right = 0 if view == "player1" and n % 2 == 0 else card
        tv[i][i] = right if diagonal is None else diagonal * card
    places = [(i, j) for i in range(n) for j in range(i + 1, n)]
    for i, j in sorted(places, key=order or (lambda at: at[1] - at[0])):
        a, b = tv[i + 1][j], tv[i][j - 1]
        if view == "mover":
            tv[i][j] = sum(cards[max(i + shift[0], 0) : j + 1 + shift[1]]) - min(a, b)
        elif view == "margin":
            tv[i][j] = max(cards[i] - a, cards[j] - b)
        else:
            tv[i][j] = max(cards[i] + a, cards[j] + b) if (n - j + i) % 2 else min(a, b)
    return lambda i, j: tv[i][j]


def wrong_tables(view):
    slips = {
        "fill-order, by rows": {"order": lambda at: at},
        "fill-order, by columns": {"order": lambda at: at[::-1]},
        "fill-order, longest first": {"order": lambda at: at[0] - at[1]},
        "base-case, 0": {"diagonal": 0},
        "base-case, the card": {"diagonal": 1},
        "shared-rows": {"is_shared": True},
        **{f"sum-off-by-one {by}": {"shift": by} for by in product((-1, 0, 1), repeat=2)},
    }
    return {
        **{name: partial(table_by, total, view) for name, total in WRONG_TOTALS.items()},
        **{name: partial(filled, view, **slip) for name, slip in slips.items()},
        "wrong-quantity": partial(table_by, best, "mover" if view == "margin" else "margin"),
    }


def marked_places(view, cards):
    n = len(cards)
    places = ((i, j) for i in range(n) for j in range(i, n))
    return [(i, j) for i, j in places if view != "player1" or (n - j + i) % 2]


@cache
def mistakes_on(answer, view, cards):
    """The methods that the marker can find wrong on this row."""
    places = marked_places(view, cards)
    if answer == "table":
        right = table_by(best, view, cards)
        return tables_that_miss(view, cards, [(i, j, right(i, j)) for i, j in places])
    if answer in ("move", "choice"):
        parts = [cards[i : j + 1] for i, j in places] if answer == "choice" else [cards]
        return {
            name
            for (name, sides), part in product(WRONG_SIDES.items(), parts)
            if not sides(part) <= set(oracle.solution(part)["best"])
        }
    return functions_that_miss(answer, cards, worded(answer, RIGHT_TOTALS.get(answer, best), cards))


def tables_that_miss(view, cards, cells):
    tables = {name: table(cards) for name, table in wrong_tables(view).items()}
    return {name for name, tv in tables.items() if any(tv(i, j) != v for i, j, v in cells)}


def functions_that_miss(answer, cards, expected):
    return {name for name, wrong in wrong_functions(answer).items() if wrong(cards) != expected}


def exposed_by(example, answer, view, base):
    """Having checked that the example itself is right."""
    cards = tuple(example.cards)
    if answer == "table":
        cells = [(i - base, j - base, value) for i, j, value in example.cells]
        right = table_by(best, view, cards)
        assert sorted(cells) == [(i, j, right(i, j)) for i, j in marked_places(view, cards)]
        return tables_that_miss(view, cards, cells)
    if answer == "choice":
        i, j = example.arguments["i"] - base, example.arguments["j"] - base
        assert (i, j) in marked_places(view, cards)
        cards = cards[i : j + 1]
    if answer in ("move", "choice"):
        accepted = {side.strip('"') for side in example.accepted}
        assert accepted == set(oracle.solution(cards)["best"])
        return {name for name, sides in WRONG_SIDES.items() if sides(cards).isdisjoint(accepted)}
    assert example.accepted == [worded(answer, RIGHT_TOTALS.get(answer, best), cards)]
    return functions_that_miss(answer, cards, *example.accepted)


@pytest.mark.parametrize(("answer", "view"), QUESTIONS)
def test_a_method_that_the_marker_can_fail_fails_an_example(answer, view):
    for base in (0, 1):
        for lab in labs(answer, view, base):
            short_rows, _long = lab.questions[0].kind.rows(lab.domain)
            possible = set().union(*(mistakes_on(answer, view, cards) for cards in short_rows))
            shown = (exposed_by(example, answer, view, base) for example in examples_of(lab))
            assert possible
            assert possible - set().union(*shown) == set(), lab.domain


@pytest.mark.parametrize(("answer", "view"), QUESTIONS)
def test_examples_are_few_short_and_like_the_lab_s_rows(answer, view):
    for lab in labs(answer, view):
        examples, domain = examples_of(lab), lab.domain
        rows = [tuple(example.cards) for example in examples]
        assert len(rows) <= (7 if answer == "choice" else 6)
        assert max(map(len, rows)) <= 7
        assert all(map(lab.questions[0].kind.narrowed(domain).allows, rows))
        assert (min(map(min, rows)) < 0) is not domain.positive
        # No other row shows up a greedy opening, or greedy's verdict where player 1 always wins.
        if answer != "move" and not (answer in ("wins", "not-loses") and domain.even):
            assert all(played("greedy", min, "L", cards) == best(cards) for cards in rows)
        # In player 1's view of an even row, the last card is never player 1's to take.
        if answer == "choice" and not (view == "player1" and domain.even):
            assert any(each.arguments["i"] == each.arguments["j"] for each in examples)


@pytest.mark.parametrize("language", ["notebook", "c", "java", "ocaml"])
def test_every_language_has_the_examples_of_python(language):
    usual = [each for each in QUESTIONS if each[0] in ("greedy", "table", "choice", "parity")]
    for answer, view in usual:
        for lab in labs(answer, view, base=1):
            for ours, python in zip(examples_of(lab, language), examples_of(lab), strict=True):
                assert ours._replace(accepted=[]) == python._replace(accepted=[])
                assert initials(ours.accepted) == initials(python.accepted)


def initials(answers):
    return [each.strip("\"'")[0] if isinstance(each, str) else each for each in answers]
