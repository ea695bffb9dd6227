"""The Cross method (Özsoy, 2011, section 4.2.1)."""

from dataclasses import dataclass

import numpy as np

from nutgraf.core.arrays import Floats, best_first
from nutgraf.selectors.lsa import LsaSelector, above_average
from nutgraf.selectors.problem import Problem, Selection


@dataclass(frozen=True)
class Cross(LsaSelector):
    def lengths(self, vt: Floats) -> Floats:
        return np.asarray(above_average(vt).sum(axis=0))

    def choose(self, sigma: Floats, vt: Floats, problem: Problem) -> Selection:
        return problem.fill(best_first(self.lengths(vt)))
