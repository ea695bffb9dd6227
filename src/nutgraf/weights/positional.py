"""Counts discounted by position, for the terms that documents share."""

from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats
from nutgraf.weights.base import TermWeights

# A term of one document is not quite worthless: it lets spare budget buy a new fact. With a
# single document every term is such a term, so all count alike.
_UNSHARED = 0.05


@dataclass(frozen=True)
class Positional(TermWeights):
    def estimate(self, corpus: Corpus) -> Floats:
        discounted = (corpus.sentences.emphasis / np.sqrt(1 + corpus.positions)) @ corpus.holds
        if len(corpus.sentences.sources) == 1:
            return np.asarray(discounted)
        return np.asarray(discounted * np.where(corpus.document_frequency > 1, 1, _UNSHARED))
