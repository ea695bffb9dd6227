"""The pages that the command writes, most of them in a browser."""

import dataclasses
import datetime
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
    printed_sheets,
    rich_clipboard,
    serious_faults,
)
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from support import ARABIC, CLUSTERS, DATA, FERRY, FLOOD, MARKUP, json_lines

import nutgraf
from nutgraf import Document
from nutgraf.render.copies import copies
from nutgraf.render.highlights import shown_sources
from nutgraf.render.pages import digest_page, summary_page
from nutgraf.types.story import Digest
from nutgraf.types.summary import ROLE_HEADINGS, Place

PAPER = ("paper", DATA / "paper/levees.md", "--cited-by", DATA / "paper/citing")


def parsed(summary):
    return lxml.html.fromstring(summary_page(summary))


@pytest.mark.parametrize("words", [25, 60, 120])
def test_terms_left_out_are_real_words_that_do_not_overlap(clusters, words):
    for cluster in clusters.values():
        summary = nutgraf.summarize(cluster, words=words)
        missed = summary.to_dict()["uncovered"]
        text = " ".join(" ".join(d.text for d in cluster.documents).split())
        assert len(missed) > 5
        assert all(re.search(rf"(?<![\w-]){re.escape(term)}(?![\w-])", text) for term in missed)
        used = re.findall(r"[\w',]+", " ".join(missed).lower())
        assert len(used) == len(set(used))
        page = parsed(summary)
        assert [link.text_content() for link in page.find_class("to-term")] == missed
        assert all(page.xpath(f"//*[@id='{to[1:]}']") for to in page.xpath("//a/@href"))


def test_terms_are_spelled_as_the_text_spells_them():
    texts = [f"{FLOOD[0]} Mayor Julian Rask flew an MD-11 to the U.S. on Aug. 7."] * 2
    summary = nutgraf.summarize(texts, sentences=1, keep="Marlow")
    assert {"Mayor Julian Rask", "MD-11", "U.S.", "Aug. 7"} <= set(summary.to_dict()["uncovered"])


@given(st.text("ab. \n", max_size=60), st.lists(st.integers(0, 60), max_size=6, unique=True))
def test_a_source_is_shown_whole_wherever_its_sentences_lie(text, cuts):
    cuts = sorted(cut for cut in cuts if cut <= len(text))
    spans = [(a, b) for a, b in zip(cuts[::2], cuts[1::2], strict=False) if text[a].strip()]
    (shown,) = shown_sources([Document("a", text)], [Place(0, *span, "text") for span in spans])
    runs = [run for block in shown.blocks for run in block]
    assert "".join("".join(run.text for run in runs).split()) == "".join(text.split())
    assert [run.text for run in runs if run.sentence is not None] == [text[a:b] for a, b in spans]


def test_each_page_has_a_title_of_its_own(clusters):
    summaries = [*map(nutgraf.summarize, clusters.values()), nutgraf.summarize(FLOOD)]
    titles = [parsed(summary).findtext("head/title") for summary in summaries]
    assert len(set(titles)) == 5
    assert titles[-1].startswith(summaries[-1].text[:30])


def test_a_paper_shows_roles_and_how_many_agree(run):
    headings = re.findall("(?m)^### (.*)", run(*PAPER, "--format", "markdown").out)
    page = lxml.html.fromstring(run(*PAPER, "--format", "html").out)
    assert [heading.text for heading in page.find_class("role")] == headings != []
    summary = nutgraf.summarize(FLOOD[0], citances=[FLOOD[1]], draw_from="citances")
    echoed = dataclasses.replace(
        summary.sentences[0], citing_papers=3, role="use", sure_of_role=True
    )
    page = parsed(dataclasses.replace(summary, sentences=(echoed,)))
    assert "2 more" in page.find_class("credit")[0].text_content()
    assert page.find_class("role")[0].text == ROLE_HEADINGS["use"]


def test_only_web_addresses_become_links():
    urls = ["https://example.org/a b", "javascript:alert(1)", "data:text/html,x"]
    page = parsed(nutgraf.summarize([Document(u, t, url=u) for u, t in zip(urls, FLOOD, strict=False)]))  # fmt: skip
    assert {to for to in page.xpath("//a/@href") if to[0] != "#"} == {"https://example.org/a%20b"}


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_click_shows_the_sentence_under_the_name_of_its_source(visit, screen):
    page = visit("summarize", FERRY, "--style", "coverage", **screen)
    returns = [page.go_back, lambda: page.keyboard.press("Escape"), page.locator(".back").click]
    assert page.locator(".pick").count() >= len(returns)
    for number, pick in enumerate(page.locator(".pick").all()):
        pick.locator(".said").click()
        shown, head = page.locator(".text [aria-current]"), page.locator(".source:has([aria-current]) > summary")  # fmt: skip
        assert shown.inner_text() == pick.locator(".said").inner_text()
        assert (
            pick.locator(".credit").inner_text().startswith(head.locator(".headline").inner_text())
        )
        assert all(map(in_sight, (shown, head.locator(".headline"), head.locator(".when"))))
        page.evaluate("document.activeElement.blur()")
        returns[number % 3]()
        page.wait_for_url("**/page.html")
        expect(pick.locator(".to-source")).to_be_focused()
        assert in_sight(pick.locator(".said"))


def test_the_keyboard_goes_there_and_back(visit):
    page = visit(*PAPER)
    for key, wanted in [("Tab", "pick-1-0"), ("Enter", "source-1-0"), ("Escape", "pick-1-0")]:
        page.keyboard.press(key)
        assert page.evaluate("document.activeElement.id") == wanted
    assert not serious_faults(page)


def test_the_summary_can_be_selected_copied_and_printed(visit, run):
    page, text = visit("summarize", FERRY, **CLIPBOARD), run("summarize", FERRY).out
    first, last = (page.locator(".said").nth(n).bounding_box() for n in (0, -1))
    page.mouse.move(first["x"] + 1, first["y"] + 10)
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"] - 1, last["y"] + last["height"] - 5, steps=3)
    page.mouse.up()
    page.keyboard.press("ControlOrMeta+c")
    assert clipboard(page).split() == text.split()
    page.get_by_role("button", name="Copy with sources").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    summary = nutgraf.summarize(nutgraf.read(FERRY))
    assert clipboard(page) == copies(summary)["text with sources"]
    assert "<b>Sources</b>" in rich_clipboard(page)
    (printed,) = printed_sheets(page)
    assert all(s.text in printed and s.title in printed for s in summary.sentences)


def test_a_copy_numbers_its_sources():
    day, first = datetime.date(2031, 3, 4), f"{FLOOD[0]} {FLOOD[1]}"
    documents = [
        Document("/home/ann/a.txt", first, "Flood", day, source="Harbor Times", url="https://example.org/a"),
        Document("/home/ann/b.txt", f"Crews saw {MARKUP} in the flood."),
    ]  # fmt: skip
    copied = copies(nutgraf.summarize(documents))
    assert copied["text with sources"].splitlines() == [
        f"{FLOOD[0]} [1]",
        f"{FLOOD[1]} [1]",
        f"{documents[1].text} [2]",
        "",
        "Sources",
        "[1] Flood, Harbor Times, 2031-03-04 https://example.org/a",
        "[2] b.txt",
    ]
    cites = copies(nutgraf.summarize("The river flooded the town [2]."))["text with sources"]
    assert cites.startswith("The river flooded the town [2]. [source 1]\n")
    rich = lxml.html.fromstring(copied["html with sources"])
    assert " ".join(rich.itertext()).split() == copied["text with sources"].split()
    assert rich.xpath("//@href") == ["https://example.org/a"]
    assert "<img" not in copied["markdown with sources"].replace("\\<", "")


@pytest.mark.parametrize("style", ["brief", "coverage"])
def test_a_copy_of_a_paper_names_it_and_the_authors_of_each_citance(visit, style):
    page = visit(*PAPER, "--style", style, "--keep", "now pair it", **CLIPBOARD)
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    lines = clipboard(page).splitlines()
    assert lines[0] == "Vale and Orrin 2027: Listening to levees with buried optical fibre"
    cited = page.locator(".pick", has_text="cited by").locator(".said").all_text_contents()
    assert (
        cited == [line.partition(" (cited by ")[0] for line in lines if " (cited by " in line] != []
    )
    assert len(printed_sheets(page)) <= 2


def test_a_copy_of_a_review_has_each_theme_once_above_its_papers(visit):
    page = visit("review", DATA / "paper/citing", **CLIPBOARD)
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    themes = re.split(r"(?m)^Theme: ", clipboard(page))[1:]
    for copied, theme in zip(themes, page.locator(".theme").all(), strict=True):
        assert copied.startswith(theme.locator("h2").text_content())
        assert all(title in copied for title in theme.locator("h3").all_text_contents())


def test_a_copy_says_on_one_line_which_paper_was_retracted():
    summary = nutgraf.summarize(nutgraf.read(DATA / "paper/levees.md"), citances=())
    copied = copies(dataclasses.replace(summary, retracted=True))["text"]
    assert copied.startswith("This paper has been retracted. Vale and Orrin 2027: Listening")


def test_a_term_left_out_leads_to_each_of_its_places(visit):
    page = visit("summarize", FERRY, "--words", 30, **DESKTOP)
    places = []
    page.get_by_text("Terms left out").click()
    for _ in range(2):
        page.get_by_role("link", name="bow door").click()
        shown = page.locator(".text [aria-current]")
        assert shown.inner_text() == "bow door"
        assert in_sight(shown)
        places.append(shown.evaluate("mark => mark.closest('p').textContent"))
    assert places[0] != places[1]
    page.get_by_text("Heaviest terms").click()
    assert page.locator("tr.covered").first.is_visible()
    assert page.locator("tr.missed").count()
    assert not serious_faults(page)


def test_a_digest_lists_its_stories_with_status_and_size(browse, save, clusters):
    updated, new, unchanged, last = nutgraf.digest(nutgraf.read(DATA / "news"), words=70)
    later = updated.summary.sentences[0]
    earlier = dataclasses.replace(later, text="Nine died.", document="past", source="Harbor Times", url="https://example.org/9")  # fmt: skip
    nothing = {"sentences": (), "places": ()}
    updated = dataclasses.replace(updated, status="updated", changes=((earlier, later),), summary=dataclasses.replace(updated.summary, **nothing))  # fmt: skip
    unchanged = dataclasses.replace(unchanged, status="unchanged", summary=dataclasses.replace(unchanged.summary, **nothing))  # fmt: skip
    new = dataclasses.replace(
        new, conflicts=((earlier, later),), changes=((earlier, new.summary.sentences[1]),)
    )
    stories = Digest([updated, new, unchanged, *[last] * 6], left_out=3)
    page = browse(
        save("a.html", digest_page(stories)).as_uri(), **PHONE, **CLIPBOARD, color_scheme="dark"
    )

    for line, story in zip(page.locator(".contents li").all(), stories, strict=True):
        wanted = (story.status, story.headline, f"{len(story.documents)} articles")
        assert all(part in line.inner_text() for part in wanted)
    text = page.inner_text("main")
    assert text.count(unchanged.headline) == 1
    assert "3 more stories left out" in text
    for pair in (page.locator("#story-1 .change"), page.locator("#story-2 .conflict")):
        assert pair.locator(".said").all_inner_texts() == [earlier.text, later.text]
        assert "Harbor Times" in pair.inner_text()
        assert pair.get_by_role("link").get_attribute("href") == earlier.url
    corrected = page.locator("#story-2 .pick").nth(1)
    assert f"Was {earlier.text} Harbor Times" in corrected.inner_text()
    assert not page.locator("#story-2 .change").count()  # it would only repeat that sentence
    assert fits_the_width(page)
    assert not serious_faults(page)

    page.locator("#story-2").get_by_role("button", name="Copy with sources").click()
    expect(page.locator("#story-2 [role=status]")).to_have_text("Copied.")
    assert clipboard(page).startswith(f"{new.headline}\n{new.summary.sentences[0].text} [1]\n")
    assert f"Was: {earlier.text} [" in clipboard(page)
    page.get_by_role("button", name="Copy all", exact=True).click()
    expect(page.get_by_role("status").first).to_have_text("Copied.")
    assert [story.headline in clipboard(page) for story in stories[:4]] == [True, True, False, True]

    def found(words):
        page.get_by_label("Find a story").fill(words)
        return page.locator(".contents li:visible .name > :first-child").all_inner_texts()

    assert found("unchanged") == found("updated") == []
    for story in (updated, new, unchanged):  # by words that only their articles have
        assert found(" ".join(story.documents[-1].text.split()[-10:]).upper()) == [story.headline]
    page.get_by_label("Find a story").fill("")
    page.get_by_role("link", name=new.headline, exact=True).click()
    assert in_sight(page.locator("#story-2 h2"))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--since", "2040-01-01"], "no article is from 2040-01-01"),
        (["--mention", "zebra"], "no story names 'zebra'"),
        (["--mute", "ferry"], "no story is without 'ferry'"),
        ([], "no story has anything new"),
    ],
)
def test_an_empty_digest_gives_its_reason(run, visit, tmp_path, options, reason):
    command = ("digest", FERRY, "--state", tmp_path / "state")
    run(*command)
    assert reason in visit(*command, *options).inner_text("main")


def test_a_long_title_can_be_read_on_a_phone(visit, save):
    title = "Flood " + "closes the old bridge and " * 8 + "the school"
    page = visit(
        "digest", save("a.json", json.dumps([{"title": title, "text": FLOOD[0]}])), **PHONE
    )
    for name in (page.locator(".contents .name"), page.locator(".headline")):
        assert name.inner_text().strip() == title
        assert name.evaluate("name => name.scrollHeight <= name.clientHeight + 1")


def test_a_tie_is_called_one(visit, save, clusters):
    page = visit("compare", CLUSTERS, "--selector", "lead", "--weights", "tf", "--system", save("twin.jsonl", json_lines({"id": id, "summary": nutgraf.summarize(c, selector="lead", style="coverage").text} for id, c in clusters.items())))  # fmt: skip
    for said in (page.inner_text(".verdict"), page.inner_text("#pair")):
        assert "are tied (95% interval of the gap 0.00 to 0.00)" in said
        assert "leads" not in said


def test_the_comparison_on_a_narrow_dark_screen_and_on_paper(visit):
    page = visit("compare", CLUSTERS, **PHONE, color_scheme="dark")
    assert fits_the_width(page)
    ink = page.evaluate("getComputedStyle(document.body).color")
    assert int(ink[4:].split(",")[0]) > 180
    assert not serious_faults(page)
    page.set_viewport_size({"width": 700, "height": 1000})  # the width of a sheet
    page.emulate_media(media="print")
    edges = page.locator("td").evaluate_all("cells => cells.map(c => c.getBoundingClientRect().right)")  # fmt: skip
    assert max(edges) <= 700


@pytest.mark.parametrize("command", ["summarize", "digest"])
def test_right_to_left(visit, save, command):
    page = visit(command, save("a.json", json.dumps(ARABIC)))

    def left(selector):
        return page.locator(selector).first.bounding_box()["x"]

    assert left(".summary") > left(".sources")
    if command == "digest":
        assert left(".contents .status") > left(".contents a") > left(".contents .size")


def test_nothing_runs_from_a_document(visit, hostile):
    page = visit("digest", hostile)
    assert MARKUP in page.inner_text("main")
    assert MARKUP[:20] in page.title()


def test_find_in_a_digest_takes_whole_words_and_copy_all_is_one_message(browse, save):
    texts = [
        "AI will sort parcels.", "O’Neil said trains wait again.", "Wheat harvests broke records.",
        "Opera singers rehearse Verdi.", "Tram fares rose sharply.", "Comets glow before dawn.",
        "Nurses accepted better wages.", "Glaciers shrank fast.", "Bakers want cheaper flour.",
    ]  # fmt: skip
    articles = [
        nutgraf.Document(str(n), text, date="2031-03-10", source=f"Outlet {n}")
        for n, text in enumerate(texts)
    ]
    stories = nutgraf.digest(articles)
    stories[0] = dataclasses.replace(stories[0], status="updated", earlier="Parcels pile up")
    page = browse(save("a.html", digest_page(stories)).as_uri(), **CLIPBOARD)
    for search, found in (("ai", texts[0]), ("o'neil", texts[1]), ("O’NEIL wait", texts[1])):
        page.get_by_label("Find a story").fill(search)
        assert page.locator(".story:visible h2").all_inner_texts() == [found]

    page.get_by_label("Find a story").fill("")
    page.get_by_role("button", name="Copy all with sources").click()
    expect(page.get_by_role("status").first).to_have_text("Copied.")
    text, sources = clipboard(page).split("\nSources\n")
    assert text.startswith(f"Digest of 9 stories, 2031-03-10\n\n{texts[0]} (updated) [1]\n")
    assert "Earlier: Parcels pile up" in text
    assert f"{texts[8]} [9]" in text
    assert sources.splitlines() == [f"[{n + 1}] Outlet {n}, 2031-03-10" for n in range(9)]


def test_copy_all_names_a_topic_again_in_the_next_section(browse, save):
    first, second = nutgraf.digest(["Wheat harvests broke records.", "Tram fares rose sharply."])
    stories = Digest(
        [
            dataclasses.replace(first, section="Home", topic="Prices"),
            dataclasses.replace(second, section="World", topic="Prices"),
        ]
    )
    page = browse(save("a.html", digest_page(stories)).as_uri(), **CLIPBOARD)
    page.get_by_role("button", name="Copy all", exact=True).click()
    expect(page.get_by_role("status").first).to_have_text("Copied.")
    assert "Home\n\nPrices:" in clipboard(page)
    assert "World\n\nPrices:" in clipboard(page)
