"""Edits in the workbench that must hold no surprise, in a browser."""

import json

import lxml.html
import pytest
from browsing import (
    CLIPBOARD,
    DESKTOP,
    add,
    clipboard,
    faults,
    in_sight,
    in_source,
    keep,
    paste,
    press,
    printed_sheets,
    shown,
)
from playwright.sync_api import expect
from support import DATA, FERRY, FLOOD

import nutgraf

expect.set_options(timeout=60_000)
HALCYON = DATA / "running/halcyon-bay.csv"


@pytest.fixture
def bench(browse, server):
    page = browse(server, **DESKTOP, **CLIPBOARD)
    shown(page)
    return page


def start_over_with(page, files):
    press(page, "Start over")
    page.wait_for_selector(".pick", state="detached")
    add(page, files)
    return shown(page)


def contents(*paths):
    return {path.name: path.read_bytes() for path in paths}


def set_length(page, words):
    page.get_by_label("Exact length").fill(str(words))
    return shown(page)


def test_a_newcomer_takes_the_dropped_ones_place_and_a_removed_one_leaves_a_gap(bench):
    a, b, c, *rest = shown(bench)
    bench.locator(".grip").nth(2).drag_to(bench.locator(".pick").first)
    assert shown(bench) == [c, a, b, *rest]
    press(bench, "Drop sentence 2")
    lines = shown(bench)
    new = bench.locator(".pick:has(.status.new) .said").all_text_contents()
    assert new
    assert lines == [c, *new, b, *rest]

    press(bench, "Remove sentence 2")
    assert (shorter := shown(bench)) == [c, *lines[2:]]
    press(bench, "Drop sentence 1")  # this fills its own room, and not the other's too
    assert len(" ".join(shown(bench)).split()) <= len(" ".join(shorter).split())


def test_take_back_removes_what_was_added_and_leaves_what_was_only_kept(bench):
    set_length(bench, 150)
    press(bench, "Remove sentence 1")
    before = shown(bench)
    offer = min(bench.locator(".others q").all_text_contents(), key=len)
    press(bench, f"Add: {offer}")
    assert offer in shown(bench)
    press(bench, f"Take back: {offer}")
    assert shown(bench) == before
    press(bench, "Keep sentence 2")
    press(bench, f"Take back: {before[1]}")
    assert shown(bench) == before


def test_allowing_more_brings_in_the_sentence_that_waits_and_no_other(bench):
    offer = max(bench.locator(".others q").all_text_contents(), key=len)
    bench.get_by_role("button", name=f"Add: {offer}").press("Enter")
    allow = bench.locator("#waiting").get_by_role("button", name="Allow")
    expect(allow).to_be_focused()
    short = set_length(bench, 55)
    assert offer not in short
    for _ in range(5):  # from the length, past the other settings
        bench.keyboard.press("Tab")
    expect(allow).to_be_focused()
    bench.keyboard.press("Enter")
    assert sorted(shown(bench)) == sorted([*short, offer])


def test_a_move_across_stories_takes_the_story_along(bench):
    files = {f"{p.parent.name}/{p.name}": p.read_bytes() for p in sorted(DATA.glob("news/*/*"))}
    start_over_with(bench, files)
    lines = set_length(bench, 250)
    one, two, *others = bench.locator(".story-heading").all_text_contents()
    opener = bench.locator("li:has(.story-heading) .pick").nth(1).get_attribute("data-number")
    assert int(opener) > 2
    press(bench, f"Move sentence {opener} up")
    expect(bench.locator(".story-heading")).to_have_text([two, one, *others])
    assert sorted(shown(bench)) == sorted(lines)
    assert bench.title().startswith(two)


def test_new_sources_after_an_edit_are_pointed_out_and_a_corrected_file_replaces_the_old(bench):
    first, *_, last = sorted(FERRY.iterdir())
    start_over_with(bench, contents(first))
    press(bench, "Move sentence 1 down")
    edited = shown(bench)
    add(bench, contents(last))
    expect(bench.locator("#unseen")).to_contain_text("newer than your edits")
    assert shown(bench) == edited
    press(bench, "Update the summary")
    assert "toll reached 26" in " ".join(shown(bench))
    expect(bench.locator("#unseen")).to_be_hidden()

    add(bench, {last.name: last.read_bytes().replace(b"reached 26", b"reached 27")})
    expect(bench.locator("#replaced")).to_contain_text(last.name)
    assert "toll reached 27" in " ".join(shown(bench))
    assert "reached 26" not in bench.text_content(".sources")
    press(bench, "Keep both")
    expect(bench.locator(".source")).to_have_count(3)


def test_a_search_shows_its_sentences_and_more_are_offered_on_request(bench):
    offers = bench.locator(".others q").all_text_contents()
    press(bench, "Show more")
    expect(bench.locator(".others button").nth(len(offers))).to_be_focused()
    more = bench.locator(".others q").all_text_contents()
    assert more[: len(offers)] == offers
    assert len(set(more)) == len(more) > len(offers) + 3

    bench.get_by_label("Search the sources").fill("40 years")
    visible = bench.locator(".sentence:visible")
    assert ["40 years" in text for text in visible.all_text_contents()] == [True]
    assert in_sight(visible)
    visible.click()
    expect(bench.locator("#choices")).to_contain_text("40 years")
    assert not faults(bench)
    bench.get_by_label("Search the sources").fill("")
    assert not bench.locator(".source[open]").count()

    paste(bench, FLOOD[0])
    expect(bench.locator(".row", has_text="Pasted text 1").locator("summary")).to_contain_text(FLOOD[0])  # fmt: skip


def test_files_past_the_limit_can_be_removed(bench):
    first = shown(bench)
    files = {f"{n}.txt": f"Gate {n}. ".encode() + b"x" * 5_100_000 for n in range(2)}
    add(bench, files)
    expect(bench.locator("#trouble")).to_contain_text("limit")
    assert not faults(bench)
    press(bench, "Remove this source: 0.txt")
    press(bench, "Remove this source: 1.txt")
    expect(bench.locator(".row")).to_have_count(len(nutgraf.read(FERRY)))
    assert shown(bench) == first


def test_beside_a_paper_each_file_has_its_row_and_its_reason(bench):
    citing = (DATA / "paper/citing/adler-2029.md").read_text(encoding="utf-8")
    own = citing.replace("authors: Ruth Adler", "authors: Ines Vale")
    files = {"own.md": own.encode(), "flood.txt": FLOOD[0].encode()}
    start_over_with(bench, contents(DATA / "paper/levees.md") | files)
    bench.get_by_label("Summarize").select_option(index=1)
    expect(bench.locator(".sources")).to_contain_text("It shares an author with the paper")
    expect(bench.locator(".unused")).to_contain_text("flood.txt: no bibliography found")
    assert not faults(bench)
    press(bench, "Remove this source: flood.txt")
    expect(bench.locator(".unused")).to_have_count(0)


def test_a_timeline_is_edited_by_its_titles(bench):
    lines = start_over_with(bench, contents(HALCYON))
    assert lines == nutgraf.summarize(nutgraf.read(HALCYON)).text.splitlines()
    expect(bench.get_by_label("Read as").locator("option:checked")).to_have_text("running story (a guess)")  # fmt: skip
    press(bench, "Drop sentence 2")
    assert lines[1] not in shown(bench)
    set_length(bench, 150)
    press(bench, "Remove sentence 3")
    shown(bench)
    title = "Why is the Tarn Strait so important?"
    keep(bench, title)
    if bench.locator("#waiting").is_visible():
        bench.click("[data-act=lengthen]")
    lines = shown(bench)
    assert f"2031-05-06: {title}" in lines
    assert [line[:10] for line in lines] == sorted(line[:10] for line in lines)
    assert bench.locator(".chart .number").count() == len(lines)
    assert not faults(bench)
    press(bench, "Copy")
    expect(bench.locator("#toast")).to_have_text("Copied.")
    assert clipboard(bench).splitlines() == lines
    assert all(line in " ".join(printed_sheets(bench)) for line in lines)
    with bench.expect_download() as download:
        press(bench, "Download the page")
    page = lxml.html.fromstring(download.value.path().read_text(encoding="utf-8"))
    assert [said.text_content() for said in page.find_class("said")] == lines

    bench.get_by_label("Read as").select_option("news")
    assert not any(line.startswith("2031") or title in line for line in shown(bench))
    expect(bench.locator("#choices")).to_contain_text("Not in this style")
    expect(in_source(bench, title)).to_be_hidden()
    bench.get_by_label("Timeline").check()
    assert f"2031-05-06: {title}" in shown(bench)


def test_a_timeline_needs_dates_and_a_question_may_have_no_answer(bench):
    bench.get_by_label("Query").fill("How much did the ferry's insurer pay in compensation?")
    expect(bench.locator(".no-answer")).to_contain_text("probably does not answer")
    assert in_sight(bench.locator(".no-answer b"))
    bench.get_by_label("Query").fill("How many people died when the ferry capsized?")
    expect(bench.locator(".no-answer")).to_have_count(0)
    start_over_with(bench, {"a.json": json.dumps({"documents": FLOOD}).encode()})
    bench.get_by_label("Timeline").check()
    expect(bench.locator("#trouble")).to_contain_text("two dates or times")
