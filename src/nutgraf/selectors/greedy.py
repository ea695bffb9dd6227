"""Budgeted maximum coverage by new weight per word (Khuller, Moss and Naor, 1999)."""

import heapq
from dataclasses import dataclass

import numpy as np

from nutgraf.selectors.base import Selector
from nutgraf.selectors.problem import Problem, Selection

_GRAIN = 1e10  # rates that differ by a rounding error are ties, which go to the earlier row


@dataclass(frozen=True)
class Greedy(Selector):
    def select(self, problem: Problem) -> Selection:
        return Selection(tuple(greedy(problem, problem.budget)))


def greedy(problem: Problem, budget: int, first: int | None = None) -> dict[int, float]:
    """The rows taken, in order, each with the weight that it added. `first` is taken first."""
    uncovered = problem.weights.astype(float)
    costs = problem.costs.tolist()
    cheapest = min(costs)
    gains: dict[int, float] = {}
    # A gain only falls as terms get covered, so a stale one is an upper bound: only the top of
    # the heap needs a fresh look.
    rates = np.round(problem.terms @ uncovered / problem.costs * _GRAIN)
    if first is not None:
        rates[first] = np.inf
    heap = list(zip((-rates).tolist(), range(len(costs)), strict=True))
    heapq.heapify(heap)
    starts, columns = problem.terms.indptr.tolist(), problem.terms.indices.astype(np.intp)
    while heap and budget >= cheapest:
        _, row = heapq.heappop(heap)
        if costs[row] > budget:  # it will not be the only one
            heap = [entry for entry in heap if costs[entry[1]] <= budget]
            heapq.heapify(heap)
            continue
        terms = columns[starts[row] : starts[row + 1]]
        gain = sum(uncovered[terms].tolist())
        if gain <= 0:
            continue
        entry = (-round(gain / costs[row] * _GRAIN), row)
        if row != first and heap and entry > heap[0]:
            heapq.heappush(heap, entry)
            continue
        gains[row] = gain
        uncovered[terms] = 0
        budget -= costs[row]
    return gains
