"""Budgeted maximum coverage by new weight per word (Khuller, Moss and Naor, 1999)."""

from dataclasses import dataclass

import numpy as np

from nutgraf.core.arrays import best
from nutgraf.core.csr import column_sizes, columns_of
from nutgraf.selectors.base import Selector
from nutgraf.selectors.problem import Problem, Selection


@dataclass(frozen=True)
class Greedy(Selector):
    def select(self, problem: Problem) -> Selection:
        return Selection(tuple(greedy(problem, problem.budget)))


def greedy(problem: Problem, budget: int, first: int | None = None) -> dict[int, float]:
    """The rows taken, in order, each with the weight that it added. `first` is taken first."""
    shared, weights, private = problem.folded
    uncovered = weights.copy()
    costs = problem.costs
    rates = (shared @ uncovered + private) / costs
    by_term = shared.T.tocsr()
    holder_counts = column_sizes(shared)
    gains: dict[int, float] = {}
    while True:
        rates[costs > budget] = -np.inf
        row = best(rates) if first is None else first
        first = None
        if rates[row] == -np.inf:
            return gains
        terms = columns_of(shared, row)
        terms = terms[uncovered[terms].nonzero()]
        added = uncovered[terms]
        # The rates gather rounding errors, so the gain is summed afresh.
        gain = private.item(row) + sum(added.tolist())
        if gain <= 0:
            return gains
        gains[row] = gain
        uncovered[terms] = 0
        rates[row] = -np.inf
        budget -= costs.item(row)
        if holders := [columns_of(by_term, term) for term in terms.tolist()]:
            rows = np.concatenate(holders)
            np.subtract.at(rates, rows, added.repeat(holder_counts[terms]) / costs[rows])
