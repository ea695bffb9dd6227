"""Sentences that a summary has whatever else is chosen: one that states the story and, for a
paper, one in which others speak of it."""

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
    return _ranked(corpus, weight_held / (1 + corpus.positions) ** _POSITION_POWER, early)


def witnesses(corpus: Corpus, weight_held: Floats, eligible: Bools) -> list[int]:
    """Sentences of the citances, best first."""
    return _ranked(corpus, weight_held, eligible & (corpus.sentences.part == Part.CITANCE))


def _ranked(corpus: Corpus, scores: Floats, wanted: Bools) -> list[int]:
    if corpus.query_terms.any() and wanted.any():
        wanted = wanted & (relevance(corpus) >= _LEAST_RELEVANCE)
    rows = np.flatnonzero(wanted)
    order = best_first(scores[rows] / corpus.lengths[rows] ** _LENGTH_POWER)
    return [int(row) for row in rows[order]]
