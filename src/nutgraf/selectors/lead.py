"""The baseline: read from the top and stop at the budget."""

from dataclasses import dataclass

import numpy as np

from nutgraf.selectors.base import Selector
from nutgraf.selectors.problem import Problem, Selection


@dataclass(frozen=True)
class Lead(Selector):
    interleave: bool = False
    """Take every document's first sentence before any document's second."""

    uses_weights = False

    def select(self, problem: Problem) -> Selection:
        order = np.arange(len(problem.costs))
        if self.interleave and problem.positions is not None:
            order = np.argsort(problem.positions, kind="stable")
        fits = np.cumsum(problem.costs[order]) <= problem.budget
        return Selection(tuple(order[fits].tolist()))
