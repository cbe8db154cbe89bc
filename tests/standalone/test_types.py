"""What a type checker makes of a program that uses the library."""

import re
from typing import get_args

import pytest
from mypy import api

import twoends
from twoends.marking.finding import VERDICTS
from twoends.marking.kinds import KINDS

PROGRAM = """import twoends
answer: twoends.Answer = "not-loses"
report = twoends.check(sum, answer)
verdict: twoends.Verdict = report.verdict
strategy: twoends.Strategy = lambda position: twoends.Side.LEFT
twoends.duel([1, 2], "best-response", strategy)
print(report.verdict == "build-error", twoends.__version__.split("."))
print(report.verdict == "corect")
print(report.answer == "frist")
twoends.check(sum, "frist")
twoends.duel([1, 2], "gredy", "optimal")
"""


def test_the_types_have_every_name():
    assert get_args(twoends.Verdict) == tuple(VERDICTS)
    assert get_args(twoends.Answer) == tuple(KINDS)


@pytest.mark.sweep
def test_mypy_refuses_each_misspelt_name_and_nothing_else(tmp_path):
    options = ["--config-file=", "--strict", "--cache-dir", str(tmp_path)]
    out, _errors, _status = api.run([*options, "-c", PROGRAM])
    assert re.findall(r"<string>:(\d+): error", out) == ["8", "9", "10", "11"], out
