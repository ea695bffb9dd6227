"""The models that score a pair of articles, and how well they group real feeds.

Usage: pair_models.py FOLDER_OF_CORPORA FOLDER_OF_FEEDS
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from feed_days import purity, stretches_in, togetherness
from shipping import save
from sklearn.linear_model import LogisticRegression

import nutgraf
from nutgraf.events.boilerplate import without_boilerplate
from nutgraf.events.clustering import Linkage, cluster
from nutgraf.events.languages import languages_of
from nutgraf.events.pair_score import PairScorer
from nutgraf.events.vectors import ArticleVectors

TEASER_CUES = ("root_words", "root_names", "root_letters", "same_feed")
WHOLE_CUES = ("words",)
WHOLE_CORPORA = ("duc2001", "duc2003", "duc2007", "tac2009")
# Average linkage needs a story's articles to score well even at its two ends, so the model of whole
# articles, whose stories run for months, is moved by this much.
RUNNING_STORY = 2.0
LEAST_COSINE = 0.02  # a pair below it teaches nothing
OTHER_EVENT_WEIGHT = 0.5  # of a pair with one topic and two events, before the topic's size
FREEDOM = 100  # scikit-learn's C; so few cues need hardly any penalty
MOST_STEPS = 1000


class Examples(NamedTuple):
    """Each has a row for each pair."""

    inputs: np.ndarray
    wanted: np.ndarray
    weights: np.ndarray


class Pile:
    def __init__(self, documents, topics, events):
        articles = without_boilerplate(documents)
        self.scorer = PairScorer(articles, ArticleVectors.of(articles, languages_of(articles)))
        self.topics = topics
        self.events = events
        self.rows = np.arange(len(articles))

    def examples(self, names):
        """A pair on one topic is a positive one, but counts for little if its events differ, and
        for less in a large topic."""
        cues = self.scorer.cues(self.rows, self.rows)
        first, second = np.triu(cues["words"] > LEAST_COSINE, 1).nonzero()
        topics = np.array(self.topics)
        events = np.array(self.events)
        same_topic = topics[:, None] == topics
        topic_sizes = same_topic.sum(axis=1)
        wanted = same_topic[first, second]
        has_two_events = wanted & (events[first] != events[second])
        return Examples(
            inputs=np.column_stack([cues[name][first, second] for name in names]),
            wanted=wanted,
            weights=np.where(has_two_events, OTHER_EVENT_WEIGHT / np.sqrt(topic_sizes[first]), 1),
        )

    def groups(self):
        """By the models that were saved last."""
        return cluster(self.scorer, self.rows, Linkage())


def whole_articles(path):
    documents = []
    stories = []
    for story in nutgraf.read_clusters(path):
        documents += story.documents
        stories += [story.id] * len(story.documents)
    return Pile(documents, topics=stories, events=stories)


def fit_and_save(name, piles, names, shift=0.0):
    examples = [pile.examples(names) for pile in piles]
    model = LogisticRegression(C=FREEDOM, max_iter=MOST_STEPS)
    model.fit(
        np.concatenate([own.inputs for own in examples]),
        np.concatenate([own.wanted for own in examples]),
        sample_weight=np.concatenate([own.weights for own in examples]),
    )
    weights = dict(zip(names, model.coef_[0], strict=True))
    save(name, model.intercept_[0] + shift, weights)


def cross_validate(piles_of):
    pure = []
    joined = []
    for held_out, tested in piles_of.items():
        others = [pile for name, piles in piles_of.items() if name != held_out for pile in piles]
        fit_and_save("teaser-pairs", others, TEASER_CUES)
        for pile in tested:
            groups = pile.groups()
            pure += purity(groups, pile.topics)
            joined += togetherness(groups, pile.events)
    print(f"Cross-validated by stretch: pure {np.mean(pure):.1%}, joined {np.mean(joined):.1%}")


def main(corpora, feeds):
    whole = [whole_articles(Path(corpora) / f"{name}.jsonl.gz") for name in WHOLE_CORPORA]
    fit_and_save("article-pairs", whole, WHOLE_CUES, shift=RUNNING_STORY)

    piles_of = {}
    for name, days in stretches_in(feeds).items():
        piles_of[name] = [Pile(day.documents, day.topics, day.events) for day in days]
    cross_validate(piles_of)
    every_pile = [pile for piles in piles_of.values() for pile in piles]
    fit_and_save("teaser-pairs", every_pile, TEASER_CUES)


if __name__ == "__main__":
    main(*sys.argv[1:])
