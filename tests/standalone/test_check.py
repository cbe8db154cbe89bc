"""`check` with no package installed, and where no process can be started."""

import pytest

CODE = """
from twoends import Report, check

def by_rows(v):
    n = len(v)
    t = [[v[i] if i == j else 0 for j in range(n)] for i in range(n)]
    for i in range(n):
        for j in range(i + 1, n):
            t[i][j] = sum(v[i : j + 1]) - min(t[i + 1][j], t[i][j - 1])
    return t

def naive(v):
    return sum(v) - min(naive(v[1:]), naive(v[:-1])) if v else 0

def endless(v):
    while True:
        try:
            return int(input())
        except:
            pass

def idle(v):
    while True: pass

assert check(idle).verdict == "crash"
report = check(by_rows)
assert isinstance(report, Report)
assert "<table" in report._repr_html_()
print(report.mistake, check(naive).verdict, check(endless).verdict, check(lambda v: f(v)).verdict)
"""


@pytest.mark.parametrize("python", ["bare", pytest.param("pyodide", marks=pytest.mark.sweep)])
def test_check_names_a_mistake_and_stops_what_does_not_end(request, python):
    assert request.getfixturevalue(python)(CODE) == "fill-order slow crash crash\n"
