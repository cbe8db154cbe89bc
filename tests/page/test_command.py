import re
import tempfile
import webbrowser
from importlib.resources import files
from pathlib import Path

import pytest

from tests.helpers.page import cards_left, text
from tests.oracle import EXERCISE
from twoends.page.assembly import page_html


def test_the_page_opens_on_the_given_row_and_language(run, visit, tmp_path):
    path = tmp_path / "jeu été.html"
    assert run(["page", 4, -2, 2**64 + 1, "--lang", "fr", "-o", path]) == (0, "", "")
    page = visit(address=path.as_uri())
    assert cards_left(page) == [4, -2, 2**64 + 1]
    assert text(page, "#status") == "À vous de jouer."


def test_without_cards_the_row_is_the_exercise_and_a_pipe_is_not_read(run, tmp_path):
    run(["page", "-o", tmp_path / "game.html"], stdin="1 2 3")
    assert (tmp_path / "game.html").read_text("utf-8") == page_html(EXERCISE)


def test_the_largest_page_is_under_200_kb_and_names_no_other_file():
    html = page_html([1 - 10**1000] * 40)
    assert len(html.encode()) < 200_000
    assert re.findall(r'(?:href|src)="(?!#|data:)|url\(|@import', html) == []


def test_every_style_and_script_is_in_the_page():
    html, folder = page_html([1]), Path(str(files("twoends.page")))
    sources = [*folder.rglob("*.css"), *folder.rglob("*.js")]
    assert sources
    assert [path for path in sources if path.read_text("utf-8") not in html] == []


@pytest.mark.parametrize(
    ("cards", "message"), [([1] * 41, "at most 40 cards"), (["4", "x"], "is not a number")]
)
def test_a_bad_row_leaves_the_old_file(run, tmp_path, cards, message):
    path = tmp_path / "game.html"
    path.write_text("old")
    status, _, err = run(["page", *cards, "-o", path])
    assert (status, path.read_text()) == (2, "old")
    assert message in err


@pytest.mark.parametrize(("found", "message"), [(True, "Opening"), (False, "No browser")])
def test_without_a_file_the_browser_gets_one_in_the_home(run, monkeypatch, home, found, message):
    opened, path = [], home / "twoends-page" / "game.html"
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or found)
    status, out, err = run("page 1 2")
    assert (status, out, opened) == (0, "", [path.as_uri()])
    assert path.read_text("utf-8") == page_html([1, 2])
    assert err.startswith(message)
    assert str(path) in err


def test_that_file_is_used_again_and_an_edited_one_is_kept(run, home):
    run("page 1")
    run("page 2")
    (path,) = home.rglob("*.html")
    path.write_text("mine")
    run("page 3")
    assert path.with_stem("game.backup-1").read_text() == "mine"


def test_without_a_home_the_file_is_temporary(run, monkeypatch, home):
    monkeypatch.setattr(tempfile, "tempdir", str(home.parent))
    home.rmdir()
    assert run("page").status == 0
    assert len(list(home.parent.glob("twoends-*/game.html"))) == 1
