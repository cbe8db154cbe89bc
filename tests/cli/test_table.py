import csv
import json
import re

import pytest

from tests import oracle

ROW = " ".join(map(str, oracle.EXERCISE))
FIRST_ROW = ["4", "4", "10", "16", "55", "57", "22", "66", "29", "65"]


def test_json(run):
    assert run("table 1 3 1 --json").out == (
        '{"cards": [1, 3, 1], "view": "mover", '
        '"rows": [[1, 3, 2], [null, 3, 3], [null, null, 1]]}\n'
    )
    assert json.loads(run("table 1 3 --view move --json").out)["rows"] == [
        [["L", "R"], ["R"]],
        [None, ["L", "R"]],
    ]


def test_csv(run):
    rows = list(csv.reader(run(f"table {ROW} --format csv").out.splitlines()))
    assert rows[0] == ["mover", *map(str, range(1, 11))]
    assert rows[1] == ["1", *FIRST_ROW]
    assert rows[10] == ["10", *[""] * 9, "6"]


@pytest.mark.parametrize(
    ("form", "start", "mark"),
    [("text", " 1   4 │", "65*"), ("markdown", "|  1 (4)", "**65**"), ("latex", "1 & 4 &", "{65}")],
)
def test_drawn_formats_are_labelled_and_marked(run, form, start, mark):
    out = run(f"table {ROW} --format {form}").out
    row = next(line for line in out.splitlines() if line.split()[:3] == start.split()[:3])
    assert re.findall(r"\d+", row)[2:] == FIRST_ROW
    assert mark in row
    assert "View mover" in out
    assert "RLRRRLLLLL" in out
    assert "View margin" in run(f"table {ROW} --format {form} --view margin").out


def test_a_wide_table_is_cut_into_bands_that_lose_nothing(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    lines = run(f"table {ROW}").out.splitlines()
    assert max(map(len, lines)) <= 30
    first_rows = [line.partition("│")[2] for line in lines if line.startswith(" 1   4 │")]
    assert len(first_rows) > 1
    assert re.findall(r"\d+", " ".join(first_rows)) == FIRST_ROW


def test_size_limits(run):
    assert "--format csv" in run("table", "1 " * 201).err
    assert run("table", "1 " * 200).status == 0
    assert run("table --format csv", "1 " * 201).out.count("\n") == 202
    for command in ("table --json", "play -f -"):
        assert "over 2 GiB; solve" in run(command, "1 " * 23_170).err
