"""`twoends.check`, on functions that live in memory."""

import threading
from functools import cache

import pytest

import twoends
from tests import oracle
from tests.marking.samples import source


def in_a_notebook(code, name):
    namespace = {"__name__": "__main__", "cache": cache}
    exec(source(code), namespace)
    return namespace[name]


def test_a_right_function_with_helpers_and_a_used_memo():
    code = """memo = {}
def tv(v, i, j):
    if i < j and (i, j) not in memo:
        memo[i, j] = sum(v[i:j]) - min(tv(v, i + 1, j), tv(v, i, j - 1))
    return memo.get((i, j), 0)
best = lambda v: tv(v, 0, len(v))
best([9, 9, 9, 9])
"""
    report = twoends.check(in_a_notebook(code, "best"))
    assert report == twoends.Report(
        verdict="correct", answer="first", mistake=None, counterexample=None
    )
    assert "second call" in str(report)


def test_a_cached_function():
    assert twoends.check(in_a_notebook("@cache\n<naive>\n", "naive")).verdict == "correct"


def test_a_wrong_function_gets_its_mistake_and_a_row():
    report = twoends.check(in_a_notebook("<greedy>\n", "glouton"), "first")
    example = report.counterexample
    assert (report.verdict, report.mistake) == ("wrong", "both-greedy")
    assert example.expected == oracle.solution(example.cards)["first"] != example.got


def test_an_error_is_quoted_as_text():
    def crashes(cards):
        raise KeyError("<script>")

    html = twoends.check(crashes)._repr_html_()
    assert 'raise KeyError("&lt;script&gt;")' in html
    assert "<script>" not in html


@pytest.mark.parametrize(
    ("code", "verdict"), [("<naive>\n", "slow"), ("def naive(v):\n    while 1: pass\n", "crash")]
)
def test_it_returns_on_an_exponential_or_endless_function(code, verdict):
    assert twoends.check(in_a_notebook(code, "naive")).verdict == verdict


def test_what_cannot_be_checked_is_refused():
    lock = threading.Lock()
    for arguments, cause in [
        ([65], "takes a function"),
        ([lambda cards: lock], "cannot be copied"),
        ([lambda cards: 0, "total"], "no answer 'total'"),
    ]:
        with pytest.raises(twoends.TwoEndsError, match=cause):
            twoends.check(*arguments)
