"""The part of a title that is news, and the titles that tell none."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nutgraf import Document
from nutgraf.text import titles

NEWS = "Ferry sinks off Port Alder"


@pytest.mark.parametrize(
    "title",
    [
        NEWS,
        f"  {NEWS}\n",
        f"URGENT: {NEWS}",
        f"UPDATE 2-{NEWS}",
        f"Analysis: {NEWS}",
        f"【速報】{NEWS}",
        f"{NEWS} [VIDEO]",
        f"{NEWS} (PHOTOS)",
        f"{NEWS} - Coast Wire",
        f"{NEWS} | The Coast Wire Online",
        f"Coast Wire | {NEWS}",
        f"Breaking: {NEWS} – Coast Wire",
        f"{NEWS} by Ada Lind",
        f"Storm live updates: {NEWS}; schools shut",
        f"{NEWS} – live",
    ],
)
def test_the_news_is_a_span_of_the_title(title):
    start, end = titles.title_span(Document("a", "Text.", title, source="Coast Wire"))
    assert title[start:end] == NEWS


@pytest.mark.parametrize("title", ["Ferry sinks - and Coast Wire was there to see it go", "Town hit by Storm Ida"])  # fmt: skip
def test_what_only_looks_like_a_note_stays(title):
    assert titles.bare_title(Document("a", "Ida came.", title, source="Coast Wire")) == title


@pytest.mark.parametrize("title", [None, " ", "Coast Wire", "URGENT: "])
def test_nothing_may_be_left(title):
    article = Document("a", "Text.", title, source="Coast Wire")
    assert titles.bare_title(article) == ""
    assert titles.title_span(article) is None


@given(st.lists(st.sampled_from(["URGENT", ":", " - ", " ", "\n", "live", "Wire", "a b c d", ";", "[X]"])))  # fmt: skip
def test_a_span_is_never_empty_nor_padded(parts):
    title = "".join(parts)
    if span := titles.title_span(Document("a", "", title, source="Wire")):
        assert title[slice(*span)] == title[slice(*span)].strip() != ""


@pytest.mark.parametrize(
    ("test", "title"),
    [
        (titles.is_slug, "BC-FERRY-SINKS"),
        (titles.is_slug, "item_0042.html"),
        (titles.is_explainer, "Ferry disaster: what to know"),
        (titles.is_explainer, "Why the ferry sank"),
        (titles.is_forecast, "Ferry set to be raised"),
        (titles.is_forecast, "Captain Sool to testify"),
    ],
)
def test_kinds_of_title(test, title):
    assert test(title)
    assert not test(NEWS)


@pytest.mark.parametrize(
    "title",
    ["Who sank the ferry?", "Morning briefing", "The Papers: Ferry sinks", "BC-FERRY-SINKS", ""],
)
def test_what_cannot_stand_above_a_story(title):
    assert titles.is_headline(NEWS)
    assert not titles.is_headline(title)
