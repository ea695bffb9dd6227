"""How well `digest` flags changes and conflicts.

Usage: changes.py sample CLUSTERS...            40 flagged pairs, drawn at random, to be labelled
       changes.py planted PLANTS CLUSTERS...    how many planted changes are found

A line of PLANTS has `document`, an article's id; `original`, the first words of one of its
sentences; and `changed`, that sentence in other words, with a figure moved or a claim reversed.
"""

import dataclasses
import datetime
import json
import random
import sys
from pathlib import Path

from measure import table

import nutgraf
from nutgraf.stories.statements import statements_of
from nutgraf.text.languages import get_language


def flagged(documents, **options):
    stories = nutgraf.digest(documents, **options)
    return [pair for story in stories for pair in story.changes + story.conflicts]


def sample(clusters):
    pairs = [pair for cluster in clusters for pair in flagged(cluster.documents)]
    print(f"{len(pairs)} flagged in {len(clusters)} clusters", file=sys.stderr)
    for number, (earlier, later) in enumerate(random.Random(0).sample(pairs, min(40, len(pairs)))):
        print(f"{number}\nA ({earlier.date}): {earlier.text}\nB ({later.date}): {later.text}")


def is_found(plant, article, *, in_place):
    """In the next day's version of the article, or else as an item of its own."""
    start = " ".join(plant["original"].split()[-5:])
    old = next(s for s in statements_of(article, get_language("en")) if start in s.text)
    text = plant["changed"]
    if in_place:
        text = article.text[: old.start] + text + article.text[old.end :]
    date = article.date + datetime.timedelta(days=1)
    later = dataclasses.replace(article, id="later", text=text, date=date)
    return any(new.text in plant["changed"] for _, new in flagged([later], already_read=[article]))


def planted(path, clusters):
    articles = {document.id: document for cluster in clusters for document in cluster.documents}
    plants = [json.loads(line) for line in Path(path).read_bytes().splitlines()]
    rows = [
        (
            name,
            len(plants),
            sum(is_found(p, articles[p["document"]], in_place=flag) for p in plants),
        )
        for name, flag in (("In the article", True), ("In an item of its own", False))
    ]
    table("Planted changes", ["Where", "Planted", "Found"], rows)


def read(paths):
    return [cluster for path in paths for cluster in nutgraf.read_clusters(path)]


if sys.argv[1] == "sample":
    sample(read(sys.argv[2:]))
else:
    planted(sys.argv[2], read(sys.argv[3:]))
