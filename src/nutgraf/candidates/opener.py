"""The sentence that a summary opens with: one that states the story and stands alone."""

import numpy as np

from nutgraf.arrays import Bools, Floats, best_first
from nutgraf.corpus import Corpus
from nutgraf.text.sections import Part
from nutgraf.weights.focus import relevance

_DEEPEST = 5
_POSITION_POWER = 0.2
_LENGTH_POWER = 0.7
_LEAST_RELEVANCE = 0.15


def openers(corpus: Corpus, weight_held: Floats, eligible: Bools) -> list[int]:
    """Sentences from the top of the documents, best first."""
    early = eligible & (corpus.positions < _DEEPEST) & (corpus.sentences.part != Part.CITANCE)
    if corpus.query_terms.any():
        early &= relevance(corpus) >= _LEAST_RELEVANCE
    rows = np.flatnonzero(early)
    scores = weight_held[rows] / corpus.lengths[rows] ** _LENGTH_POWER
    scores /= (1 + corpus.positions[rows]) ** _POSITION_POWER
    return [int(row) for row in rows[best_first(scores)]]
