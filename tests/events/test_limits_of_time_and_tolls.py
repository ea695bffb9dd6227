"""Where the rules for times, tolls and bursts turn."""

import datetime
import math

import numpy as np
import pytest
from scipy.sparse import csr_array

from nutgraf import Document
from nutgraf.events.bursts import Chronicle
from nutgraf.events.times import Times, time_of
from nutgraf.events.tolls import differ, may_update, of_this_event, surely_updates
from nutgraf.text.languages import get_language
from nutgraf.text.numbers import Number
from nutgraf.text.tokens import tokenize


def test_a_date_stands_for_its_noon_and_a_time_counts_in_utc():
    day = datetime.date(2031, 3, 4).toordinal()
    assert time_of(Document("", "", date="2031-03-04")) == day + 0.5
    assert time_of(Document("", "", published="2031-03-04T08:00+02:00")) == pytest.approx(day + 0.25, abs=1e-6)  # fmt: skip
    assert time_of(Document("", "")) == 0


def test_sources_of_one_day_are_ranked_by_their_hour():
    hours = ("18", "06", "09")
    times = Times.of([Document("", "", published=f"2031-03-04T{hour}:00") for hour in hours])
    assert times.rank.tolist() == [2, 0, 1]
    assert set(times.days) == {datetime.date(2031, 3, 4).toordinal()}


def test_times_cannot_be_changed():
    times = Times.of([Document("", "")])
    assert not any(array.flags.writeable for array in (times.days, times.moments, times.rank))


def toll(value, kind="dead", *, is_total=False):
    return Number(0, 0, 1, value, kind, is_total, False)


def total(value):
    return toll(value, is_total=True)


@pytest.mark.parametrize(
    ("earlier", "later", "days", "expected"),
    [
        (toll(12, None), toll(19, None), 1, False),  # neither is a toll
        (toll(12), toll(12), 1, True),
        (toll(12), toll(19), 21, True),
        (toll(12), toll(19), 22, False),
        (toll(10), toll(200), 1, True),
        (toll(10), toll(201), 1, False),
        (toll(10), total(5000), 1, True),
        (toll(100), total(50), 1, True),
        (toll(100), total(49), 1, False),
        (toll(100, "missing"), toll(3, "missing"), 1, True),  # they are found
    ],
)
def test_when_a_toll_may_update_another(earlier, later, days, expected):
    assert may_update(earlier, later, days) == expected


@pytest.mark.parametrize(
    ("earlier", "later", "days", "are_alike", "expected"),
    [
        (toll(10), toll(10), 1, False, True),
        (toll(10), toll(100), 2, False, True),
        (toll(10), total(101), 2, False, False),
        (toll(10), toll(20), 3, True, False),
        (toll(5), toll(6), 1, False, True),
        (toll(4), toll(6), 1, False, False),
        (toll(4), toll(6), 1, True, True),
    ],
)
def test_when_it_surely_does(earlier, later, days, are_alike, expected):
    assert surely_updates(earlier, later, days, are_alike=are_alike) == expected


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [(90, 99, True), (95, 100, False), (200, 223, False), (200, 225, True), (201, 210, False), (201, 201, False)],
)  # fmt: skip
def test_either_figure_may_be_the_round_one_if_it_is_large(low, high, expected):
    assert differ(toll(low), toll(high)) == differ(toll(high), toll(low)) == expected


def test_a_text_that_names_a_year_or_looks_back_is_of_another_event():
    texts = ["A flood killed 12.", "A flood killed 12 in 1998.", "A flood killed 12 a decade ago."]
    assert of_this_event(tokenize(texts, get_language("en"))).tolist() == [True, False, False]


def test_a_word_that_the_others_have_dropped_has_no_burst_and_not_less():
    words = csr_array(np.array([[1.0]] * 6 + [[0]] * 5))
    assert Chronicle(np.array([0] * 5 + [9] * 6)).bursts(words, words)[5] == 0


def test_a_burst_counts_the_articles_that_have_a_word_and_not_its_weight_in_them():
    asked = csr_array(np.array([[1.0], [0]]))
    words = csr_array(np.array([[1.6], [0.6]]))
    assert Chronicle(np.zeros(2)).bursts(asked, words) == pytest.approx([math.log(1.5 / 0.53)])
