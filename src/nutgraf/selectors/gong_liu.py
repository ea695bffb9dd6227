"""Gong and Liu (2001): the top sentence of each concept, in order of singular value."""

from dataclasses import dataclass
from itertools import cycle

from nutgraf.core.arrays import Floats
from nutgraf.selectors.lsa import LsaSelector, one_from_each
from nutgraf.selectors.problem import Problem, Selection


@dataclass(frozen=True)
class GongLiu(LsaSelector):
    def choose(self, sigma: Floats, vt: Floats, problem: Problem) -> Selection:
        return one_from_each(cycle(range(len(sigma))), vt, problem)
