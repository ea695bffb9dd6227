"""Which papers share a theme. benchmarks/themes.py scores the grouping against labelled sets.

In one field all papers are somewhat alike, and a mixed set has several fields. So the papers of a
theme must be more alike than each is to the others of its own field. Likeness alone joins papers by
stray words, so they must also have a subject in common.
"""

import heapq
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from nutgraf.core.arrays import Floats, best

LEAST_COSINE = 0.13  # between the two halves of a theme, however mixed the set is
TIMES_THE_BACKGROUND = 1.0  # and as a multiple of its papers' background
_HIGHEST_BACKGROUND = 0.2  # above this they share a subject, however narrow the set is
_SHARE_OF_NEIGHBOURS = 0.2  # a paper's background is its cosine with the furthest of these
_FEWEST_NEIGHBOURS = 4  # so that a small set may be one theme
_A_CITATION = 0.1  # added to the cosine of two papers, if one cites the other


class _Pair(NamedTuple):
    """Two groups, each known by its first paper. The nearest pair sorts first."""

    negated_cosine: float
    one: int
    other: int


def group_papers(
    likeness: Floats,
    citations: Iterable[tuple[int, int]],
    share_a_subject: Callable[[list[int], float], bool],
    count: int | None = None,
) -> list[list[int]]:
    """The indices of each theme's papers. `citations` are pairs of indices.

    By average linkage, the nearest two groups are joined again and again, down to `count`. With no
    count, two groups that would make no theme are passed over.
    """
    cosines = _with_citations(likeness, citations)
    background = _background(cosines)
    least = 0 if count else LEAST_COSINE
    groups = {index: [index] for index in range(len(cosines))}

    def is_a_theme(members: list[int], cosine: float) -> bool:
        stands_out = cosine >= TIMES_THE_BACKGROUND * background[members].mean()
        return stands_out and share_a_subject(members, cosine)

    def pairs_with(one: int) -> Iterator[_Pair]:
        for other in np.flatnonzero(cosines[one] >= least).tolist():
            if other != one and other in groups:
                yield _Pair(-cosines.item(one, other), min(one, other), max(one, other))

    pairs = sorted({pair for one in groups for pair in pairs_with(one)})  # and so a heap
    while pairs and len(groups) > (count or 1):
        negated_cosine, one, other = heapq.heappop(pairs)
        cosine = -negated_cosine
        if one not in groups or other not in groups or cosine != cosines[one, other]:
            continue  # one of them has been joined to a third since
        members = sorted(groups[one] + groups[other])
        if not count and not is_a_theme(members, cosine):
            continue
        sizes = [len(groups[one]), len(groups[other])]
        cosines[one] = np.average(cosines[[one, other]], axis=0, weights=sizes)
        cosines[:, one] = cosines[one]
        groups[one] = members
        del groups[other]
        for pair in pairs_with(one):
            heapq.heappush(pairs, pair)
    return sorted(groups.values())


def _with_citations(likeness: Floats, citations: Iterable[tuple[int, int]]) -> Floats:
    cosines = likeness.copy()
    for one, other in citations:
        cosines[one, other] = min(1, likeness[one, other] + _A_CITATION)
        cosines[other, one] = cosines[one, other]
    np.fill_diagonal(cosines, 0)
    return cosines


def _background(cosines: Floats) -> Floats:
    """For each paper, how like it the others of its field are."""
    size = len(cosines)
    neighbours = max(_FEWEST_NEIGHBOURS, int(_SHARE_OF_NEIGHBOURS * size))
    nearest_first = -np.sort(-cosines, axis=1)
    return np.minimum(nearest_first[:, min(neighbours, size - 1)], _HIGHEST_BACKGROUND)


def most_central(likeness: Floats, group: list[int]) -> int:
    """The paper that is most like the others of its group."""
    return group[best(likeness[np.ix_(group, group)].sum(axis=1))]
