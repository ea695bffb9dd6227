"""The true weights: what the references' writers did."""

from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats
from nutgraf.errors import InputError
from nutgraf.weights.base import TermWeights


@dataclass(frozen=True)
class Oracle(TermWeights):
    follows_query = False  # the references have answered it already

    def estimate(self, corpus: Corpus) -> Floats:
        return reference_share(corpus)


def reference_share(corpus: Corpus) -> Floats:
    """For each term, the share of the references that hold it."""
    references = corpus.cluster.references
    if not references:
        raise InputError("the oracle weights need a cluster with references")
    holders = np.bincount(corpus.count_terms(references).indices, minlength=len(corpus.terms))
    return holders / len(references)
