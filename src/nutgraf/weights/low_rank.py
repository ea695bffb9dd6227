"""A term's total in a low-rank approximation of the sentence-term matrix."""

import warnings
from dataclasses import dataclass

import numpy as np

from nutgraf.analysis.corpus import Corpus
from nutgraf.core.arrays import Floats, Sparse
from nutgraf.core.csr import row_of_entries, with_values
from nutgraf.core.method_table import require_positive
from nutgraf.core.svd import truncated_svd
from nutgraf.core.threads import single_threaded
from nutgraf.weights.base import TermWeights


@dataclass(frozen=True)
class _LowRank(TermWeights):
    rank: int = 25

    def __post_init__(self) -> None:
        require_positive(rank=self.rank)

    @single_threaded()
    def estimate(self, corpus: Corpus) -> Floats:
        emphasis = corpus.sentences.emphasis[row_of_entries(corpus.counts)]
        counts = with_values(corpus.counts, corpus.counts.data * emphasis)
        weights = np.zeros(len(corpus.terms))
        for wanted in (corpus.is_bigram, ~corpus.is_bigram):  # each kind has its own matrix
            columns = np.flatnonzero(wanted & ~corpus.is_stop)
            matrix = counts[:, columns]
            if matrix.count_nonzero():
                weights[columns] = self.totals(matrix)
        return np.maximum(np.round(weights, 6), 0)

    def totals(self, matrix: Sparse) -> Floats:
        raise NotImplementedError


@dataclass(frozen=True)
class Lsa(_LowRank):
    def totals(self, matrix: Sparse) -> Floats:
        _, vt = truncated_svd(matrix, self.rank)
        return np.asarray(matrix.T @ (vt.T @ vt.sum(axis=1)))


@dataclass(frozen=True)
class Nnmf(_LowRank):
    rank: int = 35

    def totals(self, matrix: Sparse) -> Floats:
        """Under a Frobenius loss. Under a Kullback-Leibler loss the totals would equal `tf`."""
        from sklearn.decomposition import NMF

        model = NMF(min(self.rank, *matrix.shape), init="nndsvd", tol=1e-3, random_state=0)
        with single_threaded(), warnings.catch_warnings():
            # The totals settle long before the factors do, and a rank above the matrix's own
            # leaves factors empty. scikit-learn warns of both.
            warnings.simplefilter("ignore")
            sentences = model.fit_transform(matrix)
        return np.asarray(np.nan_to_num(sentences.sum(axis=0) @ model.components_))
