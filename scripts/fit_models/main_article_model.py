"""The model that chooses the article to tell a story by.

Usage: main_article_model.py FOLDER_OF_FEEDS
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from feed_days import stretches_in
from shipping import save
from sklearn.linear_model import LogisticRegression

from nutgraf.core.checksum import checksum
from nutgraf.digests.article import Preparation
from nutgraf.digests.main_article import main_article_cues
from nutgraf.digests.story_text import StoryText
from nutgraf.request.request import Request
from nutgraf.types.documents import Cluster

LABELS = Path(__file__).with_name("main_labels.tsv")
DIGITS = 8  # of a link's checksum, by which the labels name an article
FREEDOM = 0.5  # scikit-learn's C; there are few stories for so many cues
# The labels mind a stale headline no more than a mere follow-up, but only the first misleads.
LATE_BONUS = 0.75


class LabelledStory(NamedTuple):
    stretch: str
    names: list
    """Of the cues."""
    inputs: np.ndarray
    """Its articles by the cues."""
    is_good: np.ndarray


def articles_by_label(feeds):
    preparation = Preparation(language=None, earlier=[])
    articles = {}
    for stretch, days in stretches_in(feeds).items():
        for number, day in enumerate(days, start=1):
            for article in preparation.articles(day.documents):
                articles[stretch, str(number), checksum(article.given.url, DIGITS)] = article
    return articles


def text_of(articles):
    return StoryText.of(
        known=[],
        fresh=articles,
        pile=Cluster(()),
        request=Request.of(),
        read_elsewhere=lambda _: set(),
    )


def labelled_stories(feeds):
    articles = articles_by_label(feeds)
    for line in LABELS.read_text(encoding="utf-8").splitlines():
        stretch, day, *marks = line.split()
        own = [articles[stretch, day, mark[:DIGITS]] for mark in marks]
        cues = main_article_cues(text_of(own), list(range(len(own))))
        yield LabelledStory(
            stretch=stretch,
            names=list(cues),
            inputs=np.column_stack(list(cues.values())).astype(float),
            is_good=np.array([mark.endswith("+") for mark in marks]),
        )


def fit(stories):
    """The weights that put each good article above each other one of its story."""
    names = stories[0].names
    gaps = []
    weights = []
    for story in stories:
        good = story.inputs[story.is_good]
        others = story.inputs[~story.is_good]
        own = [better - worse for better in good for worse in others]
        gaps += own
        weights += [len(own) ** -0.5 for _ in own]  # or a large story would outweigh the rest

    # Each pair is shown both ways round, since a classifier needs two classes.
    model = LogisticRegression(C=FREEDOM, fit_intercept=False)
    model.fit(
        np.vstack([gaps, np.negative(gaps)]),
        np.repeat([1, 0], len(gaps)),
        sample_weight=np.tile(weights, 2),
    )
    fitted = model.coef_[0]
    fitted[names.index("late")] += LATE_BONUS
    return fitted


def cross_validate(stories):
    right = []
    for held_out in sorted({story.stretch for story in stories}):
        weights = fit([story for story in stories if story.stretch != held_out])
        for story in stories:
            if story.stretch == held_out:
                chosen = (story.inputs @ weights).argmax()
                right.append(story.is_good[chosen])
    by_chance = np.mean([story.is_good.mean() for story in stories])
    print(f"Cross-validated by stretch: good in {np.mean(right):.0%}, by chance {by_chance:.0%}")


def main(feeds):
    stories = list(labelled_stories(feeds))
    cross_validate(stories)
    weights = dict(zip(stories[0].names, fit(stories), strict=True))
    save("main-article", 0, weights)


if __name__ == "__main__":
    main(sys.argv[1])
