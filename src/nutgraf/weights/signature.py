"""The talk's P(t) = α_q·q(t) + α_s·s(t) + α_ρ·ρ(t) (Conroy, Schlesinger and O'Leary, 2006)."""

from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats, best_first
from nutgraf.core.method_table import require_positive
from nutgraf.weights.background import SIGNATURE_THRESHOLD, over_representation
from nutgraf.weights.base import TermWeights

# The talk's three α.
_QUERY = 0.25
_SIGNATURE = 0.25
_FEEDBACK = 0.5


@dataclass(frozen=True)
class Signature(TermWeights):
    threshold: float = SIGNATURE_THRESHOLD
    feedback_words: int = 600
    """The first pass keeps its best sentences until they hold this many words."""

    def __post_init__(self) -> None:
        require_positive(threshold=self.threshold, feedback_words=self.feedback_words)

    def estimate(self, corpus: Corpus) -> Floats:
        evidence = over_representation(corpus)
        query = corpus.query_terms
        signature = (evidence > self.threshold).astype(float)
        if not corpus.cluster.background:
            signature = _mean_of_words(corpus, signature)
        in_query = np.maximum(query, _mean_of_words(corpus, query.astype(float)))
        first_pass = _QUERY * in_query + _SIGNATURE * signature

        rows = np.flatnonzero(corpus.body)
        scores = corpus.holds @ (first_pass * ~corpus.is_bigram) / corpus.lengths
        rows = rows[best_first(scores[rows])]
        before = np.cumsum(corpus.lengths[rows]) - corpus.lengths[rows]
        rows = rows[before < self.feedback_words]
        feedback = corpus.holds[rows].sum(axis=0) / max(1, len(rows))
        alphas = _SIGNATURE + _FEEDBACK
        if query.any():
            alphas += _QUERY
        return np.asarray((first_pass + _FEEDBACK * feedback) / alphas)


def _mean_of_words(corpus: Corpus, values: Floats) -> Floats:
    return np.asarray((values[corpus.terms.first_stem] + values[corpus.terms.last_stem]) / 2)
