"""Labs, and work that answers them."""

import json

from tests.helpers.samples import source

LAB = """format = 1
[credit]
slow = 0.5
nearly = 0.25
[[question]]
name = "A"
function = "glouton"
answer = "greedy"
points = 3
[[question]]
function = "table"
answer = "table"
points = 8
[[question]]
function = "choix"
answer = "choice"
points = 4.5
"""
CHOICE = """def choix(v, t, i, j):
    return "G" if i == j or t[i + 1][j] <= t[i][j - 1] else "D"
"""
RIGHT = source("<greedy>\n<table>\n") + CHOICE
TABLE = """def f(c):
    n = len(c)
    t, s = [[0] * n for _ in c], [0, *accumulate(c)]
    for i in range(n - 1, -1, -1):
        t[i][i] = c[i]
        for j in range(i + 1, n):
            t[i][j] = s[j + 1] - s[i] - min(t[i + 1][j], t[i][j - 1])
    return t
"""
RUNNING_SUM = "s[j + 1] - s[i]"
CUBIC = TABLE.replace(RUNNING_SUM, "sum(c[i : j + 1])")


def one_question(**keys):
    return "[[question]]\n" + "".join(f"{key} = {json.dumps(keys[key])}\n" for key in keys)


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": source(c)} for c in cells]})


# A table and the parity sum, out of 10.
SHORT_LAB = one_question(name="Q2", function="fill_table", answer="table", points=8)
SHORT_LAB += one_question(name="Q4", function="parity", answer="parity", points=2)
PARITY = "def parity(v):\n    return max(sum(v[::2]), sum(v[1::2]))\n"
FILL = TABLE.replace("def f", "def fill_table")
RIGHT_TABLE, WRONG_TABLE = FILL + PARITY, FILL.replace("- min", "- max") + PARITY

# One question, in which an imperfect answer would earn something.
ONE_TOTAL = "[credit]\nnearly = 0.5\nslow = 0.5\n" + one_question(function="best", answer="first")
RIGHT_TOTAL = "<total>\ndef best(v):\n    return total(v)\n"
