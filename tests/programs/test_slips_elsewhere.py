"""In a lab, a slip costs the questions whose function holds it or uses it, and no other."""

import json
import re
from pathlib import Path

import pytest

from tests.helpers.samples import COMPILERS, write
from twoends.programs.languages.language import Source, language_of

LAB = """format = 1
[rows]
positive = true
[[question]]
name = "first"
function = "counter_example"
answer = "counterexample"
[[question]]
name = "helped"
function = "parity_total"
answer = "parity"
[[question]]
name = "last"
function = "other_example"
answer = "counterexample"
"""
# In each, `larger` is a helper of the second function, and a variable of the last.
C = """#include <stdio.h>
#define COUNT 4

int counter_example(int v[]) {
    v[0] = v[1] = 1; v[2] = 3; v[3] = 2;
    return COUNT;
} /* first */
int sums[2];

int larger(int a, int b) {
    if (a > b) {
        return a;
    } /* helper */
    return b;
}

int parity_total(int n, const int v[]) {
    sums[0] = sums[1] = 0;
    for (int k = 0; k < n; k++) sums[k % 2] += v[k];
    return larger(sums[0], sums[1]);
}

int other_example(int v[]) {
    int larger = 3;
    v[0] = v[1] = 1; v[2] = larger; v[3] = 2;
    return 4;
} /* last */

int main(void) {
    int v[4];
    printf("%d", parity_total(counter_example(v), v));
} /* main */
"""
JAVA = """import java.util.List;

public class Lab {
    static int[] counterExample() {
        return new int[] {1, 1, 3, 2};
    } /* first */
    static int[] sums;
    static { sums = new int[2]; }

    static int larger(int a, int b) {
        if (a > b) {
            return a;
        } /* helper */
        return b;
    }

    static int parityTotal(int[] v) {
        sums[0] = sums[1] = 0;
        for (int k = 0; k < v.length; k++) sums[k % 2] += v[k];
        return larger(sums[0], sums[1]);
    }

    static List<Integer> otherExample() {
        int larger = 3;
        return List.of(1, 1, larger, 2);
    } /* last */

    public static void main(String[] args) {
        System.out.println(parityTotal(counterExample()));
    } /* main */
}
"""
OCAML = """let counter_example () =
  Array.copy ([| 1; 1; 3; 2 |])
let example = counter_example ()

let larger a b =
  let gap = a - b in
  if gap > 0 then a else b

let parity_total example =
  let sums = [| 0; 0 |] in
  Array.iteri (fun k x -> sums.(k mod 2) <- sums.(k mod 2) + x) example;
  larger sums.(0) sums.(1)

let other_example () =
  let larger = 3 in
  [ 1; 1; larger; 2 ]

let () =
  print_int (parity_total example)
"""
JAVASCRIPT = """function counterExample() {
  return [1, 1, 3, 2];
} /* first */
const sums = [];
for (let k = 0; k < 2; k++) sums.push([0]);

const larger = (a, b) => {
  if (a > b) {
    return a;
  } /* helper */
  return b;
};

function parityTotal(v) {
  sums[0][0] = sums[1][0] = 0;
  v.forEach((x, k) => (sums[k % 2][0] += x));
  return larger(sums[0][0], sums[1][0]);
}

function otherExample() {
  const larger = 3;
  return [1, 1, larger, 2];
} /* last */

console.log(parityTotal(counterExample()));
"""
PROGRAMS = {"a.c": C, "a.cpp": C, "a.java": JAVA, "a.ml": OCAML, "a.js": JAVASCRIPT}
# The file, a text and what the slip makes of it, the question lost, and the line that is blamed.
SLIPS = [
    ("a.c", "return COUNT;", "return COUNT", "first", 7),
    ("a.c", "} /* first */", "", "first", 6),
    ("a.c", "} /* helper */", "", "helped", 15),
    ("a.c", "int sums[2];", "int sums[2]", "helped", 8),
    ("a.c", "int larger = 3;", "int larger = v.size;", "last", 24),
    ("a.c", "other_example(int v[])", "other_example(int v[]", "last", 23),
    ("a.c", "} /* main */", "", None, None),
    ("a.cpp", "} /* first */", "", "first", 6),
    ("a.cpp", "return b;", 'return "b";', "helped", 14),
    ("a.java", "3, 2};", "3, 2}", "first", 5),
    ("a.java", "} /* first */", "", "first", 5),
    ("a.java", "return b;", 'return "b";', "helped", 14),
    ("a.java", "} /* last */", "", "last", 25),
    ("a.java", "} /* main */", "", None, None),
    ("a.ml", "2 |])", "2 |]", "first", 2),
    ("a.ml", "a - b in", "a - b", "helped", 7),
    ("a.ml", "larger = 3", "larger = 3.", "last", 16),
    ("a.ml", "(parity_total example)", "(parity_total example", None, None),
    ("a.js", "} /* first */", "", "first", 2),
    ("a.js", "} /* helper */", "", "helped", 12),
    ("a.js", "counterExample()));", "counterExample());", None, None),
]


@pytest.fixture
def marked(run, folder, require):
    """`marked(file, text)` gives each question's record, by its name."""

    def marked(file, text, lab=LAB, beside=None):
        require(COMPILERS[Path(file).suffix])
        write(folder, {file: text, "lab.toml": lab, **(beside or {})})
        record = json.loads(run(f"check {file} --lab lab.toml --json").out)
        return {each["name"]: each for each in record["questions"]}

    return marked


def failed(questions):
    return {name: each["verdict"] for name, each in questions.items() if not each["points"]}


def replaced(text, old, new):
    assert text.count(old) == 1
    return text.replace(old, new)


@pytest.mark.sweep
@pytest.mark.parametrize(("file", "old", "new", "lost", "line"), SLIPS)
def test_a_slip_costs_one_question(marked, file, old, new, lost, line):
    questions = marked(file, replaced(PROGRAMS[file], old, new))
    assert failed(questions) == ({lost: "build-error"} if lost else {})
    if lost:
        error = questions[lost]["error"]
        assert re.search(rf'(?m)^(File ")?{file}(:|", line )(\d+)', error)[3] == str(line), error


@pytest.mark.sweep
@pytest.mark.parametrize("file", ["a.c", "a.java", "a.ml", "a.js"])
def test_an_absent_function_is_missing_in_spite_of_a_slip(marked, file):
    old, new = next(slip[1:3] for slip in SLIPS if slip[0] == file and slip[3] == "helped")
    questions = marked(file, replaced(PROGRAMS[file], old, new).replace("other", "others"))
    assert failed(questions) == {"helped": "build-error", "last": "unreadable"}
    assert "There is no function other_example" in questions["last"]["problem"]


@pytest.mark.sweep
def test_each_question_is_told_of_its_own_slip(marked):
    program = replaced(replaced(C, "return COUNT;", "return one;"), "return 4;", "return other;")
    questions = marked("a.c", program)
    assert failed(questions) == {"first": "build-error", "last": "build-error"}
    assert "a.c:6:" in questions["first"]["error"]
    assert "a.c:6:" not in questions["last"]["error"]


@pytest.mark.sweep
def test_a_function_keeps_its_header_and_the_memo_that_main_clears(marked):
    lab = 'format = 1\n[rows]\npositive = true\n[[question]]\nname = "Q"\nfunction = "best"\n'
    lab += 'answer = "first"\narguments = ["cards", "i", "j", "sum"]\n'
    program = """#include <string.h>
#include "size.h"
int memo[SIZE][SIZE];
int best(int v[], int i, int j, int sum) {
    if (i > j) return 0;
    if (memo[i][j] >= 0) return memo[i][j];
    int a = best(v, i + 1, j, sum - v[i]), b = best(v, i, j - 1, sum - v[j]);
    return memo[i][j] = sum - (a < b ? a : b);
}
int main(void) {
    memset(memo, -1, sizeof memo);
    return 0
}
"""
    assert failed(marked("a.c", program, lab, {"size.h": "#define SIZE 70\n"})) == {}


@pytest.mark.sweep
def test_a_method_keeps_its_constructor_and_the_classes_that_it_uses(marked):
    program = """class Totals
{
    int even, odd;
    Totals(int even, int odd) { this.even = even; this.odd = odd; }
}
class Lab implements Runnable {
    final int first;
    Lab() { first = 1; }
    public void run() {}
  int[] counterExample() { return new int[] {first, 1, 3, 2}; }
int parityTotal(int[] v) {
int[] sums = new int[2];
for (int k = 0; k < v.length; k++) sums[k % 2] += v[k];
Totals totals = new Totals(sums[0], sums[1]);
return Math.max(totals.even, totals.odd);
}
    int[] otherExample() {
        return counterExample();
}
"""
    assert failed(marked("a.java", program)) == {"last": "build-error"}


@pytest.mark.parametrize("file", PROGRAMS)
def test_no_missing_mark_of_punctuation_spreads_to_another_function(file):
    language = language_of(file)(None, None)

    def kept_lines(code, function):
        reduced = language.reduced(Source(file, code, code), function).code
        return {k: line for k, line in enumerate(reduced.split("\n")) if line.strip("}; ")}

    code = language.without_comments(PROGRAMS[file])
    intact = kept_lines(code, "parity_total")
    assert any("larger" in line for line in intact.values())
    pieces = language.pieces(Source(file, code, code))
    others = (each for each in pieces if not each.is_frame and each.lines.start not in intact)
    elsewhere = {line for each in others for line in each.lines}
    marks = [
        each
        for each in re.finditer(r"[;})\]]", code)
        if code.count("\n", 0, each.start()) in elsewhere
    ]
    assert len(marks) > 10
    for mark in marks:
        damaged = code[: mark.start()] + " " + code[mark.end() :]
        assert kept_lines(damaged, "parity_total") == intact, damaged
