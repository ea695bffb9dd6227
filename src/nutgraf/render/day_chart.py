"""The chart above a timeline: how many articles came on each day, and where its lines fall."""

import datetime
import math
from collections import Counter
from typing import NamedTuple

from nutgraf.types.summary import Summary

_MOST_BARS = 90  # past this, a bar is of several days
_MARK_WIDTH = 7  # percent of a phone's width; nearer marks go in another lane


class Bar(NamedTuple):
    day: datetime.date
    articles: int
    left: float
    """Like `height`, in percent."""
    height: float
    is_chosen: bool


class Mark(NamedTuple):
    sentence: int
    left: float
    lane: int


class DayChart(NamedTuple):
    first: datetime.date
    last: datetime.date
    days_a_bar: int
    bar_width: float
    bars: list[Bar]
    marks: list[Mark]


def day_chart(summary: Summary, sentence: int) -> DayChart | None:
    """The chart of the timeline that starts with this sentence, if one does."""
    story = summary.sentences[sentence].story
    lines = {
        number: line.date
        for number, line in enumerate(summary.sentences)
        if line.dated and line.date and line.story == story
    }
    if sentence != min(lines, default=None):
        return None
    articles = summary.sources
    if story is not None:
        ids = set(summary.stories[story].documents)
        articles = tuple(article for article in articles if article.id in ids)
    return _chart([article.date for article in articles if article.date], lines)


def _chart(dates: list[datetime.date], lines: dict[int, datetime.date]) -> DayChart:
    first = min(dates)
    last = max(dates)
    days = (last - first).days + 1
    days_a_bar = math.ceil(days / _MOST_BARS)
    width = 100 / math.ceil(days / days_a_bar)

    def bar_of(date: datetime.date) -> int:
        return (date - first).days // days_a_bar

    counts = Counter(map(bar_of, dates))
    chosen = set(map(bar_of, lines.values()))
    bars = [
        Bar(
            day=first + datetime.timedelta(bar * days_a_bar),
            articles=count,
            left=round(bar * width, 2),
            height=round(100 * count / max(counts.values()), 1),
            is_chosen=bar in chosen,
        )
        for bar, count in sorted(counts.items())
    ]
    middles = {number: round((bar_of(date) + 0.5) * width, 2) for number, date in lines.items()}
    return DayChart(first, last, days_a_bar, round(width, 2), bars, _in_lanes(middles))


def _in_lanes(middles: dict[int, float]) -> list[Mark]:
    """Each in the first lane where it covers no other."""
    marks: list[Mark] = []
    for sentence, left in middles.items():
        taken = {mark.lane for mark in marks if abs(mark.left - left) < _MARK_WIDTH}
        lane = min(set(range(len(taken) + 1)) - taken)
        marks.append(Mark(sentence, left, lane))
    return marks
