"""A Problem as an integer program (after Gillick and Favre, 2009), with PuLP and HiGHS."""

import math
import time
from dataclasses import dataclass
from typing import Any

import numpy as np

from nutgraf.core.grouping import grouped
from nutgraf.core.method_table import require_positive
from nutgraf.selectors.base import Selector
from nutgraf.selectors.occams_plus import OccamsPlus
from nutgraf.selectors.problem import NEVER, Problem, Selection

_ROUNDING_ERROR = 1e-9  # as a share of a value; a smaller gain is none
_SOLVER_TOLERANCE = 1e-6  # as a share of the objective's largest number
_SCALED_SIZE = 1000  # of that number, as the solver sees it; its tolerances are absolute


@dataclass(frozen=True)
class Ilp(Selector):
    time_limit: float = 30.0
    """Seconds. Past it, the best answer so far is given, with the bound proven so far."""

    takes_constraints = True
    gives_bound = True

    def __post_init__(self) -> None:
        require_positive(time_limit=self.time_limit)

    def select(self, problem: Problem) -> Selection:
        deadline = time.monotonic() + self.time_limit
        rows = OccamsPlus().select(problem).indices
        value = problem.objective(rows)
        bound = _ceiling(problem)
        if value < bound and time.monotonic() < deadline:
            found, proven = _solve(problem, deadline)
            least_gain = _ROUNDING_ERROR * abs(value)
            if problem.allows(found) and problem.objective(found) > value + least_gain:
                rows = tuple(found)
                value = problem.objective(found)
            if proven >= value - _SOLVER_TOLERANCE * _largest_number(
                problem
            ):  # or the solver has failed
                bound = min(bound, proven)
        return Selection(rows, max(bound, value))


def _ceiling(problem: Problem) -> float:
    """All that could be gained, with nothing paid."""
    bonuses = np.concatenate((problem.row_bonuses, problem.pairs.values))
    every_row = range(len(problem.costs))
    return problem.coverage(every_row) + float(np.maximum(bonuses, 0).sum())


def _largest_number(problem: Problem) -> float:
    """In the objective, whatever its sign."""
    values = problem.pairs.values[problem.pairs.values != NEVER]
    fees = [group.fee for group in problem.groups]
    numbers = np.concatenate((problem.weights, problem.row_bonuses, values, fees))
    return float(np.abs(numbers).max(initial=0)) or 1.0


def _solve(problem: Problem, deadline: float) -> tuple[list[int], float]:
    """HiGHS's best rows and its dual bound. PuLP's own status says "Optimal" after a time-out,
    so it is never read."""
    import pulp

    # It minimizes the objective's negative, so the bound's sign is the same in every PuLP.
    model = pulp.LpProblem("summary", pulp.LpMinimize)
    take = [model.add_variable(f"s{row}", 0, 1, "Integer") for row in range(len(problem.costs))]
    scale = _SCALED_SIZE / _largest_number(problem)
    model += pulp.lpSum(-scale * worth * part for worth, part in _objective(problem, model, take))
    _constrain(problem, model, take)
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        return [], math.inf
    model.solve(pulp.HiGHS(msg=False, timeLimit=seconds, gapRel=0))
    rows = [row for row, variable in enumerate(take) if (variable.value() or 0) > 0.5]
    return rows, -float(model.solverModel.getInfo().mip_dual_bound) / scale


def _objective(problem: Problem, model: Any, take: list[Any]) -> list[tuple[float, Any]]:
    """Each variable with its worth. All but the rows' can be continuous, since the objective
    presses each of them against a limit that is 0 or 1."""
    import pulp

    shared, weights, private = problem.folded
    rows, terms = shared.nonzero()
    own = private + problem.row_bonuses
    parts = list(zip(own.tolist(), take, strict=True))

    def add(worth: float) -> Any:
        variable = model.add_variable(f"v{len(parts)}", 0, 1)
        parts.append((worth, variable))
        return variable

    holders = grouped(zip(terms.tolist(), rows.tolist(), strict=True))
    for term, weight in enumerate(weights.tolist()):
        model += add(weight) <= pulp.lpSum(take[row] for row in holders[term])
    for first, second, value in zip(*(side.tolist() for side in problem.pairs), strict=True):
        if value > 0:
            both = add(value)
            model += both <= take[first]
            model += both <= take[second]
        elif value != NEVER:
            model += add(value) >= take[first] + take[second] - 1
    for group in problem.groups:
        if group.fee:
            used = add(-group.fee)
            for row in group.rows:
                model += used >= take[row]
    return parts


def _constrain(problem: Problem, model: Any, take: list[Any]) -> None:
    import pulp

    costs = problem.costs.tolist()
    spent = pulp.lpSum(cost * taken for cost, taken in zip(costs, take, strict=True))
    model += spent <= float(problem.budget)  # PuLP 4 takes no numpy integer
    for first, second in problem.rivals:
        model += take[first] + take[second] <= 1
    for group in problem.groups:
        count = pulp.lpSum(take[row] for row in group.rows)
        if group.least:
            model += count >= int(group.least)
        if group.most is not None and group.most < len(group.rows):
            model += count <= int(group.most)
    for row in problem.pinned:
        model += take[row] >= 1
    for need in problem.needs:
        model += take[need.row] <= pulp.lpSum(take[row] for row in need.helpers)
