"""OCCAMS_V5 (Davis, Conroy and Schlesinger, 2012), as Conroy's 2015 talk gives it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nutgraf.core.arrays import Ints, best
from nutgraf.selectors.base import Selector
from nutgraf.selectors.greedy import greedy
from nutgraf.selectors.problem import Problem, Selection

_OVERSHOOT = 5  # budgets that greedy fills for the knapsack to choose from, as in the talk


@dataclass(frozen=True)
class Occams(Selector):
    def select(self, problem: Problem) -> Selection:
        return Selection(tuple(max(branches(problem), key=problem.coverage)))


def branches(problem: Problem) -> list[list[int]]:
    """The slide's K1 to K4. A row's knapsack profit is what it added when greedy took it."""
    starts = (None, best(problem.holds @ problem.weights))
    found = [list(greedy(problem, problem.budget, first)) for first in starts]
    for first in starts:
        gains = greedy(problem, _OVERSHOOT * problem.budget, first)
        rows = list(gains)
        packed = knapsack(list(gains.values()), problem.costs[rows].tolist(), problem.budget)
        found.append([rows[item] for item in packed])
    return found


def knapsack(profits: Sequence[float], costs: Sequence[int], capacity: int) -> list[int]:
    """The most profitable items that fit, exactly, by dynamic programming over the capacity."""
    capacity = min(capacity, sum(costs))
    value = np.zeros(capacity + 1)
    improved = []  # a bit for each item and capacity, which keeps a book-sized budget in memory
    for profit, cost in zip(profits, costs, strict=True):
        with_item = value[: max(0, capacity + 1 - cost)] + profit
        improved.append(np.packbits(with_item > value[cost:], bitorder="little"))
        np.maximum(value[cost:], with_item, out=value[cost:])
    items = []
    for item in reversed(range(len(costs))):
        rest = capacity - costs[item]
        if rest >= 0 and _bit(improved[item], rest):
            items.append(item)
            capacity = rest
    return items[::-1]


def _bit(packed: Ints, place: int) -> bool:
    byte, bit = divmod(place, 8)
    return bool(packed[byte] & (1 << bit))
