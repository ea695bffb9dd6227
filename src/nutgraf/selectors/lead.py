"""The baseline: read from the top and stop at the budget."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from nutgraf.selectors.problem import Problem, Selection


@dataclass(frozen=True)
class Lead:
    interleave: bool = False
    """Take every document's first sentence before any document's second."""

    uses_weights: ClassVar[bool] = False

    def select(self, problem: Problem) -> Selection:
        order = np.arange(len(problem.costs))
        if self.interleave and problem.positions is not None:
            order = np.argsort(problem.positions, kind="stable")
        return Selection(tuple(order[np.cumsum(problem.costs[order]) <= problem.budget].tolist()))
