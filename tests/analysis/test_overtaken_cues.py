"""What the model of overtaken sentences is told, and what is made of the chance that it gives."""

import datetime
import math
from types import SimpleNamespace

import numpy as np
import pytest

import nutgraf
from nutgraf import Document
from nutgraf.analysis.cues.overtaken import find_sequels, overtaken_cues

PAST = "The judge fined the grain company."
PENDING = "The judge may fine the grain company."
FUTURE = "The judge will fine the grain company."
UNRELATED = "Astronomers found a bright comet."


def item(text, day, title=None):
    date = None if day is None else datetime.date(2031, 1, 1) + datetime.timedelta(day)
    return Document("", text, title, date)


def analysis_of(*items):
    return nutgraf.analyze(items, language="en", genre="news")


def sequels(*items):
    analysis = analysis_of(*items)
    return find_sequels(analysis, analysis.position)


def cues(*items):
    analysis = analysis_of(*items)
    return overtaken_cues(analysis, find_sequels(analysis, analysis.position), analysis.figures)


@pytest.fixture
def overtaken(monkeypatch):
    def overtaken(*items, chance=0, by_age=0):
        monkeypatch.setattr("nutgraf.analysis.cues.overtaken._AGE_OVERTAKES", by_age)
        model = SimpleNamespace(chances=lambda cues: np.full(len(cues["pending"]), chance))
        monkeypatch.setattr("nutgraf.analysis.cues.overtaken.shipped", lambda name: model)
        return analysis_of(*items).overtaken.in_all

    return overtaken


@pytest.mark.parametrize(
    ("text", "chance", "expected"),
    [(PENDING, 0.05, 0), (PENDING, 0.2, 0.5), (PENDING, 0.9, 1), (PAST, 0.15, 0), (PAST, 2 / 3, 0.5)],
)  # fmt: skip
def test_what_is_pending_misleads_at_a_lower_chance_than_the_past(overtaken, text, chance, expected):  # fmt: skip
    assert overtaken(item(text, 0), item(PAST, 5), chance=chance)[0] == pytest.approx(expected)


def test_nothing_overtakes_the_last_day_or_an_article_with_no_date(overtaken):
    items = item(PENDING, 0), item(PENDING, None), item(PENDING, 5)
    assert overtaken(*items, chance=1).tolist() == [1, 0, 0]


@pytest.mark.parametrize(("text", "expected"), [(PAST, 0.25), (PENDING, 0.5), (FUTURE, 0.5)])
def test_in_a_long_pile_a_sequel_does_most_harm_to_what_looks_ahead(overtaken, text, expected):
    assert overtaken(item(text, 0), item(text, 400))[0] == pytest.approx(expected)


@pytest.mark.parametrize(("days", "expected"), [(150, 0), (225, 0.25), (300, 0.5)])
def test_the_harm_of_time_grows_with_the_span_of_the_dated_articles(overtaken, days, expected):
    items = item(PENDING, 0), item(PENDING, days), item(UNRELATED, None)
    assert overtaken(*items)[0] == pytest.approx(expected)


def test_each_sequel_is_a_further_chance_and_an_unrelated_article_is_none(overtaken):
    items = item(PENDING, 0), item(PENDING, 100), item(PENDING, 200), item(UNRELATED, 400)
    assert overtaken(*items) == pytest.approx([0.75, 0.5, 0, 0])


@pytest.mark.parametrize(("days", "expected"), [(1, 0), (2, 0.25), (3, 0.5)])
def test_a_report_becomes_a_sequel_over_three_days(overtaken, days, expected):
    items = item(PENDING, 0), item(PENDING, days), item(UNRELATED, 400)
    assert overtaken(*items)[0] == pytest.approx(expected)


@pytest.mark.parametrize(("day", "expected"), [(0, 0.4), (35, 0.4), (187, 0.2), (340, 0)])
def test_with_no_sequel_an_article_ages_over_a_year(overtaken, day, expected):
    items = item("Zorv blik.", 0), item(PENDING, day), item(UNRELATED, 400)
    assert overtaken(*items, by_age=0.4)[1] == pytest.approx(expected, abs=0.01)


def test_age_is_one_more_chance_beside_a_sequel(overtaken):
    assert overtaken(item(PENDING, 0), item(PENDING, 400), by_age=0.5)[0] == pytest.approx(0.75)


def test_what_is_past_and_far_down_is_background_and_never_old(overtaken):
    text = f"{PAST} {'The' + ' the' * 400}. {PAST} {PENDING}"
    top, _, background, pending, _ = overtaken(item(text, 0), item(PAST, 400))
    assert top > 0.2
    assert background < 0.01
    assert pending == pytest.approx(2 * top)


def test_the_greater_of_the_two_harms_counts(overtaken):
    items = item(PENDING, 0), item(PENDING, 400)
    assert overtaken(*items, chance=0.125)[0] == pytest.approx(0.5)
    assert overtaken(*items, chance=0.275)[0] == pytest.approx(0.75)


def test_only_the_latest_articles_are_compared(monkeypatch):
    monkeypatch.setattr("nutgraf.analysis.cues.overtaken._LATEST_COMPARED", 2)
    found = sequels(item(PAST, 9), item(PAST, 0), item(PAST, 4))
    assert found.days_later.tolist() == [[-5, 0], [4, 9], [0, 5]]
    assert found.likeness == pytest.approx(np.array([[0, 0], [1, 1], [0, 1]]))


def test_an_articles_top_is_its_title_and_fades_within_a_hundred_words():
    later = item("Zorv.", 5)
    assert sequels(item("Blik.", 0, title="Zorv"), later).likeness[0, 1] == pytest.approx(0.5**0.5)
    deep = math.exp(-1)
    likeness = sequels(item("Blik" + " the" * 49 + ". Zorv.", 0), later).likeness[0, 1]
    assert likeness == pytest.approx(deep / math.hypot(1, deep))


def test_a_sentence_is_followed_by_the_words_that_set_a_later_article_apart():
    found = cues(item("Zorv. Mukt.", 0), item("Zorv blik.", 5), item("Frup.", 6))
    in_two = math.log(4 / 2.5)
    in_one = math.log(4 / 1.5)
    assert found["followed"] == pytest.approx([(in_two / math.hypot(in_two, in_one)) ** 0.5, 0, 0, 0])  # fmt: skip
    assert found["article_followed"] == pytest.approx([0.5, 0.5, 0, 0], abs=0.01)


def test_the_share_of_later_articles_leaves_out_those_of_the_same_day():
    found = cues(item(PAST, 5), item(f"{PAST} {PAST}", 0), item(PAST, 5), item(PAST, 9))
    assert found["later_articles"].tolist() == [0.25, 0.75, 0.75, 0.25, 0]


@pytest.mark.parametrize(
    ("cue", "text"),
    [
        ("pending", PENDING),
        ("future", FUTURE),
        ("day", "The judge fined the company on Monday."),
        ("looks_back", "The judge fined the company in 1998."),
        ("looks_back", "The judge fined the company a decade ago."),
        ("quoted", '"The judge fined the company."'),
    ],
)
def test_each_sign_in_a_sentences_words(cue, text):
    assert cues(item(text, 0), item(PAST, 5))[cue].tolist() == [1, 0]


def test_more_than_two_pending_words_say_no_more():
    texts = [f"It is {'expected, ' * count}he said." for count in (1, 2, 3)]
    assert cues(*(item(text, 0) for text in texts))["pending"].tolist() == [1, 2, 2]


def test_an_outdated_figure_is_a_sign():
    tolls = [item(f"The Eastwick flood killed {n} people.", day) for day, n in enumerate((12, 15))]
    assert cues(*tolls)["outdated"].tolist() == [True, False]


def test_a_later_article_follows_a_sentence_less_by_words_that_are_far_down_in_it():
    found = cues(item("Zorv. Blik.", 0), item("Zorv" + " the" * 49 + ". Blik.", 5))
    assert found["followed"][1] / found["followed"][0] == pytest.approx(math.exp(-1) ** 0.5)
