"""A paper's entry in a review: what it found, and what it is cited for, in a sentence or two."""

from dataclasses import replace

import numpy as np

from nutgraf.analysis.scholarly.own_roles import METHOD
from nutgraf.candidates.candidates import Candidates
from nutgraf.selectors.completion import if_possible
from nutgraf.selectors.problem import Group, Problem
from nutgraf.styles.paper import PaperBrief
from nutgraf.styles.paper_scoring import PaperScoring

_BONUS_BY_ROLE = (-100, -12, -8, 8, 0, 0, 0)
"""In points. The problem is not what the paper did. The method and the result pay too, since a
poor second sentence is worse than none."""
_METHOD_BESIDE_A_CITANCE = -14  # others mostly tell the method, so the paper tells its result
_LEAST_USEFULNESS = 0.45  # of a citance that takes the place of the paper's second sentence


class PaperGist(PaperBrief):
    pool_budgets = 25
    # A review has no abstract beside it, so a citance need not be new. It should be typical.
    scoring = PaperScoring(
        usefulness_weight=80,
        least_usefulness=0.6,
        citance_word_penalty=0.45,
        agreement_bonus=14,
        citance_blemish_penalty=4,
        restating_penalty=100,
        restating_floor=0.4,
    )

    def _find_criticisms(self) -> list[int]:
        """A criticism has no claim to the one place there is."""
        return []

    def objective(self, candidates: Candidates) -> Problem:
        """The budget is a ceiling: a second sentence gets in only if it is worth reading."""
        rows = candidates.rows
        role = self._role[rows]
        is_useful = self.corpus.analysis.usefulness[rows] >= _LEAST_USEFULNESS
        worth_quoting = is_useful & self._reception.by_others[rows]
        problem = self.scored(candidates)
        bonuses = np.take(_BONUS_BY_ROLE, role) + np.asarray(problem.bonuses)
        if worth_quoting.any():
            bonuses[role == METHOD] += _METHOD_BESIDE_A_CITANCE
        problem = replace(problem, bonuses=bonuses)
        # The paper speaks first. Then one that cites it does, if it has something to say.
        for wanted in (~self._in_citance[rows], worth_quoting):
            group = Group(tuple(np.flatnonzero(wanted).tolist()), least=1)
            problem = if_possible(problem, problem.with_groups(group))
        return problem
