"""The model that chooses the article to tell a story by.

Usage: main_article_model.py FOLDER_OF_FEEDS
"""

import sys
from pathlib import Path

import numpy as np
from feed_days import days_of
from shipping import save
from sklearn.linear_model import LogisticRegression

from nutgraf.core.checksum import checksum
from nutgraf.digests.article import Preparation
from nutgraf.digests.main_article import main_article_cues
from nutgraf.digests.story_text import StoryText
from nutgraf.request.request import Request
from nutgraf.types.documents import Cluster

# The labels mind a stale headline no more than a mere follow-up, but only the first misleads.
LATE_BONUS = 0.75


def labelled_stories(feeds):
    """Each with its stretch, its cues, and which of its articles are good ones."""
    articles = {
        (path.name.split(".")[0], str(day), checksum(article.given.url, 8)): article
        for path in Path(feeds).glob("*.jsonl.gz")
        for day, (_, documents) in enumerate(days_of(path), start=1)
        for article in Preparation(None, []).articles(documents)
    }
    for line in Path(__file__).with_name("main_labels.tsv").read_text().splitlines():
        stretch, day, *marks = line.split()
        own = [articles[stretch, day, mark[:-1]] for mark in marks]
        text = StoryText.of([], own, Cluster(()), Request.of(), lambda _: set())
        cues = main_article_cues(text, list(range(len(own))))
        yield stretch, cues, np.array([mark.endswith("+") for mark in marks])


def as_matrix(cues):
    return np.column_stack(list(cues.values())).astype(float)


def fit(stories):
    """The weights that put each good article above each other one of its story."""
    gaps = [
        (as_matrix(cues)[good][:, None] - as_matrix(cues)[~good]).reshape(-1, len(cues))
        for _, cues, good in stories
        if not good.all()
    ]
    weights = np.concatenate([np.full(len(own), len(own) ** -0.5) for own in gaps])
    inputs = np.vstack(gaps)
    model = LogisticRegression(C=0.5, fit_intercept=False)
    model.fit(np.vstack([inputs, -inputs]), np.repeat([1, 0], len(inputs)), np.tile(weights, 2))
    return model.coef_[0] + LATE_BONUS * (np.array(list(stories[0][1])) == "late")


def main(feeds):
    stories = list(labelled_stories(feeds))
    right = []
    for held_out in {stretch for stretch, *_ in stories}:
        weights = fit([story for story in stories if story[0] != held_out])
        right += [
            good[(as_matrix(cues) @ weights).argmax()] for s, cues, good in stories if s == held_out
        ]
    by_chance = np.mean([good.mean() for *_, good in stories])
    print(f"Cross-validated by stretch: good in {np.mean(right):.0%}, by chance {by_chance:.0%}")
    save("main-article", 0, dict(zip(stories[0][1], fit(stories), strict=True)))


if __name__ == "__main__":
    main(sys.argv[1])
