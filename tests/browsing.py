"""What the browser tests ask of a page."""

from axe_playwright_python.sync_playwright import Axe

PHONE = {"viewport": {"width": 360, "height": 640}}
DESKTOP = {"viewport": {"width": 1200, "height": 600}}
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def in_sight(locator):
    """Whether its first line is on the screen, with nothing on top of it."""
    return locator.evaluate("""element => {
        const box = element.getClientRects()[0];
        const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        return element.contains(top);
    }""")


def fits_the_width(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def serious_faults(page):
    violations = Axe().run(page).response["violations"]
    return [
        (fault["id"], fault["nodes"][0]["html"])
        for fault in violations
        if fault["impact"] in ("serious", "critical")
    ]


def printed_text(page):
    import pypdfium2

    sheets = pypdfium2.PdfDocument(page.pdf(format="A4"))
    return " ".join(" ".join(s.get_textpage().get_text_bounded() for s in sheets).split())


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")
