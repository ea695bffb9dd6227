"""The page of a timeline, and that of a question with no answer."""

import datetime
from collections import Counter

import lxml.html
from browsing import (
    CLIPBOARD,
    PHONE,
    clipboard,
    faults,
    fits_the_width,
    in_sight,
    printed_sheets,
)
from playwright.sync_api import expect
from support import DATA, FERRY

import nutgraf
from nutgraf import Document
from nutgraf.render.day_chart import day_chart
from nutgraf.render.pages import summary_page

SAMPLE = DATA / "running/halcyon-bay.csv"
ITEMS = nutgraf.read(SAMPLE)


def test_the_chart_counts_each_days_articles_and_marks_each_line():
    summary = nutgraf.summarize(ITEMS)
    chart = day_chart(summary, 0)
    assert {bar.day: bar.articles for bar in chart.bars} == Counter(item.date for item in ITEMS)
    assert {bar.day for bar in chart.bars if bar.is_chosen} == {s.date for s in summary.sentences}
    bars = {bar.day: bar for bar in chart.bars}
    for mark, sentence in zip(chart.marks, summary.sentences, strict=True):
        assert 0 < mark.left - bars[sentence.date].left < chart.bar_width
    assert day_chart(summary, 1) is None


def test_a_story_of_years_has_bars_of_several_days():
    last = Document("z", "The wreck was sold.", "Halcyon Bay sold", date=datetime.date(2034, 1, 1))
    chart = day_chart(nutgraf.summarize([*ITEMS, last], style="timeline"), 0)
    assert chart.days_a_bar > 1
    assert sum(bar.articles for bar in chart.bars) == len(ITEMS) + 1
    assert all(bar.left + chart.bar_width < 100.1 for bar in chart.bars)


def test_a_timeline_copies_and_prints_as_a_dated_list(visit):
    summary = nutgraf.summarize(ITEMS)
    lines = summary.text.splitlines()
    page = visit("summarize", SAMPLE, **PHONE, **CLIPBOARD, color_scheme="dark")
    assert page.locator(".said").all_text_contents() == lines
    told_by_several = [s.outlets for s in summary.sentences if len(s.outlets) > 1]
    assert page.locator(".outlets").first.inner_text().endswith(", ".join(told_by_several[0]))
    assert fits_the_width(page)
    assert not faults(page)

    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    assert clipboard(page).splitlines() == lines
    page.evaluate("getSelection().selectAllChildren(document.querySelector('.summary'))")
    assert list(filter(None, page.evaluate("String(getSelection())").splitlines())) == lines
    page.evaluate("getSelection().empty()")
    (sheet,) = printed_sheets(page)
    assert all(line in sheet for line in lines)

    page.locator(".said").first.click()
    title = page.locator(".title .chosen[aria-current]")
    assert title.inner_text() == summary.sentences[0].text
    assert in_sight(title)


def test_a_question_with_no_answer_is_noted_once_and_above_the_sentences():
    def text_for(query):
        summary = nutgraf.summarize(nutgraf.read(FERRY), query=query)
        (main,) = lxml.html.fromstring(summary_page(summary)).iter("main")
        return summary, main.text_content()

    summary, text = text_for("How much did the ferry's insurer pay in compensation?")
    assert summary.answered is False
    assert text.count("probably does not answer") == 1
    assert text.index("No answer was found") < text.index(summary.sentences[0].text)
    for query in ("How many people died when the ferry capsized?", None):
        assert "No answer" not in text_for(query)[1]
