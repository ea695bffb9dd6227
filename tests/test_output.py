"""Users' text stays text, and the pages work in a browser."""

import csv
import json
import shutil

import lxml.html
import pytest
from markdown_it import MarkdownIt
from support import CLUSTERS, DATA, FERRY, json_lines

import nutgraf
from nutgraf import Selection
from nutgraf.render.tables import comparison_csv

MARKUP = '<img src=x onerror="alert(1)"></script> **bold** [link](http://example.com) &amp;'
ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b\u202e"
SENTENCE = f"The river {MARKUP} rose {ESCAPES} fast."


@pytest.fixture
def hostile(save):
    document = {"id": MARKUP + ESCAPES, "title": MARKUP + ESCAPES, "text": SENTENCE}
    return save("a.jsonl", json_lines([{"id": MARKUP + ESCAPES, "documents": [document]}]))


@pytest.mark.parametrize("command", ["summarize", "paper", "digest", "compare"])
def test_markup_and_escapes_stay_text(run, hostile, command):
    outputs = {}
    for form in ("text", "json", "html", "csv" if command == "compare" else "markdown"):
        more = ["--explain", "--show-sources"] if command in ("summarize", "paper") else []
        result = run(command, hostile, "--format", form, *more)
        assert result.status == 0
        assert not set("\x1b\x07\x9b\u202e") & set(result.out + result.err)
        outputs[form] = result.out
    assert json.dumps(SENTENCE) in json.dumps(json.loads(outputs["json"]))
    pages = [outputs["html"], MarkdownIt().render(outputs.get("markdown", ""))]
    for page in map(lxml.html.fromstring, filter(None, pages)):
        assert MARKUP in page.text_content()
        assert not page.xpath("//img | //strong | //a[not(starts-with(@href, '#'))]")


def test_on_a_terminal_sources_stand_beside_the_sentences(run, hostile, monkeypatch):
    monkeypatch.setattr("nutgraf.cli.showing.is_terminal", lambda output: True)
    monkeypatch.setenv("COLUMNS", "400")
    assert ".md" in run("summarize", FERRY).out.splitlines()[0]
    shown = run("summarize", hostile).out
    assert shown.count(MARKUP) == 2
    assert "\x07" not in shown


def test_a_file_name_stays_text(run, save):
    assert run("summarize", save(f"a{ESCAPES}.txt", "")).refused("a\\x1b]0;title")


def test_in_a_notebook():
    page = lxml.html.fromstring(nutgraf.summarize(f"The river {MARKUP} rose.")._repr_html_())
    assert MARKUP in page.text_content()
    assert not page.xpath("//img")


def test_a_formula_stays_text_in_a_spreadsheet(ferry):
    method = type("=1+1", (), {"select": lambda self, problem: Selection((0,))})()
    row = next(
        csv.DictReader(comparison_csv(nutgraf.compare([ferry], selectors=[method])).split("\n"))
    )
    assert row["selector"] == "'=1+1"


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("no Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, run, tmp_path):
    troubles = []

    def visit(*arguments, **settings):
        path = tmp_path / "page.html"
        assert run(*arguments, "-o", path).status == 0
        page = browser.new_page(**settings)
        page.on("request", lambda r: r.url.startswith(path.as_uri()) or troubles.append(r.url))
        for event in ("dialog", "pageerror", "console"):
            page.on(event, lambda trouble: troubles.append(trouble))
        page.goto(path.as_uri())
        return page

    yield visit
    assert not troubles


def test_a_click_shows_the_sentence_in_its_source(visit):
    page = visit("summarize", FERRY, viewport={"width": 1200, "height": 600})
    for pick in page.locator(".summary a").all():
        pick.click()
        shown = page.locator(".sources [aria-current]")
        assert shown.inner_text() == pick.locator("span").inner_text()
        assert 0 <= shown.bounding_box()["y"] < 600
    assert page.locator(".sources mark").count()
    assert page.locator("tr.covered").count()
    assert page.locator("tr.missed").count()


def test_the_keyboard_goes_there_and_back(visit):
    page = visit("paper", DATA / "paper/levees.md", "--cited-by", DATA / "paper/citing")
    for key, wanted in [("Tab", "pick-1-0"), ("Enter", "source-1-0"), ("Escape", "pick-1-0")]:
        page.keyboard.press(key)
        assert page.evaluate("document.activeElement.id") == wanted


@pytest.mark.parametrize("arguments", [("digest", DATA / "news"), ("compare", CLUSTERS)])
def test_a_narrow_dark_screen(visit, arguments):
    page = visit(*arguments, viewport={"width": 360, "height": 700}, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    ink = page.evaluate("getComputedStyle(document.body).color")
    assert int(ink[4:].split(",")[0]) > 180


def test_right_to_left(visit, save):
    page = visit("summarize", save("a.txt", "השיטפון הרס את גשר העיר ביום שני. התושבים עברו."))
    assert (
        page.locator(".summary").bounding_box()["x"] > page.locator(".sources").bounding_box()["x"]
    )


def test_nothing_runs_from_a_document(visit, hostile):
    assert MARKUP in visit("digest", hostile).inner_text("main")
