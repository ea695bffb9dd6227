"""The workbench, in a browser."""

import json
import shutil

import lxml.html
import pytest
from browsing import (
    CLIPBOARD,
    DESKTOP,
    PHONE,
    add,
    clipboard,
    faults,
    fits_the_width,
    in_sight,
    in_source,
    keep,
    press,
    printed_sheets,
    rich_clipboard,
    shown,
)
from playwright.sync_api import expect
from support import DATA, FERRY, FLOOD, MARKUP
from support.chat import candidates
from support.serving import serving
from support.writers import pdf

import nutgraf
from nutgraf.render.copies import copies

expect.set_options(timeout=60_000)


def made(**options):
    return nutgraf.summarize(nutgraf.read(FERRY), **options).text.splitlines()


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


def test_a_drop_fills_only_its_own_room_and_marks_the_newcomer(bench):
    first = shown(bench)
    press(bench, "Keep sentence 3")
    assert shown(bench) == first
    press(bench, "Drop sentence 2")
    second = shown(bench)
    new = bench.locator(".pick:has(.status.new) .said").all_text_contents()
    assert [line for line in second if line not in new] == [first[0], *first[2:]]
    assert new
    assert first[1] not in new
    assert {" ".join(t.split()) for t in bench.locator(".sentence.chosen").all_text_contents()} == {*second}  # fmt: skip
    assert not faults(bench)
    bench.get_by_label("Exact length").fill("50")
    assert first[2] in (short := shown(bench))
    assert set(short) < set(second)
    bench.get_by_label("Exact length").fill("100")
    assert shown(bench) == second
    press(bench, f"Put back: {first[1]}")
    expect(bench.locator("#waiting")).to_be_visible()
    for line in new:
        press(bench, f"Drop sentence {shown(bench).index(line) + 1}")
    assert set(first) <= set(shown(bench))


def test_a_longer_length_and_slips_of_the_hand_take_nothing_away(bench):
    first = shown(bench)
    button = bench.get_by_label("Drop sentence 2")
    button.click()
    second = shown(bench)
    button.dispatch_event("click", {"detail": 2})
    bench.get_by_label("Query").fill(" ")
    assert shown(bench) == second
    press(bench, f"Put back: {first[1]}")
    press(bench, "Never mind")
    for words in ("130", "150", "220"):
        before = shown(bench)
        bench.get_by_label("Exact length").fill(words)
        assert [line for line in shown(bench) if line in before] == before
    assert len(shown(bench)) > len(second)
    assert first[1] not in shown(bench)


def test_the_order_lasts_until_a_fresh_choice(bench):
    a, b, c, *rest = first = shown(bench)
    expect(bench.get_by_role("button", name="Choose afresh")).to_be_hidden()
    bench.get_by_label("Move sentence 1 down").press("Enter")
    assert shown(bench) == [b, a, c, *rest]
    bench.keyboard.press("Enter")
    assert shown(bench) == [b, c, a, *rest]
    bench.locator(".grip").nth(1).drag_to(bench.locator(".pick").first)
    assert (moved := shown(bench)) == [c, b, a, *rest]
    bench.reload()
    assert shown(bench) == moved
    press(bench, "Undo")
    assert shown(bench) == [b, c, a, *rest]
    press(bench, "Redo")
    press(bench, "Copy")
    expect(bench.locator("#toast")).to_have_text("Copied.")
    assert clipboard(bench).splitlines() == moved
    with bench.expect_download() as download:
        press(bench, "Download the page")
    page = lxml.html.fromstring(download.value.path().read_text(encoding="utf-8"))
    assert [said.text for said in page.find_class("said")] == moved
    assert [page.get_element_by_id(f"source-1-{n}").text_content().split() for n in range(3)] == [s.split() for s in moved[:3]]  # fmt: skip
    press(bench, "Choose afresh")
    assert shown(bench) == first


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_sentence_that_was_left_out_is_read_and_added_if_there_is_room(browse, server, screen):
    bench = browse(server, **screen)
    first, others = shown(bench), bench.locator(".others q").all_text_contents()
    assert 2 <= len(others) <= 4
    assert all(len(text.split()) > 5 and text not in first for text in others)
    longest = max(others, key=len)
    for answer in ("Never mind", "Allow"):
        press(bench, f"Add: {longest}")
        assert shown(bench) == first
        assert in_sight(bench.locator("#waiting p"))
        assert bench.locator("#choices .kind").all_text_contents() == ["No room"]
        assert not faults(bench)
        bench.locator("#waiting").get_by_role("button", name=answer).click()
        expect(bench.locator("#waiting")).to_be_hidden()
    assert sorted(shown(bench)) == sorted([*first, longest])


def test_a_double_click_only_selects_a_word(bench):
    first, sentence = shown(bench), in_source(bench, "40 years")
    for pause in (20, 450):
        bench.evaluate("getSelection().empty()")
        sentence.hover(position={"x": 20, "y": 8}, force=True)
        for count in (1, 2):
            bench.mouse.down(click_count=count)
            bench.mouse.up(click_count=count)
            bench.wait_for_timeout(pause)
        bench.wait_for_timeout(400)
        assert shown(bench) == first
        assert not bench.inner_text("#choices")
    bench.evaluate("getSelection().empty()")
    keep(bench, "40 years")


def test_its_own_copy_is_not_pasted_back_as_a_source(bench):
    first, sources = shown(bench), bench.inner_text("#count")
    for with_sources in (False, True):
        bench.get_by_label("with sources").set_checked(with_sources)
        press(bench, "Copy")
        expect(bench.locator("#toast")).to_have_text("Copied.")
        press(bench, "Drop sentence 2")
        shown(bench)
        bench.keyboard.press("ControlOrMeta+v")
        expect(bench.locator("#toast")).to_contain_text("from this page")
    press(bench, "Paste text")
    bench.keyboard.press("ControlOrMeta+v")
    press(bench, "Add")
    bench.wait_for_timeout(300)
    assert (bench.inner_text("#count"), shown(bench)[0]) == (sources, first[0])


def test_undo_on_an_arabic_keyboard(bench):
    first = shown(bench)
    press(bench, "Drop sentence 1")
    bench.dispatch_event("body", "keydown", {"key": "ئ", "code": "KeyZ", "ctrlKey": True})
    assert shown(bench) == first


def test_many_sources_make_a_short_list_with_the_used_ones_first(empty):
    texts = [f"The café of O’Neil’s stall s{n}x sold plums." for n in range(39)] + [" ".join(FLOOD)]
    add(empty, {"a.json": json.dumps([{"title": f"Title {n}", "text": t} for n, t in enumerate(texts)]).encode()})  # fmt: skip
    shown(empty)
    assert empty.inner_text("#count").lower() == "40 sources"
    assert empty.evaluate("document.querySelector('.sources').scrollHeight") < 3000
    used = empty.locator(".row").evaluate_all("rows => rows.map(r => !!r.querySelector('.number'))")
    assert used == sorted(used, reverse=True) != [True] * 40
    assert in_sight(empty.locator(".remove").first)
    empty.get_by_label("Search the sources").fill("CAFE o'neil s38x")
    assert empty.locator(".row:visible .headline").all_text_contents() == ["Title 38"]
    assert empty.inner_text("#count").lower() == "1 of 40 sources"
    press(empty, "Remove this source: Title 38")
    expect(empty.locator("#count")).to_have_text("0 of 39 sources")


def test_a_cause_stays_until_it_is_dismissed_and_names_no_flag(empty):
    add(empty, {"a.csv": f"one,two\n{FLOOD[0]},{FLOOD[1]}\n".encode()})
    expect(empty.locator("#problems")).to_contain_text("call the column")
    add(empty, {"b.txt": " ".join(f"Did crews close gate {n}?" for n in range(9)).encode()})
    empty.get_by_label("Exact length").fill("12")
    assert shown(empty)
    assert "a.csv" in empty.inner_text("#problems")
    assert "may not stand alone" in empty.inner_text("#result")
    assert "--" not in empty.inner_text("main")
    press(empty, "Dismiss")
    expect(empty.locator("#problems")).to_be_hidden()


def test_the_editor_is_asked_only_by_its_button(browse, chat, bench):
    shown(bench)
    assert not bench.get_by_role("button", name="Ask the editor").count()
    with serving(FERRY, "--editor", "big-model") as address:
        page = browse(address, **DESKTOP)
        first = shown(page)
        assert not chat.calls
        press(page, "Ask the editor")
        expect(page.locator("#result")).to_contain_text("Chosen by the editor big-model")
        offered = candidates(chat.calls[0]["messages"][0]["content"])
        page.reload()
        assert shown(page) == [offered[2], offered[1]]
        press(page, "Undo")
        assert (shown(page), len(chat.calls)) == (first, 1)
        chat.replies = [(404, "")]
        press(page, "Ask the editor")
        expect(page.locator("#editor-trouble")).to_contain_text("404")
        assert shown(page) == first

        chat.replies = ["[2, 1]"]
        press(page, "Ask the editor")
        expect(page.locator("#result")).to_contain_text("Chosen by the editor big-model.")
        expect(page.locator("#editor-trouble")).to_be_hidden()

        def is_credited_without(text):
            press(page, f"Drop sentence {shown(page).index(text) + 1}")
            shown(page)
            with page.expect_download() as download:
                press(page, "Download the page")
            return "editor big-model" in download.value.path().read_text(encoding="utf-8")

        assert is_credited_without(offered[1])
        assert "big-model, and changed since" in page.inner_text("#result")
        assert not is_credited_without(offered[2])
        assert "big-model" not in page.inner_text("#result")


def test_a_kept_detail_does_not_take_the_place_of_the_opening():
    first = made()
    assert all(made(keep=text)[0] == first[0] for text in ("31 people were missing", *first))


def test_the_keyboard_alone(bench):
    def tab_to(selector):
        for _ in range(90):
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
    number = bench.evaluate("document.activeElement.closest('.pick').dataset.number")
    bench.keyboard.press("Enter")
    expect(bench.locator(f".sentence[data-number='{number}']")).to_be_focused()
    bench.keyboard.press("End")
    last = " ".join(bench.evaluate("document.activeElement.textContent").split())
    assert last not in shown(bench)
    bench.keyboard.press("Space")
    shown(bench)
    assert last in bench.inner_text("#choices")
    expect(bench.locator("[data-act=lengthen]")).to_be_focused()
    bench.keyboard.press("Enter")
    assert last in shown(bench)
    expect(bench.locator(".sentence[aria-pressed=true]")).to_be_focused()
    bench.keyboard.press("Escape")
    expect(bench.locator(".summary")).to_be_focused()
    tab_to("[data-act=copy]")
    bench.keyboard.press("Enter")
    expect(bench.locator("#toast")).to_have_text("Copied.")
    assert clipboard(bench).splitlines() == shown(bench)


def test_copy_and_print(bench):
    def copied(name):
        bench.evaluate("tell('')")
        press(bench, name)
        expect(bench.locator("#toast")).to_have_text("Copied.")
        return clipboard(bench)

    lines, summary = shown(bench), nutgraf.summarize(nutgraf.read(FERRY))
    assert copied("Copy as Markdown").splitlines() == [f"- {line}" for line in lines]
    bench.get_by_label("with sources").check()
    assert copied("Copy") == copies(summary)["text with sources"]
    assert "<b>Sources</b>" in rich_clipboard(bench)
    assert copied("Copy as Markdown") == copies(summary)["markdown with sources"]
    in_source(bench, "40 years")
    (printed,) = printed_sheets(bench)
    assert all(s.text in printed and s.title in printed for s in summary.sentences)
    assert "Drop" not in printed


def test_files_that_cannot_be_read_and_markup(empty):
    name = f"{MARKUP[:30]}.json"
    record = [{"title": MARKUP, "source": MARKUP, "id": MARKUP, "url": "javascript:alert(1)", "text": f"Crews saw {MARKUP} there."}]  # fmt: skip
    files = {f"{name}.pdf": b"%PDF-broken", "a.pdf": pdf([(72, 700, 11, FLOOD[0])]), "b.txt": b""}
    add(empty, files | {name: json.dumps({"documents": record}).encode()})
    assert shown(empty) == [FLOOD[0]]  # markup is debris, until someone asks for it
    problems = empty.locator("#problems li").all_text_contents()
    assert [line.split(": ")[0] for line in problems] == [f"{name}.pdf", "b.txt"]
    keep(empty, "Crews")
    expect(empty.locator("#choices")).to_contain_text(MARKUP)
    assert sorted(shown(empty)) == [record[0]["text"], FLOOD[0]]
    assert MARKUP in empty.locator(".headline").all_inner_texts()
    assert not empty.locator("main img, main script, a[href^=javascript]").count()
    press(empty, f"Remove this source: {MARKUP}")
    assert shown(empty) == [FLOOD[0]]
    press(empty, "Undo")
    assert len(shown(empty)) == 2


def test_a_dropped_folder_and_a_pasted_text(empty, save, tmp_path):
    shutil.copytree(FERRY, tmp_path / "ferry")
    for name in ("a.js", "a.css", "desktop.ini", ".hidden", "page_files/a.txt"):
        save(f"ferry/{name}", FLOOD[1])
    save("ferry/page.html", "")
    session = empty.context.new_cdp_session(empty)
    dragged = {"items": [], "files": [str(tmp_path / "ferry")]}
    for kind in ("dragEnter", "dragOver", "drop"):
        event = {"type": kind, "x": 400, "y": 300, "data": dragged | {"dragOperationsMask": 1}}
        session.send("Input.dispatchDragEvent", event)
    assert shown(empty) == made()
    assert empty.locator(".source").count() == len(nutgraf.read(FERRY))
    empty.evaluate("text => navigator.clipboard.writeText(text)", FLOOD[0])
    empty.keyboard.press("ControlOrMeta+v")
    expect(empty.locator(".sources")).to_contain_text(FLOOD[0])


def test_a_paper_and_those_that_cite_it(empty, run):
    paper, citing = DATA / "paper/levees.md", DATA / "paper/citing"
    add(empty, {path.name: path.read_bytes() for path in (*sorted(citing.iterdir()), paper)})
    shown(empty)
    assert in_sight(empty.get_by_label("Summarize"))
    assert "nutgraf review" not in empty.inner_text("main")
    empty.get_by_label("Summarize").select_option(index=4)
    page = lxml.html.fromstring(run("paper", paper, "--cited-by", citing, "--format", "html").out)
    assert shown(empty) == [said.text for said in page.find_class("said")]
    assert empty.locator(".role").all_text_contents() == [h.text for h in page.find_class("role")]
    assert "cited by" in empty.inner_text(".summary")


def test_the_sample_on_a_dark_phone(browse, server):
    page = browse(server, **PHONE, color_scheme="dark")
    press(page, "Start over")
    assert not faults(page)
    press(page, "Try the sample")
    assert "whale" in shown(page)[0]
    page.get_by_label("Exact length").fill("30")
    shown(page)
    keep(page, "Children")
    page.click("[data-act=lengthen]")
    sentence = in_source(page, "Children")
    assert any("Children" in line for line in shown(page))
    assert in_sight(sentence)
    page.get_by_role("link", name="Back to the summary").click()
    assert fits_the_width(page)
    assert not faults(page)
    page.locator(".pick .said").first.click()
    assert in_sight(page.locator(".sentence[aria-current]"))
    page.go_back()
    expect(page.locator(".to-source").first).to_be_focused()
