"""Reading lab.toml, which is a stored format."""

from decimal import Decimal

import pytest

from tests.helpers.labs import LAB
from twoends import TwoEndsError
from twoends.marking.lab_file import parsed_lab


def test_the_defaults_never_change():
    lab = parsed_lab('[[question]]\nanswer = "choice"\nfunction = "f"\n')
    assert (lab.has_checker, tuple(lab.credit)) == (False, (0, 0, 0))
    assert lab.domain._asdict() == {
        "least_cards": 1,
        "most_cards": 12,
        "most_value": 1000,
        "seed": 2015,
        **dict.fromkeys(["positive", "even", "odd_total", "short"], False),
    }
    [question] = lab.questions
    assert (question.name, question.arguments) == ("Q1", ("cards", "table", "i", "j"))
    assert (question.view, question.base, question.layout) == ("mover", 0, "counted")
    assert (question.points, question.complexity) == (1, "")


def test_every_key_is_read():
    lab = parsed_lab(
        """checker = true
        credit = { slow = 1, nearly = 0.5, complexity = 0 }
        [rows]
        min_cards = 6
        max-cards = 20
        max-value = 5000
        seed = 0
        positive = true
        short = true
        [[question]]
        answer = "table"
        function = "Game.tv"
        construct = ["cards"]
        arguments = ["n"]
        view = "margin"
        base = 1
        points = 1.005
        complexity = "n^3"
        [[question]]
        name = " Whole "
        answer = "both"
        layout = "cases"
        files = ["a.in", "a.out"]
        points = 0
        """
    )
    method, whole = lab.questions
    assert (lab.has_checker, tuple(lab.credit), lab.out_of) == (True, (1, 0.5, 0), Decimal("1.01"))
    assert tuple(lab.domain) == (20, 5000, True, False, False, 0, True, 6)
    assert (method.given, method.view, method.base) == (("cards", "n"), "margin", 1)
    assert method.degree == 3
    assert (whole.name, whole.layout, whole.files) == ("Whole", "cases", ("a.in", "a.out"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "points = 3",
            "pionts = 3",
            "question A: there is no key 'pionts'; the nearest is 'points'",
        ),
        ('"greedy"', '"gredy"', "no answer 'gredy'; the nearest is 'greedy'"),
        ("[credit]", "[credits]", "the nearest is 'credit'"),
        ("[credit]", "[rows]\nmax-cards = 5\n[credit]", "max-cards must be a whole number from 12"),
        ("[credit]", "[rows]\neven = 1\n[credit]", "even must be true or false, not 1"),
        ("slow = 0.5", "slow = 50", "slow must be a number from 0 to 1, not 50"),
        ("points = 8", "points = nan", "question 2: points must be a number"),
        ("points = 8", 'points = "8"', "not '8'"),
        ("points = 8", "points = 4,5", "not valid TOML"),
        ("points = 8", "base = true", "base must be a whole number from 0 to 1, not true"),
        ("points = 8", 'view = "margins"', "the nearest is 'margin'"),
        ("points = 8", 'arguments = ["card"]', "the nearest is 'cards'"),
        ("points = 8", 'arguments = ["n"]', "must include cards"),
        ("points = 8", 'construct = ["cards"]', "is for a method"),
        ("points = 8", 'name = "A"', "the same name"),
        ("points = 4.5", 'arguments = ["table", "i"]', "must include j"),
        ('function = "choix"', "", "it needs a function"),
        ('"choix"', '"choix(v)"', "function must be a name"),
        ('answer = "table"', "", "it needs an answer"),
        ("points = 8", 'layout = "row"', "layout is for a whole program"),
        ('"greedy"', '"counterexample"\narguments = ["n"]', "takes no arguments"),
        ("points = 8", 'view = "player1"\narguments = ["table"]', "must include cards"),
        (LAB, '[[question]]\nanswer = "first"\npoints = 0', "no question has any points"),
        (LAB, '[[question]]\nanswer = "first"\nfiles = ["../a"]', "one or two names"),
        (LAB, '[[question]]\nanswer = "first"\nfiles = ["a", "b", "c"]', "one or two names"),
        ("format = 1", "format = 2", "a later twoends"),
        (LAB, "", "it needs questions"),
        (LAB, '[question]\nanswer = "first"', "[[question]]"),
    ],
)
def test_a_mistyped_lab_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(TwoEndsError) as refusal:
        parsed_lab(LAB.replace(old, new))
    assert cause in str(refusal.value)
    assert "\n" not in str(refusal.value)
