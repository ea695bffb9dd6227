"""Articles into events, and events into running stories, on scores and vectors that are given."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.sparse import csr_array

from nutgraf.events.clustering import Linkage, cluster
from nutgraf.events.running import join_running
from nutgraf.events.stories import group_into_stories


def with_cosines(sizes, cosines):
    """Unit rows in groups of these sizes. `cosines` is a matrix of groups by groups."""
    group = np.repeat(range(len(sizes)), sizes)
    matrix = np.array(cosines, dtype=float)[np.ix_(group, group)]
    np.fill_diagonal(matrix, 1)
    return csr_array(np.linalg.cholesky(matrix))


LINKAGE = Linkage(pair_score=2, group_score=-2, sizeable=3, cohesion=0.5)


@pytest.mark.parametrize(("first", "second", "needed"), [(1, 1, 2), (1, 4, 0), (2, 2, 0), (8, 2, -1)])  # fmt: skip
def test_the_more_pairs_two_groups_have_the_lower_the_score_that_joins_them(first, second, needed):
    one = list(range(first))
    other = list(range(first, first + second))
    words = with_cosines([first, second], [[0.9, 0], [0, 0.9]])
    assert LINKAGE.joins(one, other, needed, words)
    assert not LINKAGE.joins(one, other, needed - 0.01, words)


@pytest.mark.parametrize("within", [(0.8, 0.4), (0.4, 0.8)])
@pytest.mark.parametrize(("between", "joins"), [(0.19, False), (0.21, True)])
def test_sizeable_groups_need_a_share_of_the_looser_ones_own_likeness(within, between, joins):
    words = with_cosines([3, 4], [[within[0], between], [between, within[1]]])
    assert LINKAGE.joins([0, 1, 2], [3, 4, 5, 6], 9, words) == joins


def clustered(count, scores, rows=None):
    """`scores` has some pairs, and the others are far apart."""
    matrix = np.full((count, count), -9.0)
    for (one, other), score in scores.items():
        matrix[one, other] = matrix[other, one] = score
    scorer = SimpleNamespace(
        scores=lambda rows, others: matrix[np.ix_(rows, others)],
        words=csr_array(np.eye(count)),
        is_teaser=np.zeros(count, dtype=bool),
    )
    return sorted(map(sorted, cluster(scorer, np.array(rows or range(count)), LINKAGE)))


def test_the_best_pair_is_joined_first():
    assert clustered(3, {(0, 1): 3, (1, 2): 4}) == [[0], [1, 2]]
    assert clustered(3, {(0, 1): 4, (1, 2): 3}) == [[0, 1], [2]]


@pytest.mark.parametrize(("score", "groups"), [(-1, [[0, 1, 2]]), (-2, [[0, 1], [2]])])
def test_a_third_article_joins_a_pair_by_its_mean_score(score, groups):
    """It needs 0.83."""
    assert clustered(3, {(0, 1): 5, (0, 2): 3, (1, 2): score}) == groups


def test_a_branch_that_failed_to_join_is_not_joined_to_anything_else():
    # Two articles that are not one event come before the four in the tree.
    scores = {(0, 1): 5, (2, 3): 1.5} | {(a, b): 1 for a in (0, 1) for b in (2, 3)}
    assert clustered(4, scores) == [[0, 1], [2], [3]]
    assert clustered(5, {(0, 1): 5, (0, 2): 1, (1, 2): 1, (3, 4): 1.5}) == [[0, 1, 2], [3], [4]]


def test_only_the_rows_given_are_grouped():
    scores = {(0, 1): 5, (1, 3): 3}
    assert clustered(4, scores, rows=[1, 2, 3]) == [[1, 3], [2]]
    assert clustered(4, scores, rows=[1, 3]) == [[1, 3]]
    assert clustered(4, scores, rows=[2]) == [[2]]


def test_scoring_in_blocks_changes_nothing(monkeypatch):
    monkeypatch.setattr("nutgraf.events.clustering._ROWS_AT_ONCE", 2)
    assert clustered(7, {(0, 6): 3, (2, 3): 3, (4, 5): 3}) == [[0, 6], [1], [2, 3], [4, 5]]


def running(*events, is_running=lambda rows: True):
    """Each event is its number of articles and their direction, in degrees."""
    sizes = [size for size, _ in events]
    angles = np.radians(np.repeat([angle for _, angle in events], sizes))
    words = csr_array(np.column_stack((np.cos(angles), np.sin(angles))))
    rows = [group.tolist() for group in np.split(np.arange(sum(sizes)), np.cumsum(sizes)[:-1])]
    return join_running(rows, words, is_running)


def test_an_event_joins_a_story_by_its_cosine_whatever_their_sizes():
    assert running((2, 0), (1, 70)) == [[0, 1, 2]]
    assert running((3, 0), (2, 78)) == [[0, 1, 2], [3, 4]]


def test_a_running_story_starts_from_an_event_that_was_told_twice():
    assert running((1, 0), (1, 0), (1, 0)) == [[0], [1], [2]]


def test_events_stay_apart_if_their_articles_make_no_running_story():
    events = (2, 0), (1, 10), (2, 180), (2, 170)
    assert running(*events, is_running=lambda rows: len(rows) > 3) == [[3, 4, 5, 6], [0, 1], [2]]


def test_a_story_that_has_grown_reaches_an_event_that_its_start_did_not():
    assert running((2, 0), (1, 85)) == [[0, 1], [2]]
    assert running((2, 0), (1, 85), (1, 60)) == [[0, 1, 2, 3]]


def test_the_largest_event_has_the_first_claim_and_no_event_is_in_two_stories():
    assert running((2, 0), (1, 65), (3, 130)) == [[2, 3, 4, 5], [0, 1]]


def test_an_event_that_has_joined_a_story_starts_no_other():
    assert running((3, 0), (2, 20)) == [[0, 1, 2, 3, 4]]


def stories(sizes, cosines):
    return group_into_stories(with_cosines(sizes, cosines), are_teasers=False)


@pytest.mark.parametrize("within", [(0.9, 0.3), (0.3, 0.9)])
@pytest.mark.parametrize(("between", "count"), [(0.09, 2), (0.11, 1)])
def test_two_branches_are_measured_against_the_looser_one(within, between, count):
    assert len(stories([3, 3], [[within[0], between], [between, within[1]]])) == count


def test_a_branch_is_as_loose_as_the_mean_of_its_pairs():
    cosines = [[0.8, 0.2, 0.15], [0.2, 1, 0.15], [0.15, 0.15, 0.9]]  # the first three have 0.4
    assert len(stories([2, 1, 3], cosines)) == 1


def test_one_close_pair_does_not_join_two_branches():
    assert stories([1, 1, 1], [[1, 0.5, 0.12], [0.5, 1, 0], [0.12, 0, 1]]) == [[0, 1], [2]]
    assert stories([1, 1, 1], [[1, 0.5, 0.2], [0.5, 1, 0], [0.2, 0, 1]]) == [[0, 1, 2]]


def test_articles_that_are_all_equally_unlike_are_each_a_story():
    assert stories([4], [[0.01]]) == [[0], [1], [2], [3]]


def test_one_article_is_one_story():
    assert stories([1], [[1]]) == [[0]]


def test_an_article_outside_the_sample_joins_the_story_that_it_is_most_like_on_average(monkeypatch):
    monkeypatch.setattr("nutgraf.events.stories._MOST_CLUSTERED", 5)
    # The even rows are the sample. Row 1 is more like the second story, and row 3 is like neither.
    vectors = np.array([[1, 0, 0], [0.6, 0.8, 0], [1, 0, 0], [0, 0, 1], [1, 0, 0], [0, 1, 0], [0, 1, 0]])  # fmt: skip
    first, second = group_into_stories(csr_array(vectors), are_teasers=False)
    assert ({0, 2, 4} <= set(first), {1, 5, 6} <= set(second)) == (True, True)
    assert sorted(first + second) == list(range(7))


def test_stories_of_one_size_are_in_the_order_of_their_first_articles():
    vectors = csr_array(np.eye(2)[[0, 1, 1, 0]])
    assert group_into_stories(vectors, are_teasers=False) == [[0, 3], [1, 2]]


def test_the_looser_branch_may_be_the_one_that_formed_first():
    cosines = [[0.4, 0.15, 0.15], [0.15, 0.98, 0.38], [0.15, 0.38, 1]]  # the last three have 0.58
    assert len(stories([3, 2, 1], cosines)) == 1


@pytest.mark.parametrize(("cosine", "count"), [(0.05, 2), (0.06, 1)])
def test_the_likeness_that_two_branches_need_goes_by_the_articles_of_both(cosine, count):
    assert len(stories([2, 2], [[0.5, cosine], [cosine, 0.5]])) == count


def twins(cosines, score=-2.5, teasers=None, sizes=(2, 2)):
    """Groups of copies, with these cosines and this score between them."""
    group = np.repeat(range(len(sizes)), sizes)
    scores = np.where(group[:, None] == group, 9.0, score)
    scorer = SimpleNamespace(
        scores=lambda rows, others: scores[np.ix_(rows, others)],
        words=csr_array(np.linalg.cholesky(cosines)[group]),
        is_teaser=np.array(teasers or [True] * len(group)),
    )
    return sorted(map(sorted, cluster(scorer, np.arange(len(group)), LINKAGE)))


ALIKE = [[1, 0.4], [0.4, 1]]


def test_two_groups_of_teasers_that_say_the_same_as_wholes_are_joined_on_a_lower_score():
    assert twins(ALIKE) == [[0, 1, 2, 3]]
    assert twins([[1, 0.3], [0.3, 1]]) == [[0, 1], [2, 3]]
    assert twins(ALIKE, score=-3) == [[0, 1], [2, 3]]


def test_one_good_pair_does_not_make_two_groups_twins():
    scores = np.full((4, 4), -4.0)
    scores[0, 2] = scores[2, 0] = 0
    assert twins(ALIKE, score=scores) == [[0, 1], [2, 3]]


def test_neither_a_lone_teaser_nor_a_group_with_a_whole_article_is_a_twin():
    assert twins(ALIKE, sizes=(2, 1)) == [[0, 1], [2]]
    assert twins(ALIKE, teasers=[True, True, True, False]) == [[0, 1], [2, 3]]


def test_three_twins_are_one_group_with_each_article_once():
    assert twins(0.5 + 0.5 * np.eye(3), sizes=(2, 2, 2)) == [[0, 1, 2, 3, 4, 5]]
