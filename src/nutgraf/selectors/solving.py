"""Giving any selector the problem that it can take, and holding it to the promises."""

from collections.abc import Sequence
from typing import NamedTuple

from nutgraf.errors import OptionError
from nutgraf.selectors import SELECTORS
from nutgraf.selectors.base import Selector
from nutgraf.selectors.completion import complete
from nutgraf.selectors.plain import plain_part
from nutgraf.selectors.problem import Problem, Selection


class Solution(NamedTuple):
    rows: list[int]
    value: float
    """Of the objective that the selector was given."""
    bound: float | None

    def with_rows(self, problem: Problem, rows: list[int]) -> "Solution":
        """Another choice for the same problem, for which the bound still holds."""
        return Solution(rows, problem.objective(rows), self.bound)


def solve(
    problem: Problem, selector: Selector, preference: Sequence[int], *, check: bool
) -> Solution:
    """The selector's choice, with its value. `preference` is the rows, best first, and may be
    empty. With `check`, the solution has a bound."""
    if not preference:
        return Solution([], 0.0, 0.0 if check or selector.gives_bound else None)
    if selector.takes_constraints:
        selection = _select(problem, selector, check=check)
        rows = list(selection.indices) or complete(problem, preference[:1]) or []
        return Solution(rows, problem.objective(rows), selection.bound)
    part = plain_part(problem, complete(problem) or [], preference)
    selection = Selection((), 0.0 if check else None)
    if part.problem is not None:
        selection = _select(part.problem, selector, check=check)
    # Where nothing has any weight, as in a text of stop words, a selector may choose nothing.
    rows = part.rows(selection.indices)
    if not rows and part.passages:
        rows = part.rows([0])
    bound = None if selection.bound is None else problem.coverage(part.fixed) + selection.bound
    return Solution(rows, problem.coverage(rows), bound)


def _select(problem: Problem, selector: Selector, *, check: bool) -> Selection:
    selection = selector.select(problem)
    rows = tuple(map(int, selection.indices))
    if not problem.allows(rows):
        raise OptionError("select() must give distinct rows that fit the budget")
    bound = selection.bound
    if check and bound is None:
        bound = SELECTORS.parse("ilp").select(problem).bound
    return Selection(rows, bound)
