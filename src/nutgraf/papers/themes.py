"""Which papers share a theme. benchmarks/themes.py scores the grouping against labelled sets.

In one field all papers are somewhat alike, and a mixed set has several fields. So the papers of a
theme must be more alike than each is to the others of its own field.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from nutgraf.core.arrays import Floats, best
from nutgraf.types.documents import Cluster

# The mean cosine between the two halves of a theme, as a multiple of its papers' background.
WITH_A_PHRASE = 1.0
WITHOUT_A_PHRASE = 1.45
_HIGHEST_BACKGROUND = 0.2  # above this they share a subject, however narrow the set is
_SHARE_OF_NEIGHBOURS = 0.2  # a paper's background is its cosine with the furthest of these
_FEWEST_NEIGHBOURS = 4  # so that a small set may be one theme
_A_CITATION = 0.1  # added to the cosine of two papers, if one cites the other


class Floors(NamedTuple):
    """The cosines that a theme needs, however mixed the set is."""

    with_a_phrase: float
    """Below this, two papers share only stray words."""
    without_a_phrase: float
    """Below this, they may share only a field."""


_BY_CITANCES = Floors(with_a_phrase=0.1, without_a_phrase=0.175)
# Two abstracts share words by chance more often than the many citances of two papers do.
_BY_ABSTRACTS = Floors(with_a_phrase=0.2, without_a_phrase=0.3)


def floors_for(papers: Sequence[Cluster]) -> Floors:
    are_mostly_cited = sum(bool(paper.citances) for paper in papers) > len(papers) / 2
    return _BY_CITANCES if are_mostly_cited else _BY_ABSTRACTS


def group_papers(
    likeness: Floats,
    citations: Iterable[tuple[int, int]],
    has_a_phrase: Callable[[list[int]], bool],
    floors: Floors,
    count: int | None = None,
) -> list[list[int]]:
    """The indices of each theme's papers. `citations` are pairs of indices.

    Average linkage makes a tree of the papers. It is cut into `count` themes, or else split from
    the top until each branch is a theme.
    """
    size = len(likeness)
    if size == 1:
        return [[0]]
    cosines = _with_citations(likeness, citations)
    merges = linkage(squareform(1 - cosines, checks=False), "average")
    halves = merges[:, :2].astype(int).tolist()
    members = [[index] for index in range(size)]
    for one, other in halves:
        members.append(sorted(members[one] + members[other]))
    background = _background(cosines)

    def is_a_theme(node: int) -> bool:
        if count:
            return node < len(members) - (count - 1)  # the last merges are undone
        cosine = 1 - merges[node - size, 2]
        usual = background[members[node]].mean()
        if cosine < max(floors.with_a_phrase, WITH_A_PHRASE * usual):
            return False
        is_clear = cosine >= max(floors.without_a_phrase, WITHOUT_A_PHRASE * usual)
        return is_clear or has_a_phrase(members[node])

    groups = []
    branches = [len(members) - 1]
    while branches:
        node = branches.pop()
        if node < size or is_a_theme(node):
            groups.append(members[node])
        else:
            branches += halves[node - size]
    return sorted(groups)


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
