"""Words weighed by their burst in time."""

from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats
from nutgraf.weights.base import Weights

_TRACE = 0.05  # for a word that never bursts, so that undated text still has weights


@dataclass(frozen=True)
class Burst(Weights):
    """Each word has its greatest burst, times its rarity in the language."""

    def weigh(self, corpus: Corpus) -> Floats:
        analysis = corpus.analysis
        greatest = np.full(len(analysis.words.terms), _TRACE)
        if len(analysis.dated_lines.rows):
            bursts = analysis.developments.bursts
            np.maximum.at(greatest, bursts.indices, bursts.data)
        weights = np.zeros(len(corpus.terms))
        weights[analysis.words.terms] = greatest * analysis.words.rarity
        return weights
