"""Murray, Renals and Carletta (2005): each concept's share of the summary is σ over Σσ."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from nutgraf.core.arrays import Floats, best
from nutgraf.selectors.lsa import LsaSelector, one_from_each
from nutgraf.selectors.problem import Problem, Selection


@dataclass(frozen=True)
class Murray(LsaSelector):
    def choose(self, sigma: Floats, vt: Floats, problem: Problem) -> Selection:
        return one_from_each(_apportion(sigma), vt, problem)


def _apportion(sigma: Floats) -> Iterator[int]:
    """Concepts, a sentence at a time, by Sainte-Laguë's rule. Wherever the budget stops it, each
    concept has had its share of the sentences, rounded."""
    given = np.zeros(len(sigma))
    while True:
        concept = best(sigma / (2 * given + 1))
        given[concept] += 1
        yield concept
