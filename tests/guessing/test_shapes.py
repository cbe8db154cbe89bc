"""Programs in the shapes that people hand in. Their truth is model-labelled."""

import json
import re

import pytest

import twoends
from tests import oracle
from tests.helpers.samples import record_of, require_tools, shapes, source, write
from twoends.marking.kinds.set_strategies import VsGreedy


@pytest.mark.sweep
@pytest.mark.parametrize("shape", list(shapes()), ids=lambda shape: shape.name)
def test_the_truth_or_else_the_cause(run, require, folder, shape):
    require_tools(require, shape)
    write(folder, shape.files)
    out = run(["check", *shape.arguments]).out
    verdict, mistake, words = shape.verdict, shape.mistake, shape.words
    assert out.lower().startswith(verdict.replace("-", " ")), out
    assert re.findall(r"Mistake: ([\w-]+)", out) == ([mistake] if mistake else [])
    assert words in " ".join(out.split())


def test_the_flags_with_which_it_passes_are_given(check):
    winner = "<total>\ndef f(v):\n    return max(total(v), sum(v) - total(v))\n"
    record = record_of(check(winner, "--json"))
    assert (record["passes_with"], "winner's total" in record["warnings"][0]) == (["--even"], True)
    assert "passes with --positive --even --odd-total" in " ".join(
        check("f = lambda v: True").out.split()
    )
    assert "passes_with" not in record_of(check("<greedy>\n", "--json"))


def test_a_constant_1_is_a_yes_even_where_it_is_often_the_margin(check):
    record = record_of(check("f = lambda v: 1", "--positive --even --odd-total --json"))
    assert (record["verdict"], record["answer"]) == ("correct", "wins")


def test_a_declared_layout_is_the_only_one_tried(check):
    program = "<total>\nprint(total(list(map(int, input().split()))))\ndel total\n"
    program = (
        "def main():\n"
        + "".join(f"    {line}\n" for line in source(program).splitlines())
        + "main()\n"
    )
    assert 'layout = "row"' in check(program).out
    assert "ignores its input" in check(program, "--layout counted").out


def test_a_memo_kept_from_one_case_to_the_next_is_wrong(check):
    program = """@cache
def f(i, j):
    return 0 if i > j else max(v[i] - f(i + 1, j), v[j] - f(i, j - 1))
for _ in range(int(input())):
    n, v = int(input()), list(map(int, input().split()))
    print(f(0, n - 1))
"""
    record = record_of(check(program, "--json"))
    assert (record["verdict"], "second call" in record["warnings"][0]) == ("wrong", True)
    mended = program.replace("    print(", "    f.cache_clear()\n    print(")
    assert record_of(check(mended, "--json"))["verdict"] == "correct"


def test_a_table_sized_for_twenty_cards_passes_on_short_rows(check):
    program = "<total>\ndef f(v):\n    return ([0] * 21)[len(v)] + total(v)\n"
    assert record_of(check(program, "--json"))["passes_with"] == ["--short"]
    assert "rows of 19 and 20" in check(program, "--short").out
    assert check(program, "--short --max-cards 20").out.startswith("Correct")
    assert check(program.replace("21", "20"), "--short").out.startswith("Crash")
    assert "drop --short or --max-cards" in check(program, "--short --max-cards 21").err


def test_a_slip_on_one_card_does_not_hide_the_layout(check):
    program = """words = open("game1.in").read().split()
v = list(map(int, words[1:]))[: int(words[0])]
first = list(v)
for gap in range(1, len(v)):
    first = [sum(v[i : i + gap + 1]) - min(first[i : i + 2]) for i in range(len(v) - gap)]
with open("game1.out", "w") as out:
    print(first[0], sum(v) - first[0], *v * (len(v) == 1), file=out)
"""
    record = record_of(check(program, "--positive --json"))
    assert (record["answer"], len(record["counterexample"]["cards"])) == ("both", 1)


def test_a_c_bool_is_never_read_as_a_number(check, require):
    require("gcc")
    program = "bool wins(int *v, int n) { return v[0] > v[n - 1]; }\n"
    assert record_of(check(program, "--positive --json", "a.c"))["answer"] in ("wins", "not-loses")


@pytest.mark.sweep
def test_cpp_gets_the_headers_that_its_words_call_for(check, require):
    require("g++")
    program = """int margin(vector<int> v) {
    map<pair<int, int>, int> known;
    function<int(int, int)> best = [&](int i, int j) {
        if (i > j) return 0;
        if (!known.count({i, j})) known[{i, j}] = max(v[i] - best(i + 1, j), v[j] - best(i, j - 1));
        return known[{i, j}];
    };
    priority_queue<int> unused;
    cerr << "done" << endl;
    return best(0, v.size() - 1);
}
"""
    assert record_of(check(program, "--json", "a.cpp"))["verdict"] == "correct"


@pytest.mark.sweep
def test_a_judge_s_size_finds_an_array_that_is_too_small(check, require):
    require("gcc")
    program = """#include <stdio.h>
long long v[10000], d[10000];
int main(void) {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%lld", &v[i]), d[i] = v[i];
    for (int gap = 1; gap < n; gap++)
        for (int i = 0; i + gap < n && i < LIMIT; i++)
            d[i] = v[i] - d[i + 1] > v[i + gap] - d[i] ? v[i] - d[i + 1] : v[i + gap] - d[i];
    printf("%lld", d[0]);
}
"""
    for limit, verdict in ((5000, "correct"), (1000, "wrong")):
        result = check(program.replace("LIMIT", str(limit)), "--max-cards 5000 --json", "a.c")
        assert json.loads(result.out)["verdict"] == verdict
    assert "at most 1000 cards" in check("", "--answer table --max-cards 1001").err


def test_a_missing_compiler_names_its_students_before_any_work(run, folder, monkeypatch):
    monkeypatch.setenv("PATH", str(folder))
    ran = f"def f(v):\n    return open({str(folder / 'ran')!r}, 'w')\n"
    write(folder, {"c/a/a.py": ran, "c/a/page.js": "", "c/b.java": "", "c/c.java": "", "c/d.c": ""})
    result = run("grade c --answer first -o marks.csv --no-isolate")
    assert (result.status, "(javac: b, c; gcc: d)" in result.err) == (2, True)
    assert not (folder / "ran").exists()


def test_test_data_agree_with_the_oracle(run, folder):
    def cases(options):
        assert run(f"testdata -o data {options}").status == 0
        texts = {
            path.read_text(): path.with_suffix(".ans").read_text()
            for path in folder.glob("data/*.in")
        }
        return {tuple(map(int, text.split()[1:])): answer.split() for text, answer in texts.items()}

    both = cases("--answer both")
    assert len(both) > 100
    assert all(answer == list(map(str, oracle.totals(row))) for row, answer in both.items())
    moves = cases("--answer move --odd-total --seed 0")
    assert all(sum(row) % 2 and tuple(moves[row]) == oracle.solution(row)["best"] for row in moves)
    assert cases("--answer both") == both != cases("--answer both --seed 1")


def test_the_long_rows_against_greedy():
    cards = tuple((k * k * 7919) % 23 - 5 for k in range(1, 302))
    assert VsGreedy().expected(cards) == twoends.duel(cards, "best-response", "greedy").margin
