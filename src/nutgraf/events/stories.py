"""Which articles are on one story: one matter, over any length of time.

What a user gives together is one story, unless it plainly is not. So the tree of average linkage
is cut from the top, and only where its two branches have next to nothing in common.
"""

import numpy as np

from nutgraf.core.arrays import Floats, Sparse
from nutgraf.core.csr import row_products

# The mean cosine that two branches need. A mean of many pairs is surer evidence than one pair, and
# is lower, since a large story has many sides. All these were chosen on the training data.
_LIKENESS_OF_FEW = 0.09
_LIKENESS_OF_MANY = 0.02
# Two branches of this size are often two stories on one subject, such as two earthquakes. They
# must have a share of the likeness that the looser of them has within itself.
_SIZEABLE = 3
_SHARE_OF_OWN_LIKENESS = 0.33
_SHARE_FOR_TEASERS = 0.2  # a teaser tells one event and no background, so they hang together less
_MOST_CLUSTERED = 500  # articles, since clustering takes the square of their number


def group_into_stories(vectors: Sparse, *, are_teasers: bool) -> list[list[int]]:
    """The rows of each story, the largest first. `vectors` has a unit row for each article."""
    count = vectors.shape[0]
    sample = np.arange(0, count, count // _MOST_CLUSTERED + 1)
    likeness = row_products(vectors[sample], vectors[sample])
    share = _SHARE_FOR_TEASERS if are_teasers else _SHARE_OF_OWN_LIKENESS
    groups = [sample[group] for group in _cut_tree(likeness, share)]
    story = np.zeros(count, dtype=int)
    if len(sample) < count and len(groups) > 1:
        story = np.argmax([vectors @ vectors[group].mean(axis=0) for group in groups], axis=0)
    for number, group in enumerate(groups):
        story[group] = number
    stories = [np.flatnonzero(story == number).tolist() for number in range(len(groups))]
    return sorted(stories, key=lambda rows: (-len(rows), rows[0]))


def _cut_tree(likeness: Floats, share: float) -> list[list[int]]:
    count = len(likeness)
    pairs = likeness[np.triu_indices(count, 1)]
    if count == 1 or _are_plainly_one(pairs, count, share):
        return [list(range(count))]
    from scipy.cluster import hierarchy  # slow to import, and most piles are plainly one

    distances = (1 - pairs).clip(0)
    waiting = [hierarchy.to_tree(hierarchy.linkage(distances, "average"))]
    groups = []
    while waiting:
        node = waiting.pop()
        if node.is_leaf():
            groups.append([node.id])
        elif _are_one_story(node.left.pre_order(), node.right.pre_order(), likeness, share):
            groups.append(node.pre_order())
        else:
            waiting += [node.left, node.right]
    return groups


def _are_plainly_one(pairs: Floats, count: int, share: float) -> bool:
    """Whether even the least alike pair would pass. The upper quartile stands for the likeness
    within a branch."""
    within = np.percentile(pairs, 75)
    return bool(pairs.min() >= max(_needed_likeness(count), share * within))


def _are_one_story(first: list[int], second: list[int], likeness: Floats, share: float) -> bool:
    between = likeness[np.ix_(first, second)].mean()
    if between < _needed_likeness(len(first) + len(second)):
        return False
    if min(len(first), len(second)) < _SIZEABLE:
        return True
    within = min(_own_likeness(first, likeness), _own_likeness(second, likeness))
    return bool(between >= share * within)


def _needed_likeness(articles: int) -> float:
    return _LIKENESS_OF_MANY + (_LIKENESS_OF_FEW - _LIKENESS_OF_MANY) / max(1, articles - 2)


def _own_likeness(group: list[int], likeness: Floats) -> float:
    pairs = np.triu_indices(len(group), 1)
    return float(likeness[np.ix_(group, group)][pairs].mean())
