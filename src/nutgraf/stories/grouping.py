"""Which articles tell the same story. The thresholds were chosen on DUC and TAC training sets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import linkage
from sklearn.metrics import pairwise_distances_chunked

from nutgraf.analysis.timeline import time_of
from nutgraf.core.arrays import Floats, Ints, Sparse, ratio
from nutgraf.core.csr import pattern
from nutgraf.stories.events import QUIET_DAYS, separate_events
from nutgraf.stories.vectors import without_empty_columns
from nutgraf.text.languages import Language
from nutgraf.types.documents import Document

# Cosines.
_VERY_SAME, _COPY, _MAYBE_TRIMMED = 0.99, 0.9, 0.55
_SAME_STORY, _JOINING_ALONE, _PAIR = 0.09, 0.1, 0.15
# An editor cuts a syndicated article from the end, so nearly all its words are the original's.
_TRIMMED_SHARE, _NEARLY_WHOLE = 0.92, 0.8
# Two sizeable groups are often two stories on one subject. They stay apart unless they are well
# alike, and at least about half as like each other as like themselves.
_SIZEABLE, _WELL_ALIKE, _COHESION = 5, 0.135, 0.55


class Group(NamedTuple):
    members: list[int]
    likeness: float
    """The sum of the cosines of all its pairs."""


def group_articles(
    articles: Sequence[Document], vectors: Sparse, language: Language
) -> list[list[list[int]]]:
    """For each story, its distinct articles; for each of those, its index and its copies'.

    Of a set of copies, the latest whole one comes first. The input's order makes no difference.
    """
    order = sorted(range(len(articles)), key=lambda index: _precedence(articles[index]))
    articles, vectors = [articles[index] for index in order], without_empty_columns(vectors[order])
    copies, distances = _distinct(vectors, np.array(list(map(time_of, articles))))
    copies = [_whole_first(rows, articles) for rows in copies]
    stories = []
    for members in _cluster(distances, len(copies)):
        firsts = {copies[member][0]: copies[member] for member in members}
        for event in separate_events(list(firsts), articles, vectors, language):
            stories.append([[order[row] for row in firsts[first]] for first in event])
    return stories


def _precedence(article: Document) -> tuple[float, int, str]:
    return -time_of(article), -len(article.text), article.text


def _whole_first(copies: list[int], articles: Sequence[Document]) -> list[int]:
    longest = max(len(articles[index].text) for index in copies)
    return sorted(copies, key=lambda index: len(articles[index].text) < _NEARLY_WHOLE * longest)


def _distinct(vectors: Sparse, times: Floats) -> tuple[list[list[int]], Floats]:
    """The sets of copies, and the distances between their first members, condensed."""
    size = vectors.shape[0]
    original = np.arange(size)
    rows: dict[int, Floats] = {}
    blocks = pairwise_distances_chunked(vectors, metric="cosine", working_memory=32)
    for row, distances in enumerate(line for block in blocks for line in block):
        if original[row] == row:
            rows[row] = distances[row + 1 :].copy()
            near = row + 1 + np.flatnonzero(rows[row] <= 1 - _MAYBE_TRIMMED)
            near = near[original[near] == near]
            # Weeks apart, two reports that are worded alike may be of two events.
            apart = (np.abs(times[near] - times[row]) > QUIET_DAYS) & (times[near] * times[row] > 0)
            near = near[~apart | (distances[near] <= 1 - _VERY_SAME)]
            if len(near):
                trimmed = _containment(vectors, row, near) >= _TRIMMED_SHARE
                original[near[trimmed | (distances[near] <= 1 - _COPY)]] = row
    copies: dict[int, list[int]] = {row: [] for row in rows}
    for row, first in enumerate(original.tolist()):
        copies[first].append(row)
    is_first = original == np.arange(size)
    condensed = np.concatenate([rows.pop(row)[is_first[row + 1 :]] for row in copies], dtype=float)
    return list(copies.values()), condensed


def _containment(vectors: Sparse, row: int, others: Ints) -> Floats:
    """Of the shorter article's distinct words, the share that the longer has too."""
    theirs, mine = pattern(vectors[others]), pattern(vectors[[row]])
    return ratio(theirs @ mine.toarray()[0], np.minimum(np.diff(theirs.indptr), mine.nnz))


def _cluster(distances: Floats, size: int) -> list[list[int]]:
    """Average linkage, with each branch of the tree cut where its own merge fails."""
    groups = {index: Group([index], 0.0) for index in range(size)}
    merges = linkage(distances, "average").tolist() if size > 1 else []
    for index, (left, right, distance, _) in enumerate(merges, start=size):
        first, second = groups.get(int(left)), groups.get(int(right))
        if first and second and 1 - distance >= least_likeness(first, second):
            between = (1 - distance) * len(first.members) * len(second.members)
            del groups[int(left)], groups[int(right)]
            members = first.members + second.members
            groups[index] = Group(members, first.likeness + second.likeness + between)
    return [group.members for group in groups.values()]


def least_likeness(*groups: Group) -> float:
    """The mean cosine between two groups at which they are one story."""
    sizes = [len(group.members) for group in groups]
    if min(sizes) == 1:
        return _PAIR if max(sizes) == 1 else _JOINING_ALONE
    if min(sizes) < _SIZEABLE:
        return _SAME_STORY
    loosest = min(g.likeness / (n * (n - 1) / 2) for g, n in zip(groups, sizes, strict=True))
    return max(_WELL_ALIKE, _COHESION * loosest)
