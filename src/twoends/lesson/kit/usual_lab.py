"""The exercise's four questions as a lab.toml, commented for the teacher who edits it."""

from textwrap import wrap

from twoends.i18n import _
from twoends.marking.lab_file import FORMAT


def usual_lab() -> str:
    questions = (
        ("Q1a", _("greedy_total"), "greedy", 3, ""),
        ("Q1b", _("find_counterexample"), "counterexample", 2, ""),
        ("Q2", _("fill_table"), "table", 8, _table_keys()),
        ("Q3", _("best_choice"), "choice", 5, _choice_keys()),
        ("Q4", _("parity_total"), "parity", 2, ""),
    )
    introduction = _(
        "The questions of a twoends lab. Rename a function, drop a question, or change its points, "
        "its base or its view; then write the kit again with: twoends lab --lab lab.toml"
    )
    rows = _("The rows on which the functions are tried. The keys are flags of twoends check.")
    credit = _(
        "The share of a question's points for an answer that is right but exponential (slow), or "
        "whose mistake is negative-cards, odd-length, overflow or wrong-quantity (nearly)."
    )
    sections = [
        f"{_comment(introduction)}format = {FORMAT}\n",
        f"{_comment(rows)}[rows]\npositive = false\neven = false\n",
        f"{_comment(credit)}[credit]\nslow = 0.5\nnearly = 0.5\n",
        *(
            f'[[question]]\nname = "{name}"\nfunction = "{function}"\nanswer = "{answer}"\n'
            f"{keys}points = {points}\n"
            for name, function, answer, points, keys in questions
        ),
    ]
    return "\n".join(sections)


def _table_keys() -> str:
    view = _(
        "What a cell holds: the total of the player to move (mover), player 1's total (player1), "
        "or the lead of the player to move (margin)."
    )
    base = _("The first index in the students' code: 0 or 1.")
    return f'{_comment(view)}view = "mover"\n{_comment(base)}base = 0\n'


def _choice_keys() -> str:
    given = _("The function is given the right table, in this question's own view and base.")
    return f'{_comment(given)}arguments = ["cards", "table", "i", "j"]\nview = "mover"\nbase = 0\n'


def _comment(text: str) -> str:
    return "".join(
        f"# {line}\n"
        for line in wrap(text.replace("\N{NO-BREAK SPACE}", " "), 98, break_on_hyphens=False)
    )
