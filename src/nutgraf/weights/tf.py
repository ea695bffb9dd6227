"""Term frequency."""

from dataclasses import dataclass

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats
from nutgraf.weights.base import TermWeights


@dataclass(frozen=True)
class TermFrequency(TermWeights):
    def estimate(self, corpus: Corpus) -> Floats:
        return corpus.totals()
