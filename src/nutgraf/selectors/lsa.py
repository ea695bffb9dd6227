"""What the five LSA selectors share: a matrix, its SVD, and a way from rankings to a summary."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from nutgraf.core.arrays import Bools, Floats, best_first
from nutgraf.core.method_table import require_positive
from nutgraf.core.svd import truncated_svd
from nutgraf.core.threads import single_threaded
from nutgraf.selectors.base import Selector
from nutgraf.selectors.matrices import MatrixName, build_matrix
from nutgraf.selectors.problem import Problem, Selection

_MOST_CONCEPTS = 100  # by default, which bounds the time of the SVD
_ROUNDING_ERROR = 1e-9  # a cell so near the mean is at the mean


@dataclass(frozen=True)
class LsaSelector(Selector):
    matrix: MatrixName = "frequency"
    rank: int | None = None
    """Concepts kept. By default, as many as the budget holds sentences of average length."""

    uses_weights = False

    def __post_init__(self) -> None:
        require_positive(rank=self.rank)

    @single_threaded()
    def select(self, problem: Problem) -> Selection:
        rank = self.rank or min(_MOST_CONCEPTS, math.ceil(problem.budget / problem.costs.mean()))
        sigma, vt = truncated_svd(build_matrix(self.matrix, problem), rank)
        return self.choose(sigma, vt, problem)

    def choose(self, sigma: Floats, vt: Floats, problem: Problem) -> Selection:
        """Select from the singular values and V^T, which is concepts by sentences."""
        raise NotImplementedError


def above_average(vt: Floats) -> Floats:
    """The first step of Cross and Topic: cells at or below their concept's mean become 0."""
    keep: Bools = vt > vt.mean(axis=1, keepdims=True) + _ROUNDING_ERROR
    return vt * keep


def one_from_each(concepts: Iterable[int], vt: Floats, problem: Problem) -> Selection:
    """From each concept named, take its top sentence that is still free and still fits."""
    rankings = [iter(best_first(scores)) for scores in vt]
    chosen: dict[int, None] = {}
    room = problem.budget
    for concept in concepts:
        usable = (
            row for row in rankings[concept] if problem.costs[row] <= room and row not in chosen
        )
        row = next(usable, None)
        if row is None:
            break
        chosen[int(row)] = None
        room -= problem.costs[row]
    return Selection(tuple(chosen))
