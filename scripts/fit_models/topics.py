"""The numbers of the digest's topics, and how well they group real feeds. It writes nothing:
put what it prints into `TopicRules`.

Usage: topics.py FOLDER_OF_FEEDS
"""

import sys
from itertools import chain, product
from typing import NamedTuple

import numpy as np
from feed_days import purity, stretches_in, togetherness

from nutgraf.digests.article import Preparation
from nutgraf.digests.topics import TopicRules, find_topics
from nutgraf.events.clustering import Linkage, cluster
from nutgraf.events.pair_score import PairScorer
from nutgraf.events.vectors import ArticleVectors

COHESIONS = (0.1, 0.12, 0.14)
LOOSENINGS = (0.2, 0.35)
RARE_SHARES = (0.6, 1)
TRIED = [
    TopicRules(cohesion=cohesion, loosening=loosening, rare_share=rare_share)
    for cohesion, loosening, rare_share in product(COHESIONS, LOOSENINGS, RARE_SHARES)
]
PURITY_WEIGHT = 2  # a wrong heading is worse than a missing one


class Marks(NamedTuple):
    pure: list
    joined: list

    @classmethod
    def total(cls, parts):
        return cls(
            pure=[mark for part in parts for mark in part.pure],
            joined=[mark for part in parts for mark in part.joined],
        )

    def score(self):
        return PURITY_WEIGHT * np.mean(self.pure) + np.mean(self.joined)


class Morning:
    """A day's articles, sorted into stories."""

    def __init__(self, day):
        articles = Preparation(language=None, earlier=[]).articles(day.documents)
        cleaned = [article.clean for article in articles]
        languages = [article.language for article in articles]
        scorer = PairScorer(cleaned, ArticleVectors.of(cleaned, languages))
        self.topics = day.topics
        self.stories = cluster(scorer, np.arange(len(articles)), Linkage())
        self.members = [[articles[row] for row in story] for story in self.stories]
        self.words = scorer.words[list(chain(*self.stories))]

    def marks(self, rules):
        """Of its headings. A story that is under none is a group of its own."""
        headings = find_topics(self.members, self.words, rules)
        groups = {}
        for number, story in enumerate(self.stories):
            groups.setdefault(headings[number] or number, []).extend(story)
        return Marks(
            pure=purity(groups.values(), self.topics),
            joined=togetherness(groups.values(), self.topics),
        )


def best_rules(marks, stretches):
    def score(rules):
        return Marks.total([marks[rules, stretch] for stretch in stretches]).score()

    return max(TRIED, key=score)


def main(feeds):
    stretches = stretches_in(feeds)
    marks = {}
    for stretch, days in stretches.items():
        mornings = [Morning(day) for day in days]
        for rules in TRIED:
            marks[rules, stretch] = Marks.total([morning.marks(rules) for morning in mornings])

    tested = []
    for held_out in stretches:
        rules = best_rules(marks, [stretch for stretch in stretches if stretch != held_out])
        tested.append(marks[rules, held_out])
    pure, joined = Marks.total(tested)
    print(f"Cross-validated by stretch: pure {np.mean(pure):.1%}, joined {np.mean(joined):.1%}")
    print(best_rules(marks, stretches))


if __name__ == "__main__":
    main(sys.argv[1])
