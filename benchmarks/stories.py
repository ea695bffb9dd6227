"""How well `digest` recovers a corpus's clusters from their shuffled articles.

Usage: stories.py CLUSTERS...
"""

import dataclasses
import random
import sys

from measure import table
from sklearn.metrics import adjusted_rand_score

import nutgraf


def row(path):
    clusters = list(nutgraf.read_clusters(path))
    pile = [dataclasses.replace(d, source=c.id) for c in clusters for d in c.documents]
    pile = [dataclasses.replace(d, id=str(number)) for number, d in enumerate(pile)]
    random.Random(0).shuffle(pile)
    stories = nutgraf.digest(pile)
    labels = [(d.source, number) for number, story in enumerate(stories) for d in story.documents]
    return (
        path,
        len(clusters),
        len(stories),
        f"{adjusted_rand_score(*zip(*labels, strict=True)):.3f}",
    )


table("Grouping", ["Corpus", "Clusters", "Stories", "Adjusted Rand index"], map(row, sys.argv[1:]))
