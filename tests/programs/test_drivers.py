"""Whatever the language, the same value gives the same response, and a function the same entry."""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from tests.helpers.samples import COMPILERS, record_of
from twoends.marking.fault import Cause
from twoends.marking.program import OPAQUE, Probe, Response
from twoends.marking.question import Question
from twoends.programs.conditions import Conditions
from twoends.programs.sandbox import descendants
from twoends.programs.sandbox.supervisor import Supervisor
from twoends.programs.submission import from_files
from twoends.programs.workspace import Workspace

pytestmark = pytest.mark.sweep

SUFFIXES = ("py", "c", "cpp", "java", "ml", "js")
# A function of the row `v`, and a file of such functions.
FUNCTIONS = {
    "py": "def {name}(v):\n    return {value}\n",
    "c": "{type} {name}(int *v, int n) {{ return {value}; }}\n",
    "cpp": "{type} {name}(vector<int> v) {{ return {value}; }}\n",
    "java": "static Object {name}(int[] v) {{ return {value}; }}\n",
    "ml": "let {name} (v : int array) = {value}\n",
    "js": "function {name}(v) {{ return {value}; }}\n",
}
HELPERS = {
    "py": "",
    "c": """struct cell { int total; };
int first_line[] = {1, 2}, second_line[] = {3, 4}, *lines[] = {first_line, second_line};
double first_reals[] = {1, 2}, second_reals[] = {-1 / 0.0, 4};
double *reals[] = {first_reals, second_reals};
""",
    "cpp": "struct cell { int total; };\n",
    "java": "record Pair(int first, int second) {}\n",
    "ml": "type cell = { total : int }\n",
    "js": "",
}


class Value(NamedTuple):
    """`written` has an expression for each language that has such a value.

    In C and C++, its type comes first, before ` :: `.
    """

    plain: Any
    written: dict[str, str]


def value(plain, **written):
    return Value(plain, written)


WORD = r'"l\'\"été\"\\\n"'
VALUES = {
    "card": value(
        -7, py="v[1]", c="int :: v[1]", cpp="int :: v[1]", java="v[1]", ml="v.(1)", js="v[1]"
    ),
    "large": value(
        4_000_000_000_000_000_001,
        py="4000000000000000001",
        c="long long :: 4000000000000000001",
        cpp="long long :: 4000000000000000001",
        java="4000000000000000001L",
        ml="4000000000000000001",
        js="4000000000000000001n",
    ),
    "beyond_64_bits": value(
        -(2**70),
        py="-(2**70)",
        c="__int128 :: -((__int128) 1 << 70)",
        cpp="__int128 :: -((__int128) 1 << 70)",
        java="BigInteger.TWO.pow(70).negate()",
        js="-(2n ** 70n)",
    ),
    "yes": value(
        True, py="True", c="bool :: 1", cpp="bool :: true", java="true", ml="true", js="true"
    ),
    "no": value(
        False, py="False", c="bool :: 0", cpp="bool :: false", java="false", ml="false", js="false"
    ),
    "word": value(
        'l\'"été"\\\n',
        py=WORD,
        c=f"const char * :: {WORD}",
        cpp=f"string :: {WORD}",
        java=WORD,
        ml=WORD,
        js=WORD,
    ),
    "half": value(
        0.5, py="0.5", c="float :: 0.5", cpp="float :: 0.5", java="0.5f", ml="0.5", js="0.5"
    ),
    "endless": value(
        "inf",
        py="math.inf",
        c="double :: INFINITY",
        cpp="double :: INFINITY",
        java="1 / 0.0",
        ml="infinity",
        js="Infinity",
    ),
    "not_a_number": value(
        "nan",
        py="math.nan",
        c="long double :: -NAN",
        cpp="double :: NAN",
        java="Double.NaN",
        ml="nan",
        js="NaN",
    ),
    "two_totals": value(
        [5, -3],
        py="5, -3",
        cpp="pair<int, int> :: {5, -3}",
        java="new Pair(5, -3)",
        ml="(5, -3)",
        js="{ first: 5, second: -3 }",
    ),
    "row": value([4, -7], py="v", cpp="vector<int> :: v", java="v", ml="Array.to_list v", js="v"),
    "table": value(
        [[1, 2], [3, 4]],
        py="[[1, 2], [3, 4]]",
        c="int ** :: lines",
        cpp="vector<vector<int>> :: {{1, 2}, {3, 4}}",
        java="new int[][] {{1, 2}, {3, 4}}",
        ml="[| [| 1; 2 |]; [| 3; 4 |] |]",
        js="[[1, 2], Int32Array.of(3, 4)]",
    ),
    "table_with_an_endless_cell": value(
        [[1, 2], ["-inf", 4]],
        py="[[1, 2], [-math.inf, 4]]",
        c="double ** :: reals",
        cpp="vector<vector<double>> :: {{1, 2}, {-INFINITY, 4}}",
        java="List.of(List.of(1, 2), List.of(-1 / 0.0, 4))",
        ml="[ [ 1.; 2. ]; [ neg_infinity; 4. ] ]",
        js="[[1, 2], [-Infinity, 4]]",
    ),
    "keyed_by_pairs": value(
        {"items": [[[0, 1], 9]]},
        py="{(0, 1): 9}",
        cpp="map<pair<int, int>, int> :: {{{0, 1}, 9}}",
        java="Map.of(new Pair(0, 1), 9)",
        ml="Hashtbl.of_seq (List.to_seq [ ((0, 1), 9) ])",
        js="{ [[0, 1]]: 9 }",
    ),
    "keyed_by_words": value(
        {"items": [["0 1", 9]]},
        py='{"0 1": 9}',
        cpp='unordered_map<string, int> :: {{"0 1", 9}}',
        java='Map.of("0 1", 9)',
        ml='Hashtbl.of_seq (List.to_seq [ ("0 1", 9) ])',
        js='new Map([["0 1", 9]])',
    ),
    "undecodable": value(
        OPAQUE,
        py="object()",
        c="struct cell :: (struct cell) {5}",
        cpp="cell :: {5}",
        java="Optional.of(5)",
        ml="{ total = 5 }",
        js="Promise.resolve(5)",
    ),
    "undecodable_item": value(
        [OPAQUE],
        py="[lambda: v]",
        cpp="vector<cell> :: {cell{5}}",
        java="List.of((Supplier<int[]>) () -> v)",
        ml="[ fun () -> (v, 5) ]",
        js="[() => v]",
    ),
    "too_deep": value(
        [[[[5, OPAQUE]]]],
        py="[[[[5, [6]]]]]",
        java="List.of(List.of(List.of(List.of(5, List.of(6)))))",
        js="[[[[5, [6]]]]]",
    ),
}
# `count` gives how often it was called. `stop` gives i, and fails at its third call.
CALLS = {
    "py": """calls = []
def count(v):
    calls.append(v)
    return len(calls)
def stop(v, i, j):
    assert count(v) < 3
    return i
def show(v):
    print(v[0], end=" ")
    print(v[1])
""",
    "c": """int calls;
int count(int *v, int n) { return ++calls; }
int stop(int *v, int i, int j) { return ++calls < 3 ? i : *(volatile int *) 0; }
void show(int *v, int n) { printf("%d %d\\n", v[0], v[1]); }
""",
    "cpp": """int calls;
int count(vector<int> v) { return ++calls; }
int stop(vector<int> v, int i, int j) { return ++calls < 3 ? i : v.at(99); }
void show(vector<int> v) { cout << v[0] << " " << v[1] << "\\n"; }
""",
    "java": """static int calls;
static int count(int[] v) { return ++calls; }
static int stop(int[] v, int i, int j) { return ++calls < 3 ? i : v[99]; }
static void show(int[] v) { System.out.print(v[0] + " " + v[1] + "\\n"); }
""",
    "ml": """let calls = ref 0
let count (v : int array) = incr calls; !calls
let stop v (i : int) (j : int) = if count v < 3 then i else v.(99)
let show v = Printf.printf "%d %d\\n" v.(0) v.(1)
""",
    "js": """let calls = 0;
function count(v) { return ++calls; }
function stop(v, i, j) { return ++calls < 3 ? i : v[99][0]; }
function show(v) { process.stdout.write(v[0] + " "); console.log(v[1]); }
""",
}
ROW = (4, -7)


def source_in(suffix):
    functions = [HELPERS[suffix], CALLS[suffix]]
    for name, each in VALUES.items():
        if suffix in each.written:
            type, _mark, expression = each.written[suffix].rpartition(" :: ")
            functions.append(FUNCTIONS[suffix].format(type=type, name=name, value=expression))
    return "".join(functions)


def in_a_workspace(scratch, suffix, text, use):
    submission = from_files([([f"work.{suffix}"], text.encode())], has_templates=False)
    workspace = Workspace(submission, Conditions(), Supervisor(scratch, submission.files, None))
    try:
        workspace.start_afresh()
        return use(workspace)
    finally:
        descendants.kill_all()


@pytest.fixture(scope="module")
def elsewhere(require, tmp_path_factory):
    """A supervisor changes the limits of its process, and ends that process's children."""

    def elsewhere(suffix, text, use):
        if suffix != "py":
            require(COMPILERS[f".{suffix}"])
        scratch = Path(tmp_path_factory.mktemp("scratch"))
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            return pool.submit(in_a_workspace, scratch, suffix, text, use).result()

    return elsewhere


def all_responses(workspace):
    def response(function, probe, answer="first", arguments=("cards",)):
        question = Question("Q", function, answer, arguments=arguments)
        trial = next(workspace.trials(question), None)
        assert not workspace.errors, workspace.errors[0].fault.words
        return trial and trial.program(probe)._replace(shown="")

    return {name: response(name, Probe(ROW)) for name in (*VALUES, "show")} | {
        "count": response("count", Probe(ROW, earlier=(1, 2, 3))),
        "stop": response("stop", Probe((1, 2, 3, 4)), "choice", ("cards", "i", "j")),
    }


@pytest.fixture(scope="module")
def responses(elsewhere):
    """`responses("java")` has the response of each function. A language is built once."""
    made = {}

    def responses(suffix):
        if suffix not in made:
            made[suffix] = elsewhere(suffix, source_in(suffix), all_responses)
        return made[suffix]

    return responses


@pytest.mark.parametrize(
    ("name", "suffix"), [(name, suffix) for name in VALUES for suffix in VALUES[name].written]
)
def test_a_value_is_decoded_alike(responses, name, suffix):
    response, plain = responses(suffix)[name], VALUES[name].plain
    assert response == Response(returned=plain)
    assert isinstance(response.returned, bool) == isinstance(plain, bool)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_what_a_procedure_prints_is_its_response(responses, suffix):
    assert responses(suffix)["show"] == Response(printed="4 -7\n")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_call_on_an_earlier_row_is_made_and_not_reported(responses, suffix):
    assert responses(suffix)["count"] == Response(returned=2)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_failure_keeps_the_replies_before_it(responses, suffix):
    response = responses(suffix)["stop"]
    first_calls = Question(answer="choice").calls((1, 2, 3, 4))[:2]
    assert response._replace(fault=None) == Response(returned=[call["i"] for call in first_calls])
    assert (response.fault.cause, response.fault.harmless) == (Cause.ERROR, False)


def test_a_table_in_a_map_is_marked(check, require):
    require("g++")
    program = """map<pair<int, int>, int> table(vector<int> v) {
    map<pair<int, int>, int> t;
    for (int i = v.size() - 1; i >= 0; i--)
        for (int j = i, s = 0; j < v.size(); j++) {
            s += v[j];
            t[{i, j}] = i == j ? s : s - min(t[{i + 1, j}], t[{i, j - 1}]);
        }
    return t;
}
"""
    record = record_of(check(program, "--json", file="work.cpp"))
    assert (record["verdict"], record["answer"]) == ("correct", "table")


def test_an_endless_answer_leaves_the_record_valid(check, require):
    require("javac")
    program = "class A { double best(int[] v) { return v.length < 2 ? v[0] : -1 / 0.0; } }"
    out = check(program, "--json", file="A.java").out
    assert json.loads(out, parse_constant=pytest.fail)["verdict"] == "unreadable"


@pytest.mark.parametrize("language", ["python", "c", "java", "ocaml"])
def test_a_kit_s_solution_gives_a_counterexample_without_its_lab(run, folder, require, language):
    run(f"lab --language {language} -o kit")
    [solution] = folder.glob("kit/teacher/solution.*")
    require(COMPILERS.get(solution.suffix, sys.executable))
    result = run(["check", solution, "--answer", "counterexample"])
    assert result.out.startswith("Correct"), result.out
    assert "arguments" not in result.out


# Only the functions whose name begins with `blank` are blank.
STARTERS = {
    "c": """void blank_table(int n, const int cards[], int tv[n][n]) { /* To do. */ }
int blank_total(int n, const int *cards) { return 0; }
char blank_side(int i, int j) {
    return '?';
}
int blank_row(int cards[]) { return 0; }
int begun(int n, const int cards[]) { n = cards[0]; return 0; }
int short_one(int n, int cards[]) { return 0 + cards[0]; }
""",
    "cpp": """struct A { int blank_total(const vector<int> &cards, int i) { throw "To do."; } };
int begun(vector<int> cards) { cards.clear(); throw 0; }
int nameless(vector<int> &, int i) { return i; }
""",
    "java": """class A {
    A(int[] cards) {}
    int blank_total(int i, int j) { throw new UnsupportedOperationException(); }
    static char blank_side(final int... cards) { return '?'; }
    static int begun(int cards[]) { int n = cards.length; throw new Error(); }
}
""",
    "ml": """let blank_total (cards : int array) i : int = failwith "To do."
let blank_row () : int array = (* To do. *) raise Exit
let blank_side = fun i j -> 0
let begun cards = ignore cards.(0); failwith "To do."
let after cards = failwith "To do."; cards.(0)
let nameless i = function [] -> i | x :: _ -> let begun = 0 in x + begun
""",
    "js": """function blank_total(cards, i, j = 0) { throw new Error("To do."); }
const blank_side = cards => { return 0 };
const short_one = (cards) => cards[0];
function begun(cards) { cards.pop(); throw 0; }
function nameless([first], i) { return first; }
""",
}
NAMES = {
    "c": ["n cards tv", "n cards", "i j", "cards", "n cards", "n cards"],
    "cpp": ["cards i", "cards", ""],
    "java": ["i j", "cards", "cards"],
    "ml": ["cards i", "", "i j", "cards", "cards", ""],
    "js": ["cards i", "cards", "cards", "cards", ""],
}


@pytest.mark.parametrize("suffix", STARTERS)
def test_an_entry_has_its_parameters_names_and_knows_if_it_is_blank(elsewhere, suffix):
    entries = elsewhere(suffix, STARTERS[suffix], Workspace.entries)
    functions = [each for each in entries if each.function]
    assert [" ".join(each.parameter_names) for each in functions] == NAMES[suffix]
    blank = [each.function for each in functions if each.is_blank]
    assert blank == [each.function for each in functions if "blank" in each.function]
