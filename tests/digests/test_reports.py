"""Reports of news, as against features."""

import pytest

from nutgraf import Document
from nutgraf.digests.reports import UNLIKELY, report_chances
from nutgraf.text.languages import get_language


def chance(title, text="", code="en", url=None):
    return report_chances([Document("a", text, title, url=url)], [get_language(code)])[0]


@pytest.mark.parametrize(
    ("title", "text", "is_report"),
    [
        ("Ferry sinks off Skerry, nine dead", "A ferry sank off Skerry, police said.", True),
        ("Ferry sinks off Skerry, nine dead", "", True),
        ("Fares rise", "Fares will rise in June.", True),
        ("The Skerry crossing: a history", "Decades of storms, and some hope.", False),
        ("Why the ferry sank", "We look at five theories.", False),
    ],
)
def test_a_title_and_a_lead_show_a_report(title, text, is_report):
    assert (chance(title, text) >= UNLIKELY) == is_report


def test_plain_signs_hold_in_any_language_and_otherwise_all_is_a_report():
    title = "Die Geschichte der Fähre: ein Rückblick"
    assert chance(title, code="de") == 1
    assert chance(title, code="de", url="https://example.org/video/1") == 0
    assert chance("Warum sank die Fähre?", code="de") == 0
    assert chance(None, "We all remember the ferry.") == 1


def test_articles_judged_together_get_the_chances_that_they_get_alone():
    items = [("Ferry sinks", "Our readers write."), ("Fares rise", "The ferry sinks, police said.")]
    articles = [Document(title, text, title) for title, text in items]
    together = report_chances(articles, [get_language("en")] * 2)
    assert together.tolist() == [chance(*item) for item in items]
