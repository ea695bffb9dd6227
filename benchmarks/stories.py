"""How well `digest` recovers a corpus's clusters from their articles, and how its time grows.

Usage: stories.py grouping CLUSTERS...    in one run, and replayed by date in five and in twenty
       stories.py month CLUSTERS...       30 days of 1,000 articles on one state file
       stories.py reading CLUSTERS...     a quarter of a million words already read, then a million
"""

import dataclasses
import datetime
import itertools
import random
import re
import shutil
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
from measure import table
from sklearn.metrics import adjusted_rand_score

import nutgraf
from nutgraf.core.threads import use_one_thread

DAYS = 30
ARTICLES_A_DAY = 1000
DAYS_A_STORY = 10
FIRST_DAY = datetime.date(2031, 3, 1)


def articles_of(path):
    """Each with an id of its own, which starts with its cluster's."""
    return [
        dataclasses.replace(document, id=f"{cluster.id} {number}")
        for cluster in nutgraf.read_clusters(path)
        for number, document in enumerate(cluster.documents)
    ]


def cluster_of(article):
    return article.id.rpartition(" ")[0]


def rand_index(stories):
    labels = [(cluster_of(d), story.story) for story in stories for d in story.documents]
    return f"{adjusted_rand_score(*zip(*labels, strict=True)):.3f}"


def replayed(pile, runs, scratch):
    pile = sorted(pile, key=lambda article: article.date or FIRST_DAY)
    state = scratch / "replay.db"
    state.unlink(missing_ok=True)
    for part in np.array_split(np.arange(len(pile)), runs):
        yield from nutgraf.digest([pile[index] for index in part], state=state, expire=0)


def grouping(paths, scratch):
    def row(path):
        pile = articles_of(path)
        stories = nutgraf.digest(random.Random(0).sample(pile, len(pile)))
        replays = (rand_index(replayed(pile, runs, scratch)) for runs in (5, 20))
        return (
            Path(path).name,
            len(set(map(cluster_of, pile))),
            len(stories),
            rand_index(stories),
            *replays,
        )

    header = ["Corpus", "Clusters", "Stories", "One run", "Five runs", "Twenty runs"]
    table("Adjusted Rand index", header, map(row, paths))


def renamed(article, number):
    """The top of the article with every name altered, so that it is of another story."""
    ending = "".join("bdgklmnprs"[int(digit)] for digit in str(number))
    text = re.sub(r"(?<=[a-z,] )[A-Z][a-z]+", rf"\g<0>{ending}", article.text[:1500])
    return dataclasses.replace(
        article, id=f"{article.id}-{number}", text=text.rpartition(".")[0] + ".", title=None
    )


def month(paths, scratch):
    """Stories run for ten days, and then come back with other names. Nothing expires."""
    clusters = [c.documents for path in paths for c in nutgraf.read_clusters(path)]
    pile = [documents[:DAYS_A_STORY] for documents in clusters if len(documents) >= DAYS_A_STORY]

    def news(day):
        date = FIRST_DAY + datetime.timedelta(days=day)
        for slot, documents in zip(range(ARTICLES_A_DAY), itertools.cycle(pile)):
            turn, place = divmod(day + slot // len(pile), DAYS_A_STORY)
            yield dataclasses.replace(
                renamed(documents[place], 100 * turn + slot // len(pile)), date=date
            )

    def run(day, state):
        articles = list(news(day))
        started = time.process_time()
        stories = nutgraf.digest(articles, state=state, now=articles[0].date, expire=0)
        return time.process_time() - started, stories

    state = scratch / "month.db"
    rows = {}
    for day in range(DAYS - 1):
        if day == 1:
            shutil.copy(state, scratch / "first.db")
        run(day, state)
    # The two days are timed side by side, as a shared machine's speed drifts.
    for day, before in [(1, scratch / "first.db"), (DAYS - 1, state)] * 2:
        seconds, stories = run(day, shutil.copy(before, scratch / "copy.db"))
        updated = sum(story.status == "updated" for story in stories)
        megabytes = (scratch / "copy.db").stat().st_size / 1e6
        rows.setdefault(day + 1, []).append((seconds, len(stories), updated, megabytes))
    means = ([day, *np.round(np.mean(runs, axis=0), 1)] for day, runs in rows.items())
    table(
        f"{ARTICLES_A_DAY:,} articles a day",
        ["Day", "CPU s", "Stories", "Updated", "File MB"],
        means,
    )


def reading(paths, _):
    pile = [article for path in paths for article in articles_of(path)]
    words = np.cumsum([len(article.text.split()) for article in pile])

    def row(size):
        read = pile[: np.searchsorted(words, size)]
        seconds = []
        for function, documents in ((nutgraf.digest, pile[::10]), (nutgraf.summarize, read)):
            started = time.process_time()
            function(documents, already_read=read)
            seconds.append(f"{time.process_time() - started:.1f}")
        return f"{words[len(read) - 1]:,}", *seconds

    header = [
        "Words read",
        f"`digest` of {len(pile[::10])} articles, s",
        "`summarize` of the same words, s",
    ]
    table("Already read", header, map(row, (250_000, 1_000_000)))


use_one_thread()
warnings.simplefilter("ignore", nutgraf.NutgrafWarning)
with tempfile.TemporaryDirectory() as folder:
    {"grouping": grouping, "month": month, "reading": reading}[sys.argv[1]](
        sys.argv[2:], Path(folder)
    )
