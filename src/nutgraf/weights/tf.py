"""Term frequency."""

from dataclasses import dataclass

from nutgraf.arrays import Floats
from nutgraf.corpus import Corpus
from nutgraf.weights.base import TermWeights


@dataclass(frozen=True)
class TermFrequency(TermWeights):
    def estimate(self, corpus: Corpus) -> Floats:
        return corpus.totals()
