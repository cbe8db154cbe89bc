import pickle
from array import array
from decimal import Decimal
from enum import IntEnum
from fractions import Fraction

import numpy as np
import pytest

from tests import oracle
from twoends import TwoEndsError, best_line, build_table, solve
from twoends.solver.gate import chunks_of


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("kind", ["i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"])
def test_every_integer_type_and_byte_order(path, kind, order, tmp_path):
    limits = np.iinfo(kind)
    cards = [3, 1, 7, 100, 2, 5, 9, limits.max, limits.min, limits.max - 1, 4, limits.max]
    for row in (cards[:7], cards):
        # A native array comes first: Numba would then misread a read-only swapped one.
        solve(np.arange(9))
        np.save(tmp_path / f"{len(row)}.npy", np.array(row, dtype=order + kind))
        mapped = np.load(tmp_path / f"{len(row)}.npy", mmap_mode="r")
        assert vars(solve(mapped)) == oracle.solution(row)
        assert vars(solve(list(mapped))) == oracle.solution(row)
        assert oracle.is_perfect(row, best_line(mapped))
        assert build_table(mapped).cards == tuple(row)


def test_other_containers_of_integers(path):
    cards = np.array(oracle.EXERCISE)
    unaligned = np.frombuffer(b"\0" + cards.tobytes(), dtype=np.int64, offset=1)
    Rank = IntEnum("Rank", "ACE TWO")
    for row in (
        cards[::-1],
        cards[::3],
        unaligned,
        cards.astype(np.longlong),
        np.broadcast_to(7, 9),
        np.array([1, 2**70, 3], dtype=object),
        [np.int64(-1), np.uint64(2**63), 1],
        array("h", [1, 9, 2]),
        range(-3, 9),
        [Rank.ACE, Rank.TWO],
    ):
        assert vars(solve(row)) == oracle.solution(map(int, row))
        assert set(map(type, build_table(row).cards)) == {int}
    # Most processors read an unaligned array correctly, so no result would show one.
    assert next(chunks_of(unaligned)).flags.aligned


@pytest.mark.parametrize("function", [solve, best_line, build_table])
@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ([], "no cards"),
        (np.array([]), "no cards"),
        ([1, 2.0], "card 2 is not an integer: 2.0"),
        ([1] * 70_000 + [None], "card 70001|more than"),
        ([True], "bool"),
        ([np.True_], "bool"),
        (["4"], "str"),
        ([Fraction(4)], "Fraction"),
        ([Decimal(4)], "Decimal"),
        ([np.timedelta64(4, "s")], "timedelta"),
        ([np.ma.masked], "Masked"),
        ([np.ma.array(3, mask=True)], "Masked"),
        ([[1, 2]], "list"),
        ("428", "not str"),
        (b"428", "not bytes"),
        (4, "not int"),
        (None, "not NoneType"),
        ({1, 2}, "in order"),
        ({1: 2}, "in order"),
        (np.array([1, 2**63, -1]), "float64"),
        (np.array([True]), "bool"),
        (np.array([1], dtype="m8[s]"), "timedelta"),
        (np.array([1, 2.5], dtype=object), "card 2"),
        (np.ma.array([1, 2], mask=[0, 1]), "masked"),
        (np.ones((2, 2), dtype=int), "has 2"),
        (np.array(3), "has 0"),
    ],
)
def test_nothing_is_cast(function, cards, cause):
    with pytest.raises(TwoEndsError, match=cause):
        function(cards)


def test_an_error_survives_pickling():
    with pytest.raises(ValueError, match="card 2") as caught:
        solve([1, "{x}"])
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
