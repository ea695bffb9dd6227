"""The models that score a pair of articles, and how well they group real feeds.

Usage: pair_models.py FOLDER_OF_CORPORA FOLDER_OF_FEEDS
"""

import sys
from pathlib import Path

import numpy as np
from feed_days import days_of
from shipping import save
from sklearn.linear_model import LogisticRegression

import nutgraf
from nutgraf.events.boilerplate import without_boilerplate
from nutgraf.events.clustering import Linkage, cluster
from nutgraf.events.languages import languages_of
from nutgraf.events.pair_score import PairScorer
from nutgraf.events.vectors import ArticleVectors

TEASER_CUES = ("root_words", "root_names", "root_letters", "same_feed")
WHOLE_CORPORA = ("duc2001", "duc2003", "duc2007", "tac2009")
# Average linkage needs a story's articles to score well even at its two ends, so the model of whole
# articles, whose stories run for months, is moved by this much.
RUNNING_STORY = 2.0
LEAST_COSINE = 0.02  # a pair below it teaches nothing


class Pile:
    def __init__(self, articles, topics, events):
        articles = without_boilerplate(articles)
        self.scorer = PairScorer(articles, ArticleVectors.of(articles, languages_of(articles)))
        self.topics = np.array(topics)
        self.events = np.array(events)
        self.rows = np.arange(len(articles))

    def examples(self, names):
        """A pair on one topic is a positive one, but counts for little if its events differ, and
        for less in a large topic."""
        cues = self.scorer.cues(self.rows, self.rows)
        first, second = np.triu(cues["words"] > LEAST_COSINE, 1).nonzero()
        same_topic = self.topics[:, None] == self.topics
        wanted = same_topic[first, second]
        other_event = wanted & (self.events[first] != self.events[second])
        weights = np.where(other_event, 0.5 / np.sqrt(same_topic.sum(axis=1)[first]), 1)
        return np.column_stack([cues[name][first, second] for name in names]), wanted, weights

    def marks(self):
        """For each group of several, whether it has one topic. For each article that shares its
        event, the share of the others that are in its group."""
        groups = cluster(self.scorer, self.rows, Linkage())
        topics = ([t for t in self.topics[group] if t != "round-up"] for group in groups)
        pure = [len(set(own)) == 1 for own in topics if len(own) > 1]
        sizes = (self.events[:, None] == self.events).sum(axis=1)
        joined = [
            ((self.events[group] == self.events[row]).sum() - 1) / (sizes[row] - 1)
            for group in groups
            for row in group
            if sizes[row] > 1
        ]
        return pure, joined


def feed_piles(path):
    return [
        Pile(
            articles, *([item[key] or item["link"] for item in items] for key in ("topic", "event"))
        )
        for items, articles in days_of(path)
    ]


def fit(name, piles, names, shift=0.0):
    inputs, wanted, weights = map(
        np.concatenate, zip(*(p.examples(names) for p in piles), strict=True)
    )
    model = LogisticRegression(C=100, max_iter=1000).fit(inputs, wanted, weights)
    save(name, model.intercept_[0] + shift, dict(zip(names, model.coef_[0], strict=True)))


def whole_articles(path):
    pairs = [(d, c.id) for c in nutgraf.read_clusters(path) for d in c.documents]
    articles, stories = zip(*pairs, strict=True)
    return Pile(articles, stories, stories)


def main(corpora, feeds):
    piles = [whole_articles(Path(corpora) / f"{name}.jsonl.gz") for name in WHOLE_CORPORA]
    fit("article-pairs", piles, ["words"], RUNNING_STORY)
    stretches = {path: feed_piles(path) for path in sorted(Path(feeds).glob("*.jsonl.gz"))}
    pure = []
    joined = []
    for held_out, days in stretches.items():
        fit(
            "teaser-pairs",
            [d for path in stretches if path != held_out for d in stretches[path]],
            TEASER_CUES,
        )
        for day in days:
            marks = day.marks()
            pure += marks[0]
            joined += marks[1]
    print(f"Cross-validated by stretch: pure {np.mean(pure):.1%}, joined {np.mean(joined):.1%}")
    fit("teaser-pairs", [day for days in stretches.values() for day in days], TEASER_CUES)


if __name__ == "__main__":
    main(*sys.argv[1:])
