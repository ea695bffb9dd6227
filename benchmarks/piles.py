"""How well the brief tells a pile's stories apart, and what looking for them costs.

Usage: piles.py CLUSTERS...
"""

import dataclasses
import random
import sys
import time
import warnings
from collections import Counter

from measure import table

import nutgraf
from nutgraf.core.threads import use_one_thread

PILES = 100  # of each kind
WORDS = 200  # which leaves room for four stories


def has_every_story(groups):
    """Whether each group of articles has most of the sentences of some story of its own."""
    pile = [
        dataclasses.replace(document, id=f"{number} {place}")
        for number, documents in enumerate(groups)
        for place, document in enumerate(documents)
    ]
    sentences = nutgraf.summarize(pile, words=WORDS).sentences
    owners = set()
    for story in {sentence.story for sentence in sentences}:
        groups_quoted = Counter(s.document.split()[0] for s in sentences if s.story == story)
        owners.add(max(groups_quoted, key=groups_quoted.get))
    return len(owners) == len(groups)


def looking(clusters):
    """How many are split, and the time of the search as a share of the rest of a brief's."""
    split = 0
    search = 0
    rest = 0
    for cluster in clusters:
        started = time.process_time()
        analysis = nutgraf.analyze(cluster)
        analysed = time.process_time()
        _ = analysis.stories
        searched = time.process_time()
        split += any(sentence.story for sentence in nutgraf.summarize(analysis).sentences)
        search += searched - analysed
        rest += analysed - started + time.process_time() - searched
    return split, search / rest


use_one_thread()
warnings.simplefilter("ignore", nutgraf.NutgrafWarning)
clusters = [cluster for path in sys.argv[1:] for cluster in nutgraf.read_clusters(path)]
draw = random.Random(1)
mixed = [[c.documents for c in draw.sample(clusters, draw.randint(2, 4))] for _ in range(PILES)]
singles = [[[draw.choice(c.documents)] for c in draw.sample(clusters, 3)] for _ in range(PILES)]
split, share = looking(clusters)
rows = [
    ("Mixed piles with every story", f"{sum(map(has_every_story, mixed))} of {PILES}"),
    (
        "Piles of three articles with three stories",
        f"{sum(map(has_every_story, singles))} of {PILES}",
    ),
    ("Single clusters that are split", f"{split} of {len(clusters)}"),
    ("Time that the search adds", f"{share:.1%}"),
]
table("Several stories in one pile", ("Measure", "Result"), rows)
