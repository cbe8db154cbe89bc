"""What a shell is offered when Tab is pressed."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("s", ["plain,solve", "plain,sheet"]),
        ("check --ans", ["plain,--answer"]),
        ("check --answer m", ["plain,margin", "plain,move"]),
        ("duel 4 -2 --player1 gr", ["plain,greedy"]),
        ("solve --lang f", ["plain,fr"]),
        ("check at", ["file,at"]),
        ("grade -o - --lab la", ["file,la"]),
        ("grade cl", ["file,cl"]),
        ("solve -f ro", ["file,ro"]),
        ("slove --jso", []),
    ],
)
def test_the_words_that_may_come_next(run, monkeypatch, line, offered):
    monkeypatch.setenv("_TWOENDS_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"twoends {line}")
    monkeypatch.setenv("COMP_CWORD", str(len(line.split())))
    status, out, err = run("")
    assert (status, out.split(), err) == (0, offered, "")


def test_the_script_works_in_bash(require, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    typed = """eval "$(_TWOENDS_COMPLETE=bash_source twoends)"
    COMP_WORDS=(twoends ta) COMP_CWORD=1
    _twoends_completion twoends
    echo "${COMPREPLY[@]}"
    """
    assert subprocess.check_output([require("bash"), "-c", typed], text=True) == "table\n"
