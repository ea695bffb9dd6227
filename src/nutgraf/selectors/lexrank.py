"""LexRank (Erkan and Radev, 2004): PageRank over the graph of similar sentences."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nutgraf.core.arrays import Floats, Sparse, best_first, ratio
from nutgraf.core.csr import pattern, unit_rows
from nutgraf.errors import OptionError
from nutgraf.selectors.base import Selector
from nutgraf.selectors.matrices import tf_idf
from nutgraf.selectors.problem import Problem, Selection

_LARGEST_GRAPH = 3000  # sentences; the links take time and memory by the square
_MOST_STEPS = 200  # of the power method; the usual damping needs fewer
_CONVERGED = 1e-10  # the total change of the ranks in one step


@dataclass(frozen=True)
class LexRank(Selector):
    threshold: float = 0.1
    """Sentences are linked above this cosine. At 0, and for more than 3,000 sentences, links are
    weighted by the cosine (the paper's continuous LexRank), which takes linear time."""
    damping: float = 0.85

    uses_weights = False

    def __post_init__(self) -> None:
        if not (0 <= self.threshold < 1 and 0 < self.damping < 1):
            raise OptionError("lexrank's threshold and damping must be between 0 and 1")

    def select(self, problem: Problem) -> Selection:
        return problem.fill(best_first(self.centrality(problem.word_counts)))

    def centrality(self, counts: Sparse) -> Floats:
        size = counts.shape[0]
        spread = self._links(unit_rows(tf_idf(counts)))
        degree = spread(np.ones(size))
        rank = np.full(size, 1 / size)
        for _ in range(_MOST_STEPS):
            previous = rank
            rank = (1 - self.damping) / size + self.damping * spread(ratio(rank, degree))
            if np.abs(rank - previous).sum() < _CONVERGED:
                break
        return rank

    def _links(self, vectors: Sparse) -> Callable[[Floats], Floats]:
        """Multiplication by the symmetric matrix of links."""
        if self.threshold == 0 or vectors.shape[0] > _LARGEST_GRAPH:
            return lambda values: vectors @ (vectors.T @ values)
        links = pattern(vectors @ vectors.T > self.threshold)
        return lambda values: links @ values
