"""Bursts: words that many articles begin to use at one time, which is news in any language."""

from typing import NamedTuple

import numpy as np

from nutgraf.core.arrays import Floats, Ints, Sparse
from nutgraf.core.csr import pattern, row_of_entries

# In days. The reports of one event come within a day, and the first is seldom the only one.
_NEWS_BEFORE = 0.5
_NEWS_AFTER = 1.0
# With few earlier articles, a word is taken to have been in this share of so many more.
_PRIOR_SHARE = 0.03
_PRIOR_ARTICLES = 5


class Window(NamedTuple):
    """For each article, a stretch of the articles, which are in order of time."""

    first: Ints
    after_last: Ints

    @property
    def sizes(self) -> Ints:
        return self.after_last - self.first


class Chronicle:
    """Articles in order of time. Its sums take linear time, however many share a day."""

    def __init__(self, moments: Floats) -> None:
        own = np.arange(len(moments))
        start = np.zeros_like(own)
        news_starts = moments.searchsorted(moments - _NEWS_BEFORE, "right")
        news_ends = moments.searchsorted(moments + _NEWS_AFTER)
        day_before = moments.searchsorted(moments - 1, "right")

        self.earlier = Window(start, news_starts)
        self.around = Window(news_starts, news_ends)
        """The article itself, and those that may report the same event."""
        self.later = Window(news_ends, start + len(moments))
        self.just_before = Window(day_before, own)
        self.all_before = Window(start, own)

    def bursts(self, asked: Sparse, words: Sparse) -> Floats:
        """For each entry of `asked`, the logarithm of how many times more of the other articles
        around its own have that word than the earlier ones would lead one to expect.

        Both matrices are articles by words, and `words` has all that `asked` has."""
        article = row_of_entries(asked)
        holds = pattern(words)
        now = totals_within(self.around, asked, holds) - 1
        before = totals_within(self.earlier, asked, holds) + _PRIOR_SHARE * _PRIOR_ARTICLES
        usual_share = before / (self.earlier.sizes + _PRIOR_ARTICLES)[article]
        expected = usual_share * (self.around.sizes - 1)[article]
        return np.asarray(np.log((now + 0.5) / (expected + 0.5)).clip(0))


def totals_within(window: Window, asked: Sparse, words: Sparse) -> Floats:
    """For each entry of `asked`, the total of its column of `words` over its article's window."""
    count = words.shape[0]
    # All entries in one line: word by word, and within a word in order of time.
    places = words.indices.astype(np.int64) * count + row_of_entries(words)
    order = places.argsort()
    places = places[order]
    running = np.concatenate(([0], words.data[order].cumsum()))
    article = row_of_entries(asked)
    column_start = asked.indices.astype(np.int64) * count
    first = places.searchsorted(column_start + window.first[article])
    after_last = places.searchsorted(column_start + window.after_last[article])
    return np.asarray(running[after_last] - running[first])


def likeness_within(window: Window, asked: Sparse, words: Sparse) -> Floats:
    """For each row of `asked`, the sum of its products with the rows of `words` in its window."""
    products = asked.data * totals_within(window, asked, words)
    return np.bincount(row_of_entries(asked), products, asked.shape[0]).clip(0)
