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

PILES, WORDS = 100, 200


def has_every_story(clusters):
    """Whether each cluster has most of the sentences of some story of its own."""
    pile = [
        dataclasses.replace(document, id=f"{number} {place}")
        for number, cluster in enumerate(clusters)
        for place, document in enumerate(cluster.documents)
    ]
    sentences = nutgraf.summarize(pile, words=WORDS).sentences
    owners = {
        Counter(s.document.split()[0] for s in sentences if s.story == story).most_common(1)[0][0]
        for story in {sentence.story for sentence in sentences}
    }
    return len(owners) == len(clusters)


def looking(clusters):
    """How many are split, and the time of the search as a share of the rest of a brief's."""
    split = search = rest = 0
    for cluster in clusters:
        started = time.process_time()
        analysis = nutgraf.analyze(cluster)
        analysed = time.process_time()
        split += bool(analysis.stories)
        searched = time.process_time()
        nutgraf.summarize(analysis)
        search += searched - analysed
        rest += analysed - started + time.process_time() - searched
    return split, search / rest


use_one_thread()
warnings.simplefilter("ignore", nutgraf.NutgrafWarning)
clusters = [cluster for path in sys.argv[1:] for cluster in nutgraf.read_clusters(path)]
draw = random.Random(1)
whole = sum(has_every_story(draw.sample(clusters, draw.randint(2, 4))) for _ in range(PILES))
split, share = looking(clusters)
rows = [
    ("Mixed piles with every story", f"{whole} of {PILES}"),
    ("Single clusters that are split", f"{split} of {len(clusters)}"),
    ("Time that the search adds", f"{share:.1%}"),
]
table("Piles", ["Measure", "Figure"], rows)
