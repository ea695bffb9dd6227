"""Sums over windows of time, against sums by brute force, and bursts that one can check by hand."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from nutgraf.events.bursts import Chronicle, likeness_within

ARTICLES = st.lists(
    st.tuples(
        st.integers(0, 20), st.lists(st.sampled_from([0, 0, 1, 2.5]), min_size=4, max_size=4)
    ),
    min_size=1,
    max_size=12,
)


@given(ARTICLES)
def test_likeness_within_each_window_is_the_sum_over_its_articles(articles):
    articles.sort()
    moments = np.array([quarter / 4 for quarter, _ in articles])
    words = np.array([row for _, row in articles], dtype=float)
    chronicle = Chronicle(moments)
    gap = moments - moments[:, None]
    comes_before = np.tri(len(moments), k=-1, dtype=bool)
    members = [
        (chronicle.earlier, gap <= -0.5),
        (chronicle.around, (gap > -0.5) & (gap < 1)),
        (chronicle.later, gap >= 1),
        (chronicle.just_before, comes_before & (gap > -1)),
        (chronicle.all_before, comes_before),
    ]
    for window, is_member in members:
        assert window.sizes.tolist() == is_member.sum(axis=1).tolist()
        found = likeness_within(window, csr_array(words), csr_array(words))
        assert found == pytest.approx((words @ words.T * is_member).sum(axis=1))


def test_a_word_bursts_when_others_take_it_up_and_not_if_it_was_always_there():
    # Five articles on five days have "trial". Then three on one day have "guilty" too.
    moments = np.array([0, 1, 2, 3, 4, 6, 6.1, 6.2])
    words = csr_array(np.array([[1.0, 0]] * 5 + [[1, 1]] * 3))
    trial, guilty = Chronicle(moments).bursts(words, words)[5:7]
    assert guilty == pytest.approx(math.log(2.5 / (2 * 0.15 / 10 + 0.5)))
    assert trial == pytest.approx(math.log(2.5 / (2 * 5.15 / 10 + 0.5)))
    assert not Chronicle(moments).bursts(words, words)[:5].any()
