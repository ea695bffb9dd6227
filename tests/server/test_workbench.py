"""The workbench, in a browser."""

import json
import re

import lxml.html
import pytest
from browsing import (
    CLIPBOARD,
    DESKTOP,
    PHONE,
    clipboard,
    fits_the_width,
    in_sight,
    printed_text,
    serious_faults,
)
from playwright.sync_api import expect
from support import ARABIC, DATA, FERRY, FLOOD, MARKUP
from support.serving import serving
from support.writers import pdf

import nutgraf

expect.set_options(timeout=20_000)


def shown(page):
    """The summary, once the page has caught up."""
    page.wait_for_selector("body:not(.busy) .pick")
    return page.locator(".pick .said").all_text_contents()


def made(**options):
    return nutgraf.summarize(nutgraf.read(FERRY), **options).text.splitlines()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def add(page, files):
    uploads = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    page.set_input_files("#files", uploads)


@pytest.fixture
def bench(browse, server):
    return browse(server, **DESKTOP, **CLIPBOARD)


@pytest.fixture
def empty(bench):
    shown(bench)
    press(bench, "Start over")
    bench.wait_for_selector(".pick", state="detached")
    return bench


def test_the_summary_follows_the_settings(bench):
    assert shown(bench) == made()
    assert "absent.txt: No such file" in bench.inner_text("#problems")
    bench.get_by_role("slider").fill("40")
    assert shown(bench) == made(words=40)
    bench.get_by_label("Coverage").check()
    assert shown(bench) == made(words=40, style="coverage")
    bench.get_by_label("Passages").check()
    expect(bench.locator("#trouble")).to_contain_text("query")
    bench.get_by_label("Query").press_sequentially("bow door")
    bench.get_by_label("Unit").select_option("sentences")
    bench.get_by_label("Exact length").fill("2")
    assert shown(bench) == made(sentences=2, style="passages", query="bow door")
    assert bench.inner_text("#length") == "2 of 2 sentences"
    for _ in range(3):  # the length, the unit, and the query as one step
        press(bench, "Undo")
    assert bench.input_value("#query") == ""


def test_keep_drop_add_undo_and_reload(bench):
    first = shown(bench)
    press(bench, "Keep sentence 3")
    shown(bench)
    press(bench, "Drop sentence 2")
    choices = {"keep": [first[2]], "drop": [first[1]]}
    assert shown(bench) == made(**choices)
    bench.locator(".sentence", has_text="40 years").click()
    choices["keep"].append("40 years")
    assert (third := shown(bench)) == made(**choices)
    term = bench.locator(".chip.add").first.inner_text()
    assert term not in " ".join(third)
    press(bench, f"Bring in {term}")
    assert (last := shown(bench)) == made(**choices, mention=term)
    assert {" ".join(t.split()) for t in bench.locator(".sentence.chosen").all_text_contents()} == {*last}  # fmt: skip
    assert not serious_faults(bench)

    bench.reload()
    assert shown(bench) == last
    press(bench, "Undo")
    assert shown(bench) == third
    press(bench, "Redo")
    assert shown(bench) == last
    press(bench, f"Take back: Brought in {term}")
    assert shown(bench) == third

    bench.get_by_label("Exact length").fill("12")
    expect(bench.locator("#trouble")).to_contain_text("the budget is 12")
    bench.locator("#trouble").get_by_text("Allow").click()
    assert len(shown(bench)) == 2
    expect(bench.locator("#trouble")).to_be_hidden()


def test_a_kept_detail_does_not_take_the_place_of_the_opening():
    first = made()
    assert all(made(keep=text)[0] == first[0] for text in ("31 people were missing", *first))


def test_the_keyboard_alone(bench):
    def tab_to(selector):
        for _ in range(60):
            bench.keyboard.press("Tab")
            if bench.evaluate("s => document.activeElement.matches(s)", selector):
                return
        raise AssertionError(f"Tab never reaches {selector}")

    first = shown(bench)
    tab_to("#slider")
    bench.keyboard.press("ArrowLeft")
    assert shown(bench) == made(words=95)
    tab_to("[data-act=drop]")
    bench.keyboard.press("Enter")
    assert first[0] not in shown(bench)
    expect(bench.get_by_label("Drop sentence 1")).to_be_focused()
    bench.keyboard.press("Control+z")
    assert first[0] in shown(bench)
    tab_to(".to-source")
    bench.keyboard.press("Enter")
    expect(bench.locator(".sentence[data-number='2']")).to_be_focused()
    bench.keyboard.press("End")
    last = " ".join(bench.evaluate("document.activeElement.textContent").split())
    assert last not in shown(bench)
    bench.keyboard.press("Space")
    assert last in shown(bench)
    bench.keyboard.press("Escape")
    expect(bench.locator(".summary")).to_be_focused()
    tab_to("[data-act=copy]")
    bench.keyboard.press("Enter")
    expect(bench.locator("#toast")).to_have_text("Copied.")
    assert clipboard(bench).splitlines() == shown(bench)


def test_copy_download_and_print(bench):
    lines = shown(bench)
    press(bench, "Copy as Markdown")
    assert clipboard(bench).splitlines() == [f"- {line}" for line in lines]
    bench.get_by_label("with sources").check()
    for name, form in [("Copy", r".+ \[.+\.md, 2031-03-0\d\]"), ("Copy as Markdown", r"- .+ \*\(.+\)\*")]:  # fmt: skip
        press(bench, name)
        assert len(re.findall(f"^{form}$", clipboard(bench), re.M)) == len(lines)
    press(bench, "Drop sentence 2")
    with bench.expect_download() as download:
        press(bench, "Download the page")
    page = lxml.html.fromstring(download.value.path().read_text(encoding="utf-8"))
    assert [said.text for said in page.find_class("said")] == shown(bench) != lines
    printed = printed_text(bench)
    assert all(line in printed for line in shown(bench))
    assert all(document.title in printed for document in nutgraf.read(FERRY))
    assert "Drop" not in printed


def test_files_that_cannot_be_read_and_markup(empty):
    name = f"{MARKUP[:30]}.json"
    record = [{"title": MARKUP, "source": MARKUP, "id": MARKUP, "url": "javascript:alert(1)", "text": f"Crews saw {MARKUP} there."}]  # fmt: skip
    files = {f"{name}.pdf": b"%PDF-broken", "a.pdf": pdf([(72, 700, 11, FLOOD[0])]), "b.txt": b""}
    add(empty, files | {name: json.dumps({"documents": record}).encode()})
    assert sorted(shown(empty)) == [record[0]["text"], FLOOD[0]]
    problems = empty.locator("#problems li").all_text_contents()
    assert [line.split(": ")[0] for line in problems] == [f"{name}.pdf", "b.txt"]
    empty.locator(".sentence", has_text="Crews").click()
    expect(empty.locator("#choices")).to_contain_text(MARKUP)
    assert empty.locator(".headline").last.inner_text() == MARKUP
    assert not empty.locator("main img, main script, a[href^=javascript]").count()
    press(empty, f"Remove this source: {MARKUP}")
    assert shown(empty) == [FLOOD[0]]
    press(empty, "Undo")
    assert len(shown(empty)) == 2


def test_a_dropped_folder_and_a_pasted_text(empty):
    session, dragged = empty.context.new_cdp_session(empty), {"items": [], "files": [str(FERRY)]}
    for kind in ("dragEnter", "dragOver", "drop"):
        event = {"type": kind, "x": 400, "y": 300, "data": dragged | {"dragOperationsMask": 1}}
        session.send("Input.dispatchDragEvent", event)
    assert shown(empty) == made()
    empty.evaluate("text => navigator.clipboard.writeText(text)", FLOOD[0])
    empty.keyboard.press("ControlOrMeta+v")
    expect(empty.locator(".source").last).to_contain_text(FLOOD[0])


def test_a_paper_and_those_that_cite_it(empty, run):
    paper, citing = DATA / "paper/levees.md", DATA / "paper/citing"
    add(empty, {path.name: path.read_bytes() for path in (*sorted(citing.iterdir()), paper)})
    shown(empty)
    empty.get_by_label("Summarize").select_option(index=4)
    page = lxml.html.fromstring(run("paper", paper, "--cited-by", citing, "--format", "html").out)
    assert shown(empty) == [said.text for said in page.find_class("said")]
    assert empty.locator(".role").all_text_contents() == [h.text for h in page.find_class("role")]
    assert "cited by" in empty.inner_text(".summary")


def test_the_sample_on_a_dark_phone(browse, server):
    page = browse(server, **PHONE, color_scheme="dark")
    press(page, "Start over")
    assert not serious_faults(page)
    press(page, "Try the sample")
    assert "whale" in shown(page)[0]
    sentence = page.locator(".sentence", has_text="Children")
    sentence.click()
    assert any("Children" in line for line in shown(page))
    assert in_sight(sentence)
    page.get_by_role("link", name="Back to the summary").click()
    assert fits_the_width(page)
    assert not serious_faults(page)
    page.locator(".pick .said").first.click()
    assert in_sight(page.locator(".sentence[aria-current]"))
    page.go_back()
    expect(page.locator(".to-source").first).to_be_focused()


def test_dropped_and_pasted_work_outlives_the_server(browse):
    with serving() as address:
        page = browse(address, **DESKTOP)
        transfer = page.evaluate_handle(
            "text => { const t = new DataTransfer(); t.items.add(new File([text], 'a.json')); return t; }",
            json.dumps(ARABIC),
        )
        page.dispatch_event("#welcome", "drop", {"dataTransfer": transfer})
        shown(page)
        assert page.locator(".summary").bounding_box()["x"] > page.locator(".sources").bounding_box()["x"]  # fmt: skip
        press(page, "Paste text")
        page.get_by_role("textbox").fill("وصلت المساعدات إلى البلدة صباح اليوم.")
        page.reload()
        press(page, "Paste text")
        press(page, "Add")
        expect(page.locator(".source")).to_have_count(3)
        before = shown(page)
    press(page, "Drop sentence 1")
    expect(page.locator("#trouble")).to_contain_text("does not answer")
    with serving(port=address.split(":")[2].strip("/")):
        page.reload()
        assert sorted(shown(page)) == sorted(before[1:])
