"""The numbers of the digest's topics, and how well they group real feeds. It writes nothing:
put what it prints into `TopicRules`.

Usage: topics.py FOLDER_OF_FEEDS
"""

import itertools
import sys
from pathlib import Path

import numpy as np
from feed_days import days_of

from nutgraf.core.grouping import grouped
from nutgraf.digests.article import Preparation
from nutgraf.digests.topics import TopicRules, find_topics
from nutgraf.events.clustering import Linkage, cluster
from nutgraf.events.pair_score import PairScorer
from nutgraf.events.vectors import ArticleVectors

TRIED = [
    TopicRules(cohesion=cohesion, loosening=loosening, rare_share=rare_share)
    for cohesion, loosening, rare_share in itertools.product(
        (0.1, 0.12, 0.14), (0.2, 0.35), (0.6, 1)
    )
]
PURITY_WEIGHT = 2  # a wrong heading is worse than a missing one


def mornings(path):
    for items, documents in days_of(path):
        articles = Preparation(None, []).articles(documents)
        cleaned = [article.clean for article in articles]
        scorer = PairScorer(cleaned, ArticleVectors.of(cleaned, [a.language for a in articles]))
        yield items, articles, scorer.words, cluster(scorer, np.arange(len(items)), Linkage())


def marks(morning, rules):
    """For each heading or lone story of several articles, whether it has one labelled topic. For
    each article that shares its topic, the share of the others that are under its heading."""
    items, articles, words, stories = morning
    members = [[articles[row] for row in story] for story in stories]
    topics = find_topics(members, words[list(itertools.chain(*stories))], rules)
    groups = grouped(
        (topics[number] or number, items[row]["topic"] or items[row]["link"])
        for number, story in enumerate(stories)
        for row in story
        if items[row]["topic"] != "round-up"
    ).values()
    everything = list(itertools.chain(*groups))
    pure = [len(set(labels)) == 1 for labels in groups if len(labels) > 1]
    joined = [
        (labels.count(label) - 1) / (everything.count(label) - 1)
        for labels in groups
        for label in labels
        if everything.count(label) > 1
    ]
    return pure, joined


def means(all_marks):
    return [np.mean(list(itertools.chain(*column))) for column in zip(*all_marks, strict=True)]


def main(feeds):
    stretches = [list(mornings(path)) for path in sorted(Path(feeds).glob("*.jsonl.gz"))]
    found = {rules: [[marks(day, rules) for day in days] for days in stretches] for rules in TRIED}

    def best(without=None):
        def score(rules):
            kept = (days for number, days in enumerate(found[rules]) if number != without)
            pure, joined = means(itertools.chain(*kept))
            return PURITY_WEIGHT * pure + joined

        return max(TRIED, key=score)

    pure, joined = means(day for n in range(len(stretches)) for day in found[best(n)][n])
    print(f"Cross-validated by stretch: pure {pure:.1%}, joined {joined:.1%}")
    print(best())


if __name__ == "__main__":
    main(sys.argv[1])
