"""The Topic method (Özsoy, 2011, section 4.2.2)."""

from dataclasses import dataclass
from itertools import cycle

import numpy as np

from nutgraf.core.arrays import Floats, best_first
from nutgraf.selectors.lsa import LsaSelector, above_average, one_from_each
from nutgraf.selectors.problem import Problem, Selection


@dataclass(frozen=True)
class Topic(LsaSelector):
    def concept_matrix(self, vt: Floats) -> Floats:
        """A cell sums both concepts' scores over the sentences that they share."""
        scores = above_average(vt)
        one_way = scores @ (scores != 0).T
        return np.asarray(one_way + one_way.T)

    def choose(self, sigma: Floats, vt: Floats, problem: Problem) -> Selection:
        strengths = self.concept_matrix(vt).sum(axis=1)
        return one_from_each(cycle(best_first(strengths).tolist()), vt, problem)
