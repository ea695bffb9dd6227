"""Which articles tell the same story: average linkage over the scores of their pairs."""

from dataclasses import dataclass

import numpy as np

from nutgraf.core.arrays import Floats, Ints, Sparse
from nutgraf.core.csr import membership, row_products, unit_rows
from nutgraf.events.pair_score import PairScorer

_ROWS_AT_ONCE = 256  # which bounds the memory
# A few strays can keep two groups of teasers apart, though as wholes they say the same.
_TWIN_COSINE = 0.35
_TWIN_SCORE = -2.5  # the mean; it is far lower for notices that are alike but for their names


@dataclass(frozen=True)
class Linkage:
    """When two groups of articles are one story. The numbers were chosen on the training data."""

    pair_score: float = 1.2
    """The score at which two lone articles are joined."""
    group_score: float = -2.0
    """The mean score that two very large groups need. A mean of many pairs is surer evidence than
    one pair, and is lower, since a large story has many sides."""
    sizeable: int = 5
    cohesion: float = 0.55
    """Two sizeable groups are often two stories on one subject. To be joined, they must have this
    share of the likeness that the looser of them has within itself."""

    def joins(self, first: list[int], second: list[int], mean_score: float, words: Sparse) -> bool:
        margin = (self.pair_score - self.group_score) / np.sqrt(len(first) * len(second))
        if mean_score < self.group_score + margin:
            return False
        if min(len(first), len(second)) < self.sizeable:
            return True
        one = words[first].mean(axis=0)
        other = words[second].mean(axis=0)
        within = min(_own_likeness(one, len(first)), _own_likeness(other, len(second)))
        return bool((one * other).sum() >= self.cohesion * within)


def _own_likeness(mean: Floats, size: int) -> float:
    """The mean cosine among so many unit vectors, from their mean."""
    return float((size * (mean**2).sum() - 1) / (size - 1))


def cluster(scorer: PairScorer, rows: Ints, linkage: Linkage) -> list[list[int]]:
    """These articles in groups. Each branch of the tree is cut where its own merge fails."""
    from scipy.cluster import hierarchy

    groups = {index: [row] for index, row in enumerate(rows.tolist())}
    if len(rows) < 2:
        return list(groups.values())
    distances = np.empty(len(rows) * (len(rows) - 1) // 2)
    filled = 0
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        block = scorer.scores(rows[start : start + _ROWS_AT_ONCE], rows[start:])
        above_diagonal = block[np.triu(np.ones(block.shape, dtype=bool), 1)]
        distances[filled : filled + len(above_diagonal)] = -above_diagonal
        filled += len(above_diagonal)
    least = distances.min()
    distances -= least  # scipy takes no negative distance
    merges = hierarchy.linkage(distances, "average").tolist()
    for index, (left, right, distance, _) in enumerate(merges, start=len(rows)):
        first = groups.get(int(left))
        second = groups.get(int(right))
        if first and second and linkage.joins(first, second, -distance - least, scorer.words):
            groups[index] = groups.pop(int(left)) + groups.pop(int(right))
    return _with_twins_joined(list(groups.values()), scorer)


def _with_twins_joined(groups: list[list[int]], scorer: PairScorer) -> list[list[int]]:
    several = [group for group in groups if len(group) > 1 and scorer.is_teaser[group].all()]
    if len(several) < 2:
        return groups
    are_alike = np.triu(group_cosines(scorer.words, several) >= _TWIN_COSINE, 1)
    for one, other in np.argwhere(are_alike).tolist():
        first = several[one]
        second = several[other]
        if not (first and second):  # one of them has joined a third
            continue
        if scorer.scores(np.array(first), np.array(second)).mean() >= _TWIN_SCORE:
            first += second
            second.clear()
    return [group for group in groups if group]


def group_cosines(vectors: Sparse, groups: list[list[int]]) -> Floats:
    """How alike these groups of rows are as wholes: a matrix of them by the same."""
    centres = unit_rows(membership(groups, vectors.shape[0]) @ vectors)
    return row_products(centres, centres)
