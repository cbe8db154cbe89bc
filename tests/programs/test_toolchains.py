"""A program keeps its verdict under Java 25 and Clang, which TWOENDS_NEW_TOOLS/bin must hold."""

import os
import shlex
from pathlib import Path

import pytest

from tests.helpers.machine import give_up
from tests.helpers.samples import record_of

pytestmark = pytest.mark.sweep

MARGIN = """
long margin(long[] v) {
    long[] d = v.clone();
    for (int gap = 1; gap < v.length; gap++)
        for (int i = 0; i + gap < v.length; i++)
            d[i] = Math.max(v[i] - d[i + 1], v[i + gap] - d[i]);
    return d[0];
}
"""
PLAY = """
    int n = Integer.parseInt(IO.readln("How many cards? "));
    IO.println(margin(Stream.of(IO.readln().split(" ")).mapToLong(Long::parseLong).toArray()));
"""
JAVA_PROGRAMS = {
    "in a class": f"class A {{ static {MARGIN} public static void main(String[] a) {{{PLAY}}} }}",
    "compact": f'Pattern unused = Pattern.compile("");\nvoid main() {{{PLAY}}}{MARGIN}',
    "with a module": f"import module java.base;\nvoid main() {{{PLAY}}}{MARGIN}",
    # It is first tried with other layouts, of which it leaves lines unread.
    "one line": f"""void main() {{
    IO.println(margin(Stream.of(IO.readln().split(",")).mapToLong(Long::parseLong).toArray()));
}}{MARGIN}""",
}
LOOSE_CPP = """#include <bits/stdc++.h>
using namespace std;
int fill_in(vector<int> &d, const vector<int> &v) {
    for (register int gap = 1; gap < v.size(); gap++)
        for (int i = 0; i + gap < v.size(); i++) d[i] = max(v[i] - d[i + 1], v[i + gap] - d[i]);
}
map<pair<int, int>, int> table(vector<int> v) {
    map<pair<int, int>, int> t;
    for (size_t i = 0; i < v.size(); i++)
        for (size_t j = i; j < v.size(); j++) {
            int ends[] = {i, j + 1};
            vector<int> part(v.begin() + ends[0], v.begin() + ends[1]), d = part;
            fill_in(d, part);
            t[{i, j}] = d[0];
        }
    return t;
}
"""
LOOSE_C = """larger(a, b) { return a > b ? a : b; }
int step(int *d, int *v, int n, int gap) {
    if (gap >= n) return;
    for (int i = 0; i + gap < n; i++) d[i] = larger(v[i] - d[i + 1], v[i + gap] - d[i]);
}
int margin(int *v, int n) {
    int d[1][100];
    memcpy(d, v, n * sizeof *v);
    for (int gap = 1; gap <= n; gap++) step(d, v, n, gap);
    return d[0][0];
}
"""


@pytest.fixture
def new_tools(monkeypatch):
    """They then come before the system's."""
    if not (prefix := os.environ.get("TWOENDS_NEW_TOOLS")):
        give_up("TWOENDS_NEW_TOOLS is not set")
    folder = Path(prefix, "bin")
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    return folder


@pytest.fixture(params=["gcc", "clang"])
def check_with_either_compiler(request, check, require, tmp_path, monkeypatch):
    """Clang is as on macOS: it goes by GCC's names, has its own library, and is not isolated."""
    if request.param == "gcc":
        require("g++")
        return lambda program, file: record_of(check(program, "--json", file=file))
    tools = request.getfixturevalue("new_tools")
    for name, tool, flags in (("gcc", "clang", ""), ("g++", "clang++", "-stdlib=libc++")):
        script = tmp_path / name
        script.write_text(f'#!/bin/sh\nexec {shlex.quote(str(tools / tool))} {flags} "$@"\n')
        script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    return lambda program, file: record_of(check(program, "--json --no-isolate", file=file))


@pytest.mark.usefixtures("new_tools")
@pytest.mark.parametrize("name", JAVA_PROGRAMS)
def test_java_25_reads_every_row(check, name):
    out = check(JAVA_PROGRAMS[name], file="Game.java").out
    assert out.startswith("Correct"), out
    assert "function =" not in out


@pytest.mark.parametrize(
    ("file", "program"), [("a.c", LOOSE_C), ("a.cpp", LOOSE_CPP)], ids=["C", "C++"]
)
def test_what_gcc_12_lets_pass_is_accepted(check_with_either_compiler, file, program):
    record = check_with_either_compiler(program, file)
    assert record["verdict"] == "correct", record


@pytest.mark.parametrize("file", ["a.c", "a.cpp"])
def test_a_compiler_s_complaint_is_about_the_program_alone(check_with_either_compiler, file):
    error = check_with_either_compiler("int main(void) { return undeclared; }\n", file)["error"]
    assert f"{file}:1:" in error
    assert "option" not in error
