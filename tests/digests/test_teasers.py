"""The teaser's rules: their reasons, and the user's marks on top of them."""

import dataclasses
import datetime

import pytest

import nutgraf
from nutgraf import Document
from nutgraf.digests.digest import make_digest

TITLE = "Council closes Eastwick bridge after spring flood cracks pier"
LEAD = "The council closed the Eastwick bridge after a spring flood cracked a pier."
REPAIRS = "Engineer Ann Holm expects repairs to cost 4 million pounds."
LEANING = "She wants steel girders from Brennholt."
FERRY = "A ferry will carry commuters from Mill Lane until June."
PATTER = "What do you think of the closure?"


def item(outlet, title, text, hour=6):
    time = datetime.datetime(2031, 3, 3, hour)
    url = f"https://{outlet.lower()}.example/{hour}"
    return Document(url, text, title, source=outlet, url=url, published=time)


BRIDGE = item("A", TITLE, f"{LEAD} {REPAIRS} {LEANING} {FERRY} {PATTER}")


def told(articles=(BRIDGE,), **options):
    (story,) = nutgraf.digest(list(articles), **options)
    return [sentence.text for sentence in story.summary.sentences]


def reasons(**options):
    (story,) = nutgraf.digest([BRIDGE], **options)
    return {BRIDGE.text[row.start : row.end]: row.reason for row in story.summary.rejected}


def test_each_sentence_that_is_left_out_has_its_own_reason():
    assert told() == [REPAIRS, LEANING, FERRY]
    assert reasons().items() >= {LEAD: "repeat", PATTER: "question"}.items()


@pytest.mark.parametrize("budget", [{}, {"words": 80}, {"sentences": 5}])
def test_a_drop_brings_back_no_lead_and_no_patter(budget):
    assert told(drop="ferry", **budget) == [REPAIRS, LEANING]


def test_a_drop_takes_along_what_leans_on_it():
    assert told(drop="Ann Holm") == [FERRY]
    expected = {REPAIRS: "dropped", LEANING: "dangling-opening"}
    assert reasons(drop="Ann Holm").items() >= expected.items()


def test_dropping_all_leaves_the_headline():
    (story,) = nutgraf.digest([BRIDGE], drop=["Ann Holm", "ferry"])
    assert (story.headline, story.summary.text, story.summary.warnings) == (TITLE, "", ())


def test_a_kept_sentence_joins_the_usual_text_in_its_place():
    assert told(keep="council closed") == [LEAD, REPAIRS, LEANING, FERRY]
    assert told(keep=FERRY) == told()


def test_a_mention_adds_a_sentence_only_if_the_text_lacks_the_name():
    assert told(mention="Mill Lane") == told()
    assert told(mention="Eastwick") == [LEAD, REPAIRS, LEANING, FERRY]


@pytest.mark.parametrize("mark", ["keep", "mention"])
def test_a_marked_sentence_need_not_wait_for_those_above_it(mark):
    assert told(sentences=1, **{mark: "Mill Lane"}) == [FERRY]


def test_a_change_gives_the_toll_of_the_fetched_page(monkeypatch):
    def report(outlet, dead, hour):
        text = f"At least {dead} people were killed when a ferry sank off Port Alder in a storm."
        return item(outlet, "Ferry sinks off Port Alder", text, hour)

    def fetch(teasers):
        return [dataclasses.replace(t, text=t.text.replace("12", "15")) for t in teasers]

    def with_pages(pile, request, edition, state, *_, **__):
        return make_digest(pile, request, edition, state, fetch)

    monkeypatch.setattr("nutgraf.digests.digest.make_digest", with_pages)
    (story,) = nutgraf.digest([report("A", 10, hour=1), report("B", 12, hour=9)])
    ((was, now),) = story.changes
    assert "10 people" in was.text
    assert "15 people" in now.text
    assert now.text in story.summary.text
