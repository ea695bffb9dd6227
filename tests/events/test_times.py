"""The order of sources in time."""

from nutgraf import Document
from nutgraf.events.times import Times


def test_a_source_with_no_date_follows_the_one_given_before_it():
    dates = ["2031-03-09", None, "2031-03-02", None]
    times = Times.of([Document("", "Text.", date=date) for date in dates])
    assert times.rank.tolist() == [2, 3, 0, 1]
