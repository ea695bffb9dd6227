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


def printed_sheets(page):
    import pypdfium2

    sheets = pypdfium2.PdfDocument(page.pdf(format="A4"))
    return [" ".join(sheet.get_textpage().get_text_bounded().split()) for sheet in sheets]


def rich_clipboard(page):
    return page.evaluate("""async () => {
        const [item] = await navigator.clipboard.read();
        return (await item.getType("text/html")).text();
    }""")


def shown(page):
    """The workbench's summary, once the page has caught up."""
    page.wait_for_selector("body:not(.busy) .pick")
    return page.locator(".pick .said").all_text_contents()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def add(page, files):
    uploads = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    page.set_input_files("#files", uploads)


def paste(page, text):
    press(page, "Paste text")
    page.get_by_role("textbox").fill(text)
    press(page, "Add")
    page.locator(".sentence", has_text=text).wait_for(state="attached")


def in_source(page, text):
    """That sentence, with its source opened."""
    sentence = page.locator(".sentence", has_text=text).first
    sentence.evaluate("sentence => sentence.closest('details').open = true")
    return sentence


def keep(page, text):
    in_source(page, text).click()
    page.locator("#choices", has_text=text).wait_for()


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def faults(page):
    """All that axe finds, however slight, once the page has stopped fading."""
    page.wait_for_selector("body:not(.busy)")
    page.evaluate("Promise.allSettled(document.getAnimations().map((one) => one.finished))")
    violations = Axe().run(page).response["violations"]
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in violations]
