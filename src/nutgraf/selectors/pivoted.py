"""Pivoted QR (Conroy and O'Leary, 2001) and its non-negative form (with Schlesinger, 2006)."""

from dataclasses import dataclass

import numpy as np

from nutgraf.core.arrays import Floats, Ints, Sparse, best, best_first, ratio
from nutgraf.core.csr import row_of_entries, unit_rows, with_values
from nutgraf.core.method_table import require_positive
from nutgraf.core.threads import single_threaded
from nutgraf.selectors.base import Selector
from nutgraf.selectors.problem import Problem, Selection

_SPENT = 1e-10  # as a share of the best row's; what is left below it is rounding error


@dataclass(frozen=True)
class _Pivoted(Selector):
    pool: float = 6.0
    """Keep the best-scoring candidates until they hold this many times the budget."""

    def __post_init__(self) -> None:
        require_positive(pool=self.pool)

    @single_threaded()
    def select(self, problem: Problem) -> Selection:
        scores = problem.holds @ problem.weights / problem.costs
        ranked = best_first(scores)
        before = np.cumsum(problem.costs[ranked]) - problem.costs[ranked]
        rows = np.sort(ranked[before < self.pool * problem.budget])
        holds = problem.holds[rows][:, np.flatnonzero(problem.weights > 0)]
        pivots = self.pivots(holds, scores[rows], problem.costs[rows], problem.budget)
        return Selection(tuple(rows[pivots].tolist()))

    def pivots(self, holds: Sparse, scores: Floats, costs: Ints, room: int) -> list[int]:
        raise NotImplementedError


@dataclass(frozen=True)
class PivotedQr(_Pivoted):
    def pivots(self, holds: Sparse, scores: Floats, costs: Ints, room: int) -> list[int]:
        """Only R is kept: its rows come from products with the original sparse matrix."""
        unit = unit_rows(holds)
        matrix = with_values(unit, unit.data * scores[row_of_entries(unit)])
        residual = scores**2
        r = np.zeros((min(len(costs), room // costs.min()), len(costs)))
        chosen: list[int] = []
        spent = _SPENT * scores.max() ** 2
        while True:
            fitting = residual * (costs <= room)
            if fitting.max() <= spent:
                return chosen
            pivot = best(fitting)
            step = len(chosen)
            products = matrix @ matrix[[pivot]].toarray()[0]
            explained = r[:step, pivot] @ r[:step]
            r[step] = (products - explained) / np.sqrt(residual[pivot])
            residual = residual - r[step] ** 2
            residual[pivot] = 0
            chosen.append(pivot)
            room -= costs[pivot]


@dataclass(frozen=True)
class NonNegativeQr(_Pivoted):
    def pivots(self, holds: Sparse, scores: Floats, costs: Ints, room: int) -> list[int]:
        """Clipping at zero means that no entry is ever filled in, so the pattern stays fixed."""
        rows = row_of_entries(holds)
        matrix = with_values(holds, ratio(scores, np.diff(holds.indptr))[rows])
        chosen: list[int] = []
        spent = _SPENT * scores.max()
        while True:
            norms = matrix.sum(axis=1) * (costs <= room)
            if norms.max() <= spent:
                return chosen
            pivot = best(norms)
            direction = matrix[[pivot]].toarray()[0]
            along = matrix @ direction / (direction @ direction)
            matrix.data = np.maximum(matrix.data - along[rows] * direction[matrix.indices], 0)
            matrix.data[rows == pivot] = 0
            chosen.append(pivot)
            room -= costs[pivot]
