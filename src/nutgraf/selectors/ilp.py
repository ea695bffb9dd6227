"""Maximum coverage as an integer program (Gillick and Favre, 2009), with PuLP and HiGHS."""

import math
import time
from dataclasses import dataclass

import numpy as np

from nutgraf.core.arrays import columns_of
from nutgraf.core.method_table import require_positive
from nutgraf.selectors.base import Selector
from nutgraf.selectors.occams_plus import OccamsPlus
from nutgraf.selectors.problem import Problem, Selection


@dataclass(frozen=True)
class Ilp(Selector):
    time_limit: float = 30.0
    """Seconds. Past it, the best answer so far is given, with the bound proven so far."""

    gives_bound = True

    def __post_init__(self) -> None:
        require_positive(time_limit=self.time_limit)

    def select(self, problem: Problem) -> Selection:
        deadline = time.monotonic() + self.time_limit
        rows = OccamsPlus().select(problem).indices
        value = problem.coverage(rows)
        bound = problem.coverage(range(len(problem.costs)))
        if value < bound and time.monotonic() < deadline:
            found, proven = _solve(problem, deadline)
            bound = min(bound, proven)
            if problem.costs[found].sum() <= problem.budget and problem.coverage(found) > value * (
                1 + 1e-9
            ):
                rows, value = tuple(found), problem.coverage(found)
        return Selection(rows, max(bound, value))


def _solve(problem: Problem, deadline: float) -> tuple[list[int], float]:
    """HiGHS's best rows and its dual bound. PuLP's own status says "Optimal" after a time-out,
    so it is never read."""
    import pulp

    shared, weights, private = problem.folded
    scale = 1000 / problem.weights.max()  # the solver's tolerances are absolute
    model = pulp.LpProblem("coverage", pulp.LpMaximize)
    take = [model.add_variable(f"s{row}", 0, 1, "Integer") for row in range(len(private))]
    # A term's variable can be continuous: it rises to 1 as soon as a row that holds it is taken.
    cover = [model.add_variable(f"t{term}", 0, 1) for term in range(len(weights))]
    profits = (scale * np.r_[private, weights]).tolist()
    model += pulp.lpSum(p * v for p, v in zip(profits, take + cover, strict=True))
    costs = problem.costs.tolist()
    model += pulp.lpSum(c * v for c, v in zip(costs, take, strict=True)) <= problem.budget
    holders = shared.T.tocsr()
    for term, variable in enumerate(cover):
        model += variable <= pulp.lpSum(take[row] for row in columns_of(holders, term))
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        return [], math.inf
    model.solve(pulp.HiGHS(msg=False, timeLimit=seconds, gapRel=0))
    rows = [row for row, variable in enumerate(take) if (variable.value() or 0) > 0.5]
    # PuLP hands HiGHS the negated objective to minimize.
    bound = abs(model.solverModel.getInfo().mip_dual_bound) / scale
    return rows, bound if bound >= problem.coverage(rows) * (1 - 1e-6) and bound > 0 else math.inf
