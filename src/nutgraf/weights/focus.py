"""Turning any weights towards a query."""

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats, ratio
from nutgraf.weights.answers import answer_chances, is_pointed, relevance

_PULL = 0.5
_MOST_BOOST = 50
_AN_ANSWER = 40  # times the heaviest sentence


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
        # Each sentence's chance goes to its terms, and most to those that few others have.
        own = 1 / holds.holders() ** 2 * (weights > 0)
        spread = holds.column_sums(ratio(answer_chances(corpus), holds @ own))
        weights = weights + _AN_ANSWER * (holds @ weights).max() * spread * own
    return np.asarray(weights)
