"""Turning any weights towards a query, or towards what has changed."""

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats, ratio
from nutgraf.core.csr import column_sizes

_PULL = 0.5  # the boost where half of the sentences match the query
_MOST_BOOST = 50  # by then the matching sentences outweigh all others
# As multiples of the heaviest sentence's weight.
_ANSWER_GAIN = 400  # for a certain answer, so that even a doubtful one beats the main story
_CORRECTION_GAIN = 1.0  # a correction is as much news as anything


def focus(corpus: Corpus, weights: Floats) -> Floats:
    """The weights, raised for what corrects the texts already read and for what the query asks."""
    # A sentence that corrects what was read has few new words, and is the news all the same.
    if corrections := corpus.already_read.corrections:
        gains = _CORRECTION_GAIN * np.bincount(corrections, minlength=len(corpus.body))
        weights = _raised(corpus, weights, gains)
    return _towards_query(corpus, weights) if corpus.relevance.any() else weights


def _towards_query(corpus: Corpus, weights: Floats) -> Floats:
    """The weights, raised in the sentences that match, the more so the fewer sentences do.

    A query that describes the whole cluster changes little. One that asks after a detail must
    outweigh the main story.
    """
    matches = corpus.relevance
    holds = corpus.terms.holds
    share = np.count_nonzero(matches) / corpus.body.sum()
    boost = min(_MOST_BOOST, _PULL * ((1 - share) / share) ** 2)
    mean_match = ratio(matches @ holds, corpus.body @ holds)
    weights = weights * (1 + boost * mean_match)
    if corpus.asks_question:
        weights = _raised(corpus, weights, _ANSWER_GAIN * corpus.answer_chances)
    return np.asarray(weights)


def _raised(corpus: Corpus, weights: Floats, gains: Floats) -> Floats:
    """Each sentence's gain, in multiples of the heaviest sentence, goes to its terms, and most to
    those that few others have."""
    holds = corpus.terms.holds
    own = 1 / column_sizes(holds) ** 2 * (weights > 0)
    spread = ratio(gains, holds @ own) @ holds
    return np.asarray(weights + (holds @ weights).max() * spread * own)
