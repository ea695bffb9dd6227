"""What a weights method is, and the choice of terms that most of them offer."""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np

from nutgraf.arrays import Floats
from nutgraf.corpus import Corpus


class Weights(Protocol):
    """Anything with this method can be passed as `weights=`."""

    def weigh(self, corpus: Corpus) -> Floats:
        """One finite, non-negative number for each column of `corpus.counts`."""
        ...


@dataclass(frozen=True)
class TermWeights:
    terms: Literal["bigrams", "unigrams", "both"] = "bigrams"

    def weigh(self, corpus: Corpus) -> Floats:
        # Among bigrams, single words keep a trace of weight, or a one-word line would have none.
        word, bigram = {"bigrams": (1e-3, 1), "unigrams": (1, 0), "both": (1, 1)}[self.terms]
        scale = np.where(corpus.is_bigram, bigram, word) * ~corpus.is_stop
        return np.asarray(self.estimate(corpus) * scale)

    def estimate(self, corpus: Corpus) -> Floats:
        raise NotImplementedError
