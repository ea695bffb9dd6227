"""How much more often a term occurs here than in text at large: Dunning's log-likelihood ratio."""

from functools import lru_cache

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Bools, Floats
from nutgraf.text.languages import Language
from nutgraf.text.tokens import Tokens, tokenize
from nutgraf.types.documents import Document

SIGNATURE_THRESHOLD = 10.83  # chi-squared with one degree of freedom, p = 0.001
_TABLE_WORDS = 1e8  # wordfreq gives shares, so its sample is taken to be very large


def over_representation(corpus: Corpus) -> Floats:
    """The ratio for each term, or 0 where the term is no commoner than in the background.

    A bigram that the background lacks gets the mean of its two words.
    """
    here = corpus.totals()
    size = max(1, int(corpus.tokens.sizes @ ~corpus.sentences.is_title))
    known: Bools | slice
    if corpus.cluster.background:
        tokens = _tokenized(corpus.cluster.background, corpus.language)
        there = corpus.terms.count(tokens).sum(axis=0)
        their_size = max(1.0, len(tokens.stem))
        known = ~corpus.is_bigram | (there > 0)
    else:
        there = corpus.tokens.everyday * _TABLE_WORDS
        their_size = _TABLE_WORDS
        known = slice(corpus.terms.stem_count)
    own = np.zeros(len(corpus.terms))
    own[known] = log_likelihood_ratio(here[known], size, there[known], their_size)
    own[corpus.is_stop] = 0
    evidence = (own[corpus.terms.first_stem] + own[corpus.terms.last_stem]) / 2
    evidence[known] = own[known]
    return np.asarray(evidence)


def log_likelihood_ratio(here: Floats, size: float, there: Floats, their_size: float) -> Floats:
    """G² of the two-by-two table (Dunning, 1993), and 0 unless the term is commoner here."""
    pooled = ((here + there) / (size + their_size)).clip(1e-15, 1 - 1e-15)
    total = np.zeros(len(here))
    for count, words in ((here, size), (there, their_size)):
        for observed, expected in ((count, pooled), (words - count, 1 - pooled)):
            total += observed * np.log(np.maximum(observed, 1e-300) / (words * expected))
    return np.where(here / size > there / their_size, np.maximum(2 * total, 0), 0)


@lru_cache(maxsize=1)  # a batch uses one background for every cluster
def _tokenized(documents: tuple[Document, ...], language: Language) -> Tokens:
    return tokenize((document.text for document in documents), language)
