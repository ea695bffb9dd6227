"""Which articles are one story, on vectors whose cosines are given."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from nutgraf.events.stories import group_into_stories


def stories(sizes, within, between, are_teasers=False):
    """Of groups of these sizes, with one cosine inside each group and another across."""
    group = np.repeat(range(len(sizes)), sizes)
    cosines = np.where(group[:, None] == group, within, between)
    np.fill_diagonal(cosines, 1)
    return [
        sorted(rows)
        for rows in group_into_stories(
            csr_array(np.linalg.cholesky(cosines)), are_teasers=are_teasers
        )
    ]


@pytest.mark.parametrize(("cosine", "count"), [(0.08, 2), (0.1, 1)])
def test_two_lone_articles_must_be_fairly_alike(cosine, count):
    assert len(stories([1, 1], 1, cosine)) == count


@pytest.mark.parametrize(("cosine", "count"), [(0.025, 2), (0.03, 1)])
def test_one_article_joins_ten_on_far_less(cosine, count):
    assert len(stories([10, 1], 0.4, cosine)) == count


@pytest.mark.parametrize(("sizes", "cosine", "count"), [([3, 3], 0.15, 2), ([3, 3], 0.18, 1), ([3, 2], 0.15, 1)])  # fmt: skip
def test_two_sizeable_groups_need_a_third_of_their_own_likeness(sizes, cosine, count):
    assert len(stories(sizes, 0.5, cosine)) == count


def test_teasers_need_less():
    assert [len(stories([3, 3], 0.5, cosine, are_teasers=True)) for cosine in (0.05, 0.15)] == [
        2,
        1,
    ]


def test_the_largest_story_is_first_and_ties_go_by_the_first_article():
    assert stories([1, 3, 1, 2], 0.5, 0.0) == [[1, 2, 3], [5, 6], [0], [4]]
