"""Languages, screens, themes and assistive technology."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.helpers.page import row_key, text

pytestmark = pytest.mark.sweep

SCENES = {
    "hint": ("moves=LRLL", "#hint"),
    "review, bad link and bad row": ("moves=LRLLRRRLLL&against=person&lang=xx", "#row-form button"),
    "chosen cell": ("tab=table&step=50&view=move", "#cell-2-8"),
    "quiz": ("tab=table&step=22&view=margin&quiz=true", "#give-up"),
}


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_axe_finds_nothing(visit, scene, scheme, width):
    link, control = SCENES[scene]
    page = visit(link, scheme=scheme, width=width)
    page.fill("#row", "x")
    page.click(control)
    page.clock.resume()  # Axe waits on timers.
    try:
        results = Axe().run(page)
    finally:
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    assert results.violations_count == 0, results.generate_report()


@pytest.mark.parametrize(
    "row", [[7], range(-20, 20), [2**63, -(10**100), 5]], ids=["one", "forty", "huge"]
)
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_nothing_is_wider_than_a_phone(visit, row, lang):
    for keys in [f"moves={'L' * len(row)}", f"tab=table&cell=1,{len(row)}"]:
        page = visit(f"{row_key(row)}&lang={lang}&{keys}", width=375)
        assert page.evaluate("document.documentElement.scrollWidth") == 375


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_a_taken_card_moves_only_if_motion_is_welcome(visit, motion, moves):
    page = visit(motion=motion)
    page.keyboard.press("ArrowLeft")
    animation = page.eval_on_selector(".latest .face", "f => getComputedStyle(f).animationName")
    assert (animation != "none") == moves


@pytest.mark.parametrize(("system", "other"), [("dark", "light"), ("light", "dark")])
def test_the_theme_follows_the_system_until_it_is_switched(visit, system, other):
    scheme = "getComputedStyle(document.documentElement).colorScheme"
    page = visit(scheme=system)
    assert page.evaluate(scheme) == system
    page.click("#theme")
    assert page.evaluate(scheme) == other


def test_switching_language_keeps_the_position(visit):
    page = visit("tab=table&view=move&cell=1,10")
    page.click("[value=fr]")
    assert (page.title(), page.get_attribute("html", "lang")) == ("Les deux bouts", "fr")
    assert text(page, "#grid .current b") == "D"
    assert text(page, "#perfect-line") == "DGDDDGGGGG"


def test_both_languages_have_the_same_keys_and_fields(visit):
    english, french = (
        {key: set(re.findall(r"\{\w+\}", text)) for key, text in texts.items()}
        for texts in visit().evaluate("[ENGLISH, FRENCH]")
    )
    assert english == french


def test_french_punctuation_never_starts_a_line(visit):
    french = visit().evaluate("Object.values(FRENCH)")
    assert [text for text in french if re.search("[^\u00a0][:;?!»]|«[^\u00a0]", text)] == []
