import re
from pathlib import Path

import pytest

from twoends import lesson

TEMPLATES = Path(lesson.__file__).parent / "templates"
DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_published_correction_is_the_command_s_output(run, language):
    published = (DOCS / f"correction.{language}.md").read_text(encoding="utf-8")
    assert run(f"explain --lang {language}").out == published


@pytest.mark.parametrize("name", sorted({path.name for path in TEMPLATES.glob("*/*.md")}))
def test_both_languages_have_the_same_parts_and_the_same_facts(name):
    def skeleton(language):
        text = (TEMPLATES / language / name).read_text(encoding="utf-8")
        text = text.replace(f'"{language}/', '"').replace("\N{NO-BREAK SPACE}", "")
        return [
            sorted(re.findall(r"\{\{.*?\}\}|\{%.*?%\}|^#+|^```|^- |^\d\.|□", line))
            + sorted(set(re.findall(r"\$.*?\$", line)))
            for line in text.splitlines()
        ]

    assert skeleton("en") == skeleton("fr")


@pytest.mark.parametrize(
    ("cards", "sentences"),
    [
        ("", ["guarantees only 31", "first mistake there is move 3", "guarantees 63, and the"]),
        ("", ["= 94 − min(31, 29)", "6 − 4 + (-3) − (-37) = 36", "Player 1 has a winning"]),
        ("-5", ["makes no mistake", "TV[1, 1] = v[1] = -5", "player 2 has one", "nothing to fuse"]),
        ("1 1", ["A = B = 1", "either opening guarantees 1", "the game is a draw"]),
        ("1 3 1", ["n = 3 is odd", "1 − 3 + 1 = -1", "(5 + (-1)) / 2 = 2"]),
    ],
)
def test_the_correction_is_worked_on_the_given_row(run, cards, sentences):
    text = run(f"explain {cards}", "9 9 9").out
    assert [sentence for sentence in sentences if sentence not in text] == []


def test_files(run, tmp_path):
    assert run(["explain", "-o", tmp_path / "c.md"]).status == 0
    assert (tmp_path / "c.md").read_text(encoding="utf-8") == run("explain").out
    run(["explain", "--lang", "fr", "-o", tmp_path / "c.HTML"])
    page = (tmp_path / "c.HTML").read_text(encoding="utf-8")
    assert '<html lang="fr">' in page
    assert "<strong>65</strong>" in page
    assert not re.search(r"src=|href=|url\(|@import", page)


def test_refusals(run):
    assert run("explain " + "7 " * 30).status == 0
    assert "at most 30 cards" in run("explain " + "7 " * 31).err
    assert ".pdf .html .md" in run("explain -o correction.docx").err


def test_a_narrow_terminal_crops_no_digit(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    out = run("explain 123456789012 5 987654321098 7").out
    assert "1111111110110*" in out
    assert not re.search(r"\d…", out)
