"""The score of a pair of articles, and the groups that are made from it."""

import datetime

import numpy as np
import pytest

from nutgraf import Document
from nutgraf.events.clustering import Linkage, cluster
from nutgraf.events.languages import languages_of
from nutgraf.events.pair_score import PairScorer
from nutgraf.events.vectors import ArticleVectors

MARCH = datetime.date(2031, 3, 3)
NEXT_DAY = datetime.date(2031, 3, 4)
MAY = datetime.date(2031, 5, 3)
FIRE = "A fire destroyed a warehouse in Marlow overnight, and crews saved the houses beside it."
FIRE_AGAIN = "Crews saved nearby houses after a fire destroyed a warehouse in Marlow."


def scorer_of(articles):
    return PairScorer(articles, ArticleVectors.of(articles, languages_of(articles)))


def two_fires(first, second):
    return scorer_of([Document("a", FIRE, date=first), Document("b", FIRE_AGAIN, date=second)])


@pytest.mark.parametrize(
    ("first", "second", "groups"),
    [
        (MARCH, NEXT_DAY, 1),
        (MARCH, MAY, 2),
        (MARCH, None, 1),
        (None, MARCH, 1),
        (None, None, 1),
    ],
)
def test_teasers_are_too_far_apart_only_if_both_have_a_date(first, second, groups):
    assert len(cluster(two_fires(first, second), np.arange(2), Linkage())) == groups


def test_the_days_between_teasers():
    assert two_fires(MARCH, MAY).days_between_teasers([0], [1]) == 61
    assert two_fires(MARCH, None).days_between_teasers([0], [1]) == 0


def test_two_groups_that_say_the_same_as_wholes_are_joined():
    texts = [FIRE, FIRE, FIRE_AGAIN, FIRE_AGAIN, "A schoolgirl won the chess title."]
    scorer = scorer_of([Document(str(number), text) for number, text in enumerate(texts)])
    # A linkage so strict that it joins only copies.
    between = scorer.scores(np.array([0]), np.array([2])).item()
    strict = Linkage(pair_score=between + 0.1, group_score=between + 0.1)
    groups = cluster(scorer, np.arange(len(texts)), strict)
    assert sorted(map(sorted, groups)) == [[0, 1, 2, 3], [4]]
