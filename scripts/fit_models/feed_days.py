"""The labelled feeds: a file of JSON Lines for each stretch of two days."""

import datetime
import gzip
import json
from pathlib import Path
from typing import NamedTuple

import nutgraf
from nutgraf.readers.feeds.items import item_text
from nutgraf.readers.markup.fragments import html_text

DAYS = (1, 2)
ROUND_UP = "round-up"  # the topic of an item that tells many things


class Day(NamedTuple):
    """Each has an entry for each item. An item that stands alone has its link as its label."""

    documents: list
    topics: list
    events: list


def stretches_in(folder):
    """Each stretch's days, by its name."""
    paths = sorted(Path(folder).glob("*.jsonl.gz"))
    return {path.name.removesuffix(".jsonl.gz"): list(days_of(path)) for path in paths}


def days_of(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        items = [json.loads(line) for line in lines]
    for day in DAYS:
        own = [item for item in items if item["day"] == day]
        yield Day(
            documents=[as_document(item) for item in own],
            topics=[item["topic"] or item["link"] for item in own],
            events=[item["event"] or item["link"] for item in own],
        )


def as_document(item):
    return nutgraf.Document(
        id=item["link"],
        text=item_text(item["description"], is_markup=True) or item["title"],
        title=html_text(item["title"]),
        source=item["feed"],
        url=item["link"],
        published=datetime.datetime.fromisoformat(item["published"]),
    )


def purity(groups, topics):
    """For each group of several articles, whether they have one topic. Round-ups do not count."""
    marks = []
    for group in groups:
        own = [topics[row] for row in group if topics[row] != ROUND_UP]
        if len(own) > 1:
            marks.append(len(set(own)) == 1)
    return marks


def togetherness(groups, labels):
    """For each article that shares its label, the share of the others that are in its group."""
    marks = []
    for group in groups:
        own = [labels[row] for row in group]
        for label in own:
            others = labels.count(label) - 1
            if others and label != ROUND_UP:
                marks.append((own.count(label) - 1) / others)
    return marks
