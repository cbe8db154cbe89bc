"""No right program is failed, no wrong one passes, and no mistake is misnamed."""

import pytest

from tests import oracle
from tests.helpers.samples import record_of, require_tools, samples, write


def parameters():
    """The quick tests keep the samples in which one of several functions must be chosen."""
    choices = {sample.name for sample in samples("several.txt")}
    for sample in samples():
        marks = () if sample.name in choices else pytest.mark.sweep
        yield pytest.param(sample, id=sample.name, marks=marks)


@pytest.mark.parametrize("sample", list(parameters()))
def test_verdict(run, folder, require, sample):
    require_tools(require, sample)
    write(folder, sample.files)
    before = sorted(folder.rglob("*"))
    record = record_of(run(["check", *sample.arguments, "--json"]))
    verdict, answer, mistake = sample.verdict, sample.answer, sample.mistake
    assert (record["verdict"], record["mistake"]) == (verdict, mistake), record
    assert answer in (None, record["answer"])
    assert sorted(folder.rglob("*")) == before
    if verdict == "wrong":
        example = record["counterexample"]
        assert example["got"] != example["expected"]
        if answer in ("first", "margin"):
            assert example["expected"] == oracle.solution(example["cards"])[answer]
