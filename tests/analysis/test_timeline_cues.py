"""Which line stands for an article, and the finer points of what is known of it."""

import datetime
import math

import numpy as np
import pytest

import nutgraf
from nutgraf import Document

GUILTY = "Jury convicts banker"
OTHER = "Clerks stack chairs"
FIRST = "The jury met again today."
SECOND = "The banker sat in silence."


def item(title, text="", hour=0, source=None):
    time = None if hour is None else datetime.datetime(2031, 3, 1) + datetime.timedelta(hours=hour)
    return Document("", text, title, source=source, published=time)


def analysis_of(*items):
    return nutgraf.analyze(items, language="en", genre="running-story")


def cues(*items):
    return analysis_of(*items).developments.cues


@pytest.mark.parametrize(
    ("title", "text", "line", "below"),
    [
        (GUILTY, f"{FIRST} {SECOND}", GUILTY, FIRST),
        (GUILTY, f"The jury met again. {SECOND}", GUILTY, SECOND),
        (GUILTY, "", GUILTY, GUILTY),
        ("Banker's trial", f"{FIRST} {SECOND}", FIRST, SECOND),
        ("BC-BANKER-TRIAL, 2nd Ld", f"{FIRST} {SECOND}", FIRST, SECOND),
        (None, f"It is over. {FIRST} {SECOND}", FIRST, SECOND),
        (None, "It is over. He is guilty.", "It is over.", "It is over."),
        (None, f"{GUILTY}\n\n{FIRST}", GUILTY, FIRST),
        (None, f"It is over.\n\nWhat the jury heard today\n\n{FIRST}", FIRST, FIRST),
    ],
)
def test_an_articles_line_is_its_headline_or_else_its_first_full_sentence(title, text, line, below):
    analysis = analysis_of(item(OTHER, SECOND, hour=9), item(title, text))
    lines = analysis.dated_lines
    assert lines.sources.tolist() == [1, 0]
    assert [analysis.sentences.text(rows[0]) for rows in (lines.rows, lines.below)] == [line, below]


def test_an_article_with_no_date_or_only_a_label_has_no_line():
    items = item(GUILTY, hour=48), item(OTHER, hour=None), item("Trial", hour=24), item(OTHER)
    lines = analysis_of(*items).dated_lines
    assert lines.sources.tolist() == [3, 0]
    assert np.diff(lines.moments) == pytest.approx([2])


def test_a_title_that_three_outlets_use_on_one_day_is_a_headline():
    analysis = analysis_of(*(item(GUILTY, FIRST, hour) for hour in range(3)))
    assert analysis.sentences.is_title[analysis.dated_lines.rows].all()


def last_tolls(*titles):
    items = [item(title, hour=24 * day) for day, title in enumerate(titles)]
    return analysis_of(*items).developments.has_last_toll.nonzero()[0].tolist()


def kills(*tolls):
    return [f"Flood {chr(97 + n)} kills {toll} people" for n, toll in enumerate(tolls)]


@pytest.mark.parametrize(
    ("tolls", "lines"),
    [
        ((12, 40, 100), [2]),
        ((12, 84, 85, 100), [2, 3]),  # a little behind is as good
        ((12, 40, 100, 80), [2]),  # one outlet lags
        ((12, 13, 14, 100, 50, 50), [4, 5]),  # two have revised it
        ((12, 13, 14, 100, 49, 49), [3]),
        ((900, 40, 50, 60), [3]),  # an early rumour
    ],
)
def test_the_toll_as_it_stands(tolls, lines):
    assert last_tolls(*kills(*tolls)) == lines


@pytest.mark.parametrize(
    "title",
    [
        "Flood of 1998 killed 150 people",
        "Flood is expected to kill 150 people",
        "Flood leaves 150 people injured",
        "Flood shuts 150 schools",
    ],
)
def test_an_old_toll_a_forecast_and_another_count_are_not_the_toll(title):
    assert last_tolls(*kills(12, 40, 100), title) == [2]


def test_of_two_tolls_in_a_line_the_larger_counts():
    assert last_tolls(*kills(12, 40), "Flood kills 100 people, with 8 dead in one house") == [2]


def test_the_sentence_below_a_line_echoes_other_lines_but_has_no_bursts_of_its_own():
    items = item(GUILTY), item(OTHER, "A jury convicts the banker.", 1), item("Rain hits fair", hour=2)  # fmt: skip
    found = cues(*items)
    assert found["other_outlets_echo"][0] > 0
    assert found["other_outlets_echo"][1:] == pytest.approx([0, 0], abs=1e-9)
    # Each of three words is in one of the two other articles, where 3 in 100 would have it.
    assert found["burst"] == pytest.approx([math.log(1 + 3 * math.log(1.5 / 0.56)), 0, 0])


def test_lines_may_be_unlike_and_their_articles_alike():
    developments = analysis_of(item(GUILTY, SECOND), item(OTHER, SECOND, 48), item("Rain hits fair", hour=99)).developments  # fmt: skip
    pair = np.array([1]), np.array([0])
    likeness = developments.article_likeness(*pair)[0, 0]
    found = developments.pair_cues(*pair)
    assert 0 < likeness < 1
    assert found["like_lines"] == 0
    assert found["days"] == pytest.approx(math.log(2.5))
    assert found["near_and_alike"] == pytest.approx(math.sqrt(likeness) / math.e)


def test_the_likeness_of_lines_is_the_root_of_their_cosine():
    titles = "Zorv blik mukt frup", "Zorv blik glon dwap", "Mukt frup glon dwap"
    developments = analysis_of(*map(item, titles)).developments
    found = developments.pair_cues(np.array([0]), np.array([1]))
    assert found["like_lines"] == pytest.approx(math.sqrt(0.5))


def test_the_echo_before_is_of_all_earlier_lines_and_just_before_of_one_day():
    found = cues(item(GUILTY), item(GUILTY, hour=30), item(GUILTY, hour=31))
    assert found["echo_before"] == pytest.approx(np.log([1, 4, 7]))
    assert found["echo_just_before"] == pytest.approx(np.log([1, 1, 4]))


def test_the_strongest_later_echo_need_not_be_the_next():
    found = cues(item(OTHER), item("Rain hits fair", hour=50), item(GUILTY, hour=100), item(GUILTY, hour=101))  # fmt: skip
    assert found["strongest_later_echo"] == pytest.approx(np.log([4, 4, 1, 1]))


def test_a_short_title_is_a_label():
    titles = "Jury convicts rich old banker", "Jury convicts very rich old banker"
    assert cues(*map(item, titles))["label"].tolist() == [True, False]


def test_length_says_no_more_past_twenty_words():
    lengths = cues(*(item("Jury convicts" + " bankers" * (n - 2)) for n in (6, 20, 30)))["length"]
    assert lengths - lengths[0] == pytest.approx([0, math.log(3), math.log(3)])


def test_habits_of_wording_are_measured_against_the_other_lines():
    found = cues(item("Jury convicts the banker", "A jury convicted him today."), item(OTHER, SECOND))  # fmt: skip
    assert found["the"].tolist() == [0.5, -0.5]
    assert found["stop_words"] == pytest.approx([1 / 8, -1 / 8])
    for name in ("length", "like_below", "own_words"):
        assert found[name].any()
        assert found[name].sum() == pytest.approx(0)


def test_a_wide_colon_is_a_colon_and_an_apostrophe_is_no_quotation():
    found = cues(item("Verdict： jury convicts banker"), item("Jury convicts banker's son"))
    assert found["colon"].tolist() == [True, False]
    assert not found["quotation"].any()


def test_a_long_line_is_no_more_like_the_story_for_its_length():
    found = cues(item("Zorv blik mukt frup"), item("Glon dwap snib trol vash quam plid yurt kesh"))
    assert found["like_story"] == pytest.approx([1, 1])


def test_events_and_outcomes_have_a_model_each(monkeypatch):
    class Named(str):
        def chances(self, cues):
            return self

    monkeypatch.setattr("nutgraf.analysis.cues.developments.shipped", Named)
    developments = analysis_of(item(GUILTY)).developments
    assert "event" in developments.event_chances
    assert "outcome" in developments.outcome_chances


def test_an_echo_that_is_past_is_no_later_echo():
    found = cues(item(GUILTY), item(GUILTY, hour=1), item(OTHER, hour=50), item("Rain hits fair", hour=100))  # fmt: skip
    assert found["strongest_later_echo"] == pytest.approx([0, 0, 0, 0], abs=1e-9)


def test_a_word_that_an_article_repeats_is_no_more_usual_in_the_story_for_that():
    found = cues(item("Zorv blik mukt", "It was a zorv to glon."), item("Frup dwap snib", "It was all of a trol."))  # fmt: skip
    assert found["like_story"] == pytest.approx([1, 1])
