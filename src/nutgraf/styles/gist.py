"""A paper's entry in a review: what it did and found, in a sentence or two."""

import dataclasses

import numpy as np

from nutgraf.analysis.scholarly.own_roles import RESULT
from nutgraf.candidates.pool import Pool
from nutgraf.core.arrays import Ints
from nutgraf.selectors.completion import if_possible
from nutgraf.selectors.problem import Group, Problem
from nutgraf.styles.paper import PaperBrief

# In points, for each role. The problem is not what the paper did, nor is a use what it found.
# The method and the result pay too, since a poor second sentence is worse than none.
_FOR_ROLE = np.array([-100, -12, -8, 8, 0, 0, 4])
_WORTH_QUOTING = 0.45


class PaperGist(PaperBrief):
    pool_budgets = 25

    def objective(self, problem: Problem, rows: Ints, terms: Ints, pool: Pool) -> Problem:
        """The budget is a ceiling: a second sentence gets in only if it is worth reading."""
        problem, role = self.priced(problem, rows, terms, pool), self._role[rows]
        problem = dataclasses.replace(problem, bonuses=problem.bonuses + _FOR_ROLE[role])
        # The paper speaks first. Then one that cites it does, if it has something to say.
        for wanted in (role <= RESULT, self._reception.worth[rows] >= _WORTH_QUOTING):
            group = Group(tuple(np.flatnonzero(wanted).tolist()), least=1)
            problem = if_possible(
                problem, dataclasses.replace(problem, groups=(*problem.groups, group))
            )
        return problem
