import json
from itertools import islice

import numpy as np
import pytest

from tests import oracle

ROW = " ".join(map(str, oracle.EXERCISE))


def test_the_exercise(run):
    out = run(f"solve {ROW}").out
    assert "65–29, player 1 wins by 36" in out
    assert "Open right: it guarantees 65, and left only 63" in out
    assert out.splitlines()[-1].split() == ["10", "2", "(6,", "6)", "left", "2", "65–29"]


def test_json_is_the_contract_in_any_language(run):
    assert run(f"solve {ROW} --json --with-line --lang fr").out == (
        '{"n": 10, "first": 65, "second": 29, "margin": 36, "winner": 1, "left": 63, "right": 65, '
        '"best": ["R"], "line": "RLRRRLLLLL"}\n'
    )


@pytest.mark.parametrize(
    ("arguments", "stdin", "out"),
    [
        ("-5 --only both", "", "-5 0\n"),
        ("--only margin 4 -2 -8", "", "-2\n"),
        ("--only first -- -1 -2", "", "-1\n"),
        ("'[4;2;8]' --only second", "", "4\n"),
        (f"{ROW} --at 3 6 --only both", "", "53 14\n"),
        ("--only first", "4\n4 5 1 3\n", "8\n"),
        ("-f - --layout per-line --only both", "1 2\n3\n", "2 1\n3 0\n"),
        ("9e999 9e999 9e999 --only first", "", f"{18 * 10**999}\n"),
    ],
)
def test_bare_numbers(run, arguments, stdin, out):
    assert run(f"solve {arguments}", stdin) == (0, out, "")


def test_several_games_get_a_line_each(run):
    lines = run("solve --layout per-line", "1 1\n1 3 1").out.splitlines()
    assert [line.split(". ")[0] for line in lines] == ["Game 1", "Game 2"]
    assert "1–1, a draw" in lines[0]
    assert "2–3, player 2 wins by 1" in lines[1]


def test_a_configuration_keeps_the_row_s_numbering(run):
    assert run(f"solve {ROW} --at 3 6").out.splitlines()[5].split()[2:4] == ["(3,", "6)"]


def test_a_configuration_and_a_line_in_a_long_stream(run):
    cards = np.random.default_rng(1).integers(-99, 99, 70_000).tolist()
    result = run("solve --at 65400 65640 --with-line --json", " ".join(map(str, cards)))
    answer, piece = json.loads(result.out), cards[65399:65640]
    assert answer["first"] == oracle.totals(tuple(piece))[0]
    assert oracle.is_perfect(piece, answer["line"])


@pytest.mark.parametrize(
    ("arguments", "stdin", "words"),
    [
        ("", "", "no cards"),
        ("4 x 8", "", 'argument 2: "x"'),
        ("4.5", "", "fraction"),
        (f"{ROW} --at 7 3", "", "(7, 3)"),
        ("1 2 --at -1 2", "", "(-1, 2)"),
        ("1 2 --at 3 4", "", "ends at card 2"),
        ("-f nowhere.txt", "", "cannot read nowhere.txt: no such file"),
        ("-f .", "", "cannot read ."),
        (__file__, "", "put -f before it"),
        ("--layout counted", "1 5\n3 1 2", "cut short"),
    ],
)
def test_bad_input_gets_one_line_and_no_result(run, arguments, stdin, words):
    status, out, err = run(f"solve {arguments}", stdin)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err


def euler_477():
    card = 0
    while True:
        yield card
        card = (card * card + 45) % 1_000_000_007


@pytest.mark.parametrize(
    ("n", "first"), [(2, 45), (4, 4284990), (100, 26365463243), (10_000, 2495838522951)]
)
def test_project_euler_477(run, n, first):
    assert run("solve --only first", " ".join(map(str, islice(euler_477(), n)))).out == f"{first}\n"


def test_project_euler_477_in_full_from_a_npy_file(run, tmp_path):
    seen = {}
    for card in euler_477():
        if card in seen:
            break
        seen[card] = len(seen)
    lead_in, cycle = np.split(np.array(list(seen), dtype=np.int32), [seen[card]])
    path = tmp_path / "euler.npy"
    np.save(path, np.concatenate([lead_in, np.resize(cycle, 10**8 - len(lead_in))]))
    out = run(["solve", "-f", path, "--only", "first"]).out
    path.unlink()
    assert out == "25044905874565165\n"


def test_each_configuration_asked_for_gets_a_result(run):
    assert run("solve 4 2 8 12 --at 1 2 --at 2 4 --at 1 2 --only both").out == "4 2\n14 8\n4 2\n"
    lines = run("solve --layout per-line --at 1 1 --at 1 2", "4 2\n1 9").out.splitlines()
    assert [line[:34] for line in lines[1:3]] == [
        "Game 1. Perfect play on cards 1..2",
        "Game 2. Perfect play on cards 1..1",
    ]
    assert run("solve 4 2 --at 1 2 --at 1 3")[:2] == (2, "")


def test_a_ring(run):
    record = '{"n": 5, "first": 13, "second": 6, "margin": 7, "winner": 1, "best": [2]}\n'
    assert run("solve --ring 2 9 1 4 3 --json").out == record
    row = run("solve --ring 2 9 1 4 3").out.rpartition(": ")[2]
    assert (row, run(f"solve {row} --only first").out) == ("1 4 3 2\n", "6\n")
    assert run("solve --ring --layout per-line --only first", "7\n1 3 1").out == "7\n4\n"
    for other in ("--at 1 2", "--with-line"):
        assert "cannot be used together" in run(f"solve --ring 1 2 {other}").err
    assert "aux positions 1, 2." in run("solve --ring 5 5 --lang fr").out
