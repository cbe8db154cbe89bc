"""Long input follows the rules of short input, on either path, wherever it is cut."""

import random

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from twoends import solve
from twoends.reading import shares, sources, stretches, tokens

ALONG = [" ", ",", ", ", ";", "\t", "  ", " ; "]
DOWN = ["\n", "\r\n", ",\n", ";\n", " \n", "\n\n", "\t\n", "\n  "]
ODDITIES = [
    *ALONG, *DOWN, "-", "+", "−", ".0", ",0", ",5", ",000", " 234", "\xa0234", "e2", "x", "é", '"',
    '""', '"7"', "[", "]", "(2)", "\n# 1 2\n", "\n;;\n", "0", "007", "9" * 18, "9" * 19, "...",
    "\n1 234\n", "\n4,0\t\n", "\n1 234;5\n", "\n4,5 2,5\n",
]  # fmt: skip


@st.composite
def texts(draw):
    """Long plain runs, so that the kernel takes part, with anything at all between them."""
    chance = random.Random(draw(st.integers(0, 10**6)))
    parts = [draw(st.sampled_from(["", "", "[", "title\n", "sep=;\n", "700\n", "2\n600\n"]))]
    along, down = draw(st.sampled_from(ALONG)), draw(st.sampled_from(DOWN))
    for _ in range(draw(st.integers(1, 3))):
        width = draw(st.sampled_from([1, 2, 3, 50, 10**6]))
        low, high = draw(st.sampled_from([(0, 9), (1, 999), (-(10**18), 10**18), (-99999, 10**9)]))
        suffix = draw(st.sampled_from(["", "", ".0"]))
        for index in range(draw(st.sampled_from([3, 40, 700]))):
            gap = down if index % width == 0 else along
            parts.append(gap * bool(index) + str(chance.randint(low, high)) + suffix)
        parts += draw(
            st.lists(st.sampled_from([along, down]) | st.sampled_from(ODDITIES), max_size=3)
        )
    return "".join(parts) + "]" * (parts[0] == "[")


@pytest.fixture(scope="session")
def read_by(read):
    def read_by(text, layout, *, compiled, block):
        notices = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(tokens, "CARDS_BEFORE_COMPILING", 0 if compiled else 10**9)
            patch.setattr(sources, "BLOCK_BYTES", block)
            patch.setattr(shares, "SMALLEST_SHARE", 100)
            patch.setattr(stretches, "_SHARES", 3)
            return read(text, layout, notices=notices), notices

    return read_by


@settings(max_examples=500)
# Chance seldom puts a "4,0" that is one card after gaps that would make it two.
@example("1,2,3\t\n" * 50 + "4,0\t\n" + "1,2,3\t\n" * 50, "row", 9000)
@example("[" + "1;" * 1500 + "1]\n" + "5;" * 50 + "5\n4,0\n" + "1\n" * 50, "per-line", 9000)
@given(
    texts(),
    st.sampled_from([None, "row", "row", "per-line", "per-line", "counted", "cases"]),
    st.integers(1, 9000),
)
def test_both_paths_agree_wherever_the_text_is_cut(read_by, text, layout, block):
    plain = read_by(text, layout, compiled=False, block=1 << 20)
    assert read_by(text, layout, compiled=True, block=block) == plain


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from([*ODDITIES, "1", "12", "345"])), st.sampled_from([None, "per-line"])
)
def test_any_short_text_gives_cards_or_a_one_line_error(read_by, parts, layout):
    plain = read_by("".join(parts), layout, compiled=False, block=1 << 20)
    assert read_by("".join(parts), layout, compiled=True, block=1) == plain
    assert plain[0].isprintable() if isinstance(plain[0], str) else all(plain[0])


@pytest.mark.parametrize("gap", [*ALONG, *DOWN, ".0\n"])
def test_the_kernel_takes_nearly_all_of_a_plain_text(read_by, monkeypatch, gap):
    chance = random.Random(1)
    cards = [chance.randint(-(10**size), 10**size) for size in range(18) for _ in range(1000)]
    chance.shuffle(cards)
    taken, take = [], stretches.Stretches.take

    def counting(*arguments):
        stretch = take(*arguments)
        taken.append(0 if stretch is None else len(stretch))
        return stretch

    monkeypatch.setattr(stretches.Stretches, "take", counting)
    text = gap.join(map(str, cards))
    assert read_by(text, None, compiled=True, block=30_000) == ([cards], [])
    assert sum(taken) > 0.95 * len(cards)


def test_a_late_fault_has_its_exact_place(read_by):
    text = "12 34\n" * 50_000 + "5 " * 50_000 + "oops"
    error, _ = read_by(text, "row", compiled=True, block=70_001)
    assert error == 'line 50001, column 100001: "oops" is not a number'


@pytest.mark.parametrize("dtype", ["<i8", ">i8", ">u2", "i1"])
def test_npy_files(run, tmp_path, dtype):
    cards = np.random.default_rng(3).integers(0, 100, 5000)
    np.save(tmp_path / "row.npy", cards.astype(dtype))
    result = run(["solve", "-f", tmp_path / "row.npy", "--only", "first"])
    assert result.out == f"{solve(cards.tolist()).first}\n"


@pytest.mark.parametrize(
    ("array", "cut", "words"),
    [
        (np.array([1.0, 2.0]), None, "float64"),
        (np.array([[1, 2]]), None, "one dimension"),
        (np.array([1, 2], dtype=object), None, "Python objects"),
        (np.array([], dtype=int), None, "no cards"),
        (np.arange(100), -8, "cut short"),
        (np.arange(100), 20, "cut short"),
    ],
)
def test_bad_npy_files(run, tmp_path, array, cut, words):
    path = tmp_path / "row.npy"
    np.save(path, array)
    path.write_bytes(path.read_bytes()[:cut])
    result = run(["solve", "-f", path])
    assert result.status == 2
    assert words in result.err
    assert "pickle" not in result.err
