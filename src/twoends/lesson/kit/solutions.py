"""The bodies of the model solution's functions in Python, for any view, base and arguments."""

from collections.abc import Callable
from textwrap import indent

from twoends.game import Side
from twoends.i18n import _
from twoends.lesson.kit.statements import parameter
from twoends.marking.question import Question

# In these, {v} is the cards, and {i} and {j} are the places in it of cards i and j.
_TABLE = """\
n = len({v})
tv = [[0] * {size} for _ in range({size})]
for i in {every_index}:
    tv[i][i] = {single}
for d in range(1, n):
    for i in {every_start}:
        j = i + d
{cell}
"""
_CELLS = {
    "mover": "tv[i][j] = s[{after_j}] - s[{i}] - min(tv[i + 1][j], tv[i][j - 1])",
    "margin": "tv[i][j] = max({v}[{i}] - tv[i + 1][j], {v}[{j}] - tv[i][j - 1])",
    "player1": """\
if (n - d) % 2 == 1:
    tv[i][j] = max({v}[{i}] + tv[i + 1][j], {v}[{j}] + tv[i][j - 1])
else:
    tv[i][j] = min(tv[i + 1][j], tv[i][j - 1])""",
}
_SUMS = "s = [0]\nfor x in {v}:\n    s.append(s[-1] + x)\n"
_LEFT_IS_BEST = {
    "mover": "tv[i + 1][j] <= tv[i][j - 1]",
    "margin": "tv[i][i] - tv[i + 1][j] >= tv[j][j] - tv[i][j - 1]",
    "player1": "{v}[{i}] + tv[i + 1][j] >= {v}[{j}] + tv[i][j - 1]",
}
_WHOLE_ROW = "tv[{first}][{last}]"
_FROM_THE_TABLE = {
    "first": _WHOLE_ROW,
    "margin": f"2 * {_WHOLE_ROW} - s[n]",
    "both": f"{_WHOLE_ROW}, s[n] - {_WHOLE_ROW}",
    "wins": f"2 * {_WHOLE_ROW} > s[n]",
    "not-loses": f"2 * {_WHOLE_ROW} >= s[n]",
    "move": "{left} if n == 1 or tv[{first} + 1][{last}] <= tv[{first}][{last} - 1] else {right}",
    "table": "tv",
}
_WITHOUT_A_TABLE = {
    "greedy": """\
i, j, scores = 0, len({v}) - 1, [0, 0]
for k in range(len({v})):
    if {v}[i] >= {v}[j]:
        scores[k % 2] += {v}[i]
        i += 1
    else:
        scores[k % 2] += {v}[j]
        j -= 1
return scores[0]""",
    "counterexample": "return [1, 1, 3, 2]",
    "parity": "return max(sum({v}[0::2]), sum({v}[1::2]))",
    "vs-greedy": """\
n = len({v})
m = [0] * (n + 1)
for d in range(n):
    for i in range(n - d):
        a, b = {v}[i], {v}[i + d]
        if (n - d) % 2 == 1:
            m[i] = max(a + m[i + 1], b + m[i])
        else:
            m[i] = m[i + 1] - a if a >= b else m[i] - b
return m[0]""",
}


def solution(question: Question, side_code: Callable[[Side], str]) -> str:
    base = question.base
    fields = {
        "v": parameter("cards"),
        "i": "i - 1" if base else "i",
        "j": "j - 1" if base else "j",
        "after_j": "j" if base else "j + 1",
        "first": base,
        "last": "n" if base else "n - 1",
        "size": "(n + 1)" if base else "n",
        "every_index": "range(1, n + 1)" if base else "range(n)",
        "every_start": "range(1, n - d + 1)" if base else "range(n - d)",
        "left": side_code(Side.LEFT),
        "right": side_code(Side.RIGHT),
    }
    return _body(question).format_map(fields).replace("range((n + 1))", "range(n + 1)")


def _body(question: Question) -> str:
    answer, view = question.answer, question.view
    if answer in _WITHOUT_A_TABLE:
        return _WITHOUT_A_TABLE[answer]
    if answer in _FROM_THE_TABLE:
        return f"{_filling(view if answer == 'table' else 'mover')}return {_FROM_THE_TABLE[answer]}"
    choice = "return {left} if i == j or " + _LEFT_IS_BEST[view] + " else {right}"
    if "table" in question.arguments:
        return choice
    return f"a, b = i, j\n{_filling(view)}i, j = a, b\n{choice}"


def _filling(view: str) -> str:
    single = "{v}[{i}] if n % 2 == 1 else 0" if view == "player1" else "{v}[{i}]"
    order = _("Shortest configurations first: a cell reads two of the diagonal before its own.")
    table = _TABLE.replace("{single}", single).replace("{cell}", indent(_CELLS[view], " " * 8))
    table = table.replace("for d in", f"# {order}\nfor d in")
    sums = _("s[k] is the sum of the first k cards.")
    return f"# {sums}\n{_SUMS}{table}" if view == "mover" else table
