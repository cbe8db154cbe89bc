"""What a visitor sees on the page, as Python values."""

# The elements that are absent, covered, or cropped by the window or any box around them.
OUT_OF_VIEW = """selectors => selectors.filter((selector) => {
    const nodes = [...document.querySelectorAll(selector)];
    return !nodes.length || nodes.some((node) => {
        const box = node.getBoundingClientRect();
        const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
        for (let up = node.parentElement; up; up = up.parentElement) {
            const crops = getComputedStyle(up).overflowY !== "visible";
            if (crops) frames.push(up.getBoundingClientRect());
        }
        const front = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        const isCovered = !node.contains(front) && !front?.contains(node);
        return !box.height || isCovered || frames.some((frame) =>
            box.top < frame.top - 1 || box.bottom > frame.bottom + 1 ||
            box.left < frame.left - 1 || box.right > frame.right + 1);
    });
})"""


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def text(page, selector):
    (only,) = texts(page, selector)
    return only


def numbers(page, selector):
    return [int(text.replace("−", "-")) for text in texts(page, selector)]


def cards_left(page):
    return numbers(page, "#board-cards .card:not(.taken) b")


def scores(page):
    return numbers(page, ".score .total")


def cells(page, selector):
    """The configurations of the grid's cells that match `selector`."""
    names = page.locator(f"#grid {selector}").evaluate_all("all => all.map(c => c.dataset.cell)")
    return {tuple(map(int, name.split(","))) for name in names}


def fragment(page):
    """The address bar's fragment, once it has caught up."""
    page.clock.run_for(400)
    return page.evaluate("location.hash").removeprefix("#")


def row_key(cards):
    return "row=" + ",".join(map(str, cards))
