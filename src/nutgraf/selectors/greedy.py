"""Budgeted maximum coverage by new weight per word (Khuller, Moss and Naor, 1999)."""

import heapq
from dataclasses import dataclass

from nutgraf.arrays import columns_of
from nutgraf.selectors.problem import Problem, Selection


@dataclass(frozen=True)
class Greedy:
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
    rates = (problem.holds @ uncovered / problem.costs).tolist()
    heap = [(-round(rate, 10), row) for row, rate in enumerate(rates) if row != first]
    if first is not None:
        heap.append((-float("inf"), first))
    heapq.heapify(heap)
    while heap and budget >= cheapest:
        _, row = heapq.heappop(heap)
        if costs[row] > budget:
            continue
        terms = columns_of(problem.holds, row)
        gain = float(uncovered[terms].sum())
        if gain <= 0:
            continue
        entry = (-round(gain / costs[row], 10), row)
        if row != first and heap and entry > heap[0]:
            heapq.heappush(heap, entry)
            continue
        gains[row] = gain
        uncovered[terms] = 0
        budget -= costs[row]
    return gains
