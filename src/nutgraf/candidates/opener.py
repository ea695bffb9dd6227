"""Sentences that a summary has whatever else is chosen: one that states the story and, for a
paper, one in which others speak of it."""

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Bools, Floats, best_first
from nutgraf.text.sections import Part
from nutgraf.weights.focus import relevance

_DEEPEST = 5
_POSITION_POWER = 0.25
_LEAST_RELEVANCE = 0.15
# Words spent here cannot be spent elsewhere, where they would buy about this share of the weight
# per word of the ten densest sentences.
_PRICE = 0.7


def openers(corpus: Corpus, weight_held: Floats, eligible: Bools) -> list[int]:
    """Sentences from the top of the documents, best first."""
    early = (corpus.positions < _DEEPEST) & (corpus.sentences.part != Part.CITANCE)
    worth = weight_held / (1 + corpus.positions) ** _POSITION_POWER
    return _ranked(corpus, worth - _cost(corpus, weight_held, eligible), eligible & early)


def witnesses(corpus: Corpus, weight_held: Floats, eligible: Bools) -> list[int]:
    """Sentences of the citances, best first, and those on this paper alone before the others."""
    cited = eligible & (corpus.sentences.part == Part.CITANCE)
    if not cited.any():
        return []
    ranked = _ranked(corpus, weight_held - _cost(corpus, weight_held, cited), cited)
    return sorted(ranked, key=lambda row: corpus.sentences.works_cited[row] > 1)


def _cost(corpus: Corpus, weight_held: Floats, eligible: Bools) -> Floats:
    densest = np.sort(weight_held[eligible] / corpus.lengths[eligible])[-10:]
    return np.asarray(_PRICE * densest.mean() * corpus.lengths)


def _ranked(corpus: Corpus, scores: Floats, wanted: Bools) -> list[int]:
    if corpus.query_terms.any():
        wanted = wanted & (relevance(corpus) >= _LEAST_RELEVANCE)
    rows = np.flatnonzero(wanted)
    return [int(row) for row in rows[best_first(scores[rows])]]
