"""Turning any weights towards a query."""

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats, ratio

_PULL = 0.5
_MOST_BOOST = 50


def relevance(corpus: Corpus) -> Floats:
    """How well each sentence matches the query, from 0 to 1. A word that few sentences hold
    counts most."""
    words = corpus.terms.content_words
    holders = (corpus.terms.by_term @ corpus.body)[: corpus.terms.stem_count]
    rarity = np.log((1 + corpus.body.sum()) / (0.5 + holders))
    matches = words @ (rarity * corpus.query_terms[: corpus.terms.stem_count]) * corpus.body
    return ratio(matches, matches.max())


def focus(corpus: Corpus, weights: Floats) -> Floats:
    """Raise the terms of the sentences that match, the more so the fewer sentences do.

    A query that describes the whole cluster changes little. One that asks after a detail must
    outweigh the main story.
    """
    matches = relevance(corpus)
    if not matches.any():
        return weights
    share = np.count_nonzero(matches) / corpus.body.sum()
    boost = min(_MOST_BOOST, _PULL * ((1 - share) / share) ** 2)
    mean_match = ratio(corpus.terms.by_term @ matches, corpus.terms.by_term @ corpus.body)
    return np.asarray(weights * (1 + boost * mean_match))
