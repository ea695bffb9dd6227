"""Turning any weights towards a query, or towards what has changed."""

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats, ratio
from nutgraf.weights.answers import answer_chances, is_pointed, relevance

_PULL = 0.5
_MOST_BOOST = 50
_AN_ANSWER, _A_CORRECTION = 40, 1.0  # times the heaviest sentence


def focus(corpus: Corpus, weights: Floats) -> Floats:
    """Raise the terms of the sentences that match, the more so the fewer sentences do.

    A query that describes the whole cluster changes little. One that asks after a detail must
    outweigh the main story.
    """
    matches, holds = relevance(corpus), corpus.terms.holds
    if not matches.any():
        return weights
    share = np.count_nonzero(matches) / corpus.body.sum()
    boost = min(_MOST_BOOST, _PULL * ((1 - share) / share) ** 2)
    mean_match = ratio(holds.column_sums(matches), holds.column_sums(corpus.body))
    weights = weights * (1 + boost * mean_match)
    if is_pointed(corpus):
        weights = _raised(corpus, weights, _AN_ANSWER * answer_chances(corpus))
    return np.asarray(weights)


def favouring(corpus: Corpus, weights: Floats, corrections: list[int]) -> Floats:
    """A sentence that corrects what was read has few new words, and is the news all the same."""
    if not corrections:
        return weights
    return _raised(
        corpus, weights, _A_CORRECTION * np.bincount(corrections, minlength=len(corpus.body))
    )


def _raised(corpus: Corpus, weights: Floats, gains: Floats) -> Floats:
    """Each sentence's gain, in multiples of the heaviest sentence, goes to its terms, and most to
    those that few others have."""
    holds = corpus.terms.holds
    own = 1 / holds.rows_per_column() ** 2 * (weights > 0)
    spread = holds.column_sums(ratio(gains, holds @ own))
    return np.asarray(weights + (holds @ weights).max() * spread * own)
