"""Steinberger and Ježek (2004): the longest sentence vectors in the space of concepts."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from nutgraf.core.arrays import Floats, best_first
from nutgraf.selectors.lsa import LsaSelector
from nutgraf.selectors.problem import Problem, Selection


@dataclass(frozen=True)
class SteinbergerJezek(LsaSelector):
    length: Literal["usual", "thesis"] = "usual"
    """`usual` is √Σσ²v². The thesis computes √Σσv, which depends on signs; a negative sum is 0."""

    def lengths(self, sigma: Floats, vt: Floats) -> Floats:
        squares = sigma**2 @ vt**2 if self.length == "usual" else sigma @ vt
        return np.asarray(np.sqrt(np.maximum(squares, 0)))

    def choose(self, sigma: Floats, vt: Floats, problem: Problem) -> Selection:
        return problem.fill(best_first(self.lengths(sigma, vt)))
