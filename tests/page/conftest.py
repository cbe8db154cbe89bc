from itertools import count

import pytest

from tests.oracle import EXERCISE
from twoends import i18n
from twoends.page.assembly import page_html

_VISITS = count()


@pytest.fixture(scope="package")
def address(tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "game.html"
    i18n.set_language("en")
    path.write_text(page_html(EXERCISE), "utf-8")
    return path.as_uri()


@pytest.fixture(scope="package")
def window(browser):
    """One tab for all tests. Its clock stands still until a test calls `clock.run_for`."""
    page = browser.new_page()
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    return page


@pytest.fixture
def visit(window, address):
    """`visit("row=1,2")` loads the page afresh. Any console message or request fails the test."""
    faults = []
    listeners = {
        "console": lambda message: faults.append(message.text),
        "pageerror": lambda error: faults.append(error),
        "request": lambda request: request.is_navigation_request() or faults.append(request.url),
    }

    def visit(
        fragment="", *, width=1280, height=720, scheme="light", motion="reduce", address=address
    ):
        window.set_viewport_size({"width": width, "height": height})
        window.emulate_media(color_scheme=scheme, reduced_motion=motion)
        # A new query makes it a new document; a new fragment alone would not.
        window.goto(f"{address}?{next(_VISITS)}#{fragment}".removesuffix("#"))
        return window

    for event, listener in listeners.items():
        window.on(event, listener)
    yield visit
    window.evaluate("localStorage.clear()")
    for event, listener in listeners.items():
        window.remove_listener(event, listener)
    assert faults == []
