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


# The blocks that start beyond their left edge, where no scrolling reaches.
CUT_ON_THE_LEFT = """() => [...document.querySelectorAll("section > *")].filter((block) => {
    const edge = Math.max(0, block.getBoundingClientRect().left) - 1;
    const parts = [...block.querySelectorAll(":not(wbr)")];
    return parts.some((part) => part.getBoundingClientRect().left < edge);
}).map((block) => block.textContent)"""
SCROLLING = """() => [...document.querySelectorAll("section > *")]
    .filter((block) => block.scrollWidth > block.clientWidth + 1)
    .map((block) => block.localName)"""
LINES_SHOWN = """(code) => {
    const line = parseFloat(getComputedStyle(code.parentElement).lineHeight);
    return Math.round(code.getBoundingClientRect().height / line);
}"""


@pytest.fixture
def on_a_phone(run, tmp_path, browser):
    """The correction of some cards, 360 px wide, in a wide serif font."""
    with browser.new_page(viewport={"width": 360, "height": 640}) as page:

        def on_a_phone(cards, language="en"):
            path = tmp_path / "c.html"
            run(["explain", *cards, "--layout", "row", "--lang", language, "-o", path])
            page.goto(path.as_uri())
            page.add_style_tag(content='body { font-family: "DejaVu Serif", Georgia, serif; }')
            return page

        yield on_a_phone


@pytest.mark.sweep
@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    "cards", [range(12), range(-999, -969), [1, -(10**200), 3]], ids=["12", "30", "huge"]
)
def test_on_a_phone_nothing_is_cut_and_the_page_does_not_scroll_sideways(
    on_a_phone, cards, language
):
    page = on_a_phone(cards, language)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate(CUT_ON_THE_LEFT) == []


def test_on_a_phone_formulas_wrap_while_tables_and_listings_scroll(on_a_phone):
    page = on_a_phone(range(100, 116))
    assert set(page.evaluate(SCROLLING)) == {"pre", "table"}
    algorithm = page.locator("pre code").first
    assert algorithm.evaluate(LINES_SHOWN) == len(algorithm.text_content().splitlines())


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
