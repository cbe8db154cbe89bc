import pytest

from twoends.game import Side
from twoends.marking.kinds.printed import SIDE_WORDS, TRUTH_WORDS, last_numbers, last_word


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("65 29\n\n", [65, 29]),
        ("65\r\n29\r\n", [65, 29]),
        ("Score : 65-29.", [65, 29]),
        ("-5--3", [-5, -3]),
        ("(np.int64(65), np.int64(−29))", [65, -29]),
        ("65.000000 2.9e+01", [65, 29]),
        ("65,29", [65, 29]),
        ("32.5 0", [32.5, 0]),
        ("J1=1, J2=2 (0.3 ms)", [1, 2]),
        ("65 29 in 1.2e-05 s", [65, 29]),
        ("65 29 en 3 millisecondes", [65, 29]),
        ("J1 : 6.2e+01, le 2e : 2e+01", [62, 20]),
        ("65 s'il joue bien, et 29 au joueur 2", [65, 29]),
        ("nothing", []),
    ],
)
def test_numbers(text, numbers):
    assert last_numbers(text, 2, skip_labels=True)[0] == numbers


@pytest.mark.parametrize(
    ("text", "truth"),
    [("Oui, de 1 point", True), ("FALSE", False), ("1", True), ("10", None), ("-1", None)],
)
def test_truth(text, truth):
    assert last_word(text, TRUTH_WORDS)[0] is truth


def test_a_label_or_an_article_is_no_answer():
    assert last_word("Le joueur 1 perd", TRUTH_WORDS)[0] is None
    assert last_word("G, c'est l'optimum d'office", SIDE_WORDS)[0] == (Side.LEFT,)
