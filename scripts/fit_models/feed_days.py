"""The labelled feeds: a file of JSON Lines for each stretch of two days."""

import datetime
import gzip
import json

import nutgraf
from nutgraf.readers.feeds.items import item_text
from nutgraf.readers.markup.fragments import html_text


def days_of(path):
    """For each day, its items as records and as documents."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        items = list(map(json.loads, lines))
    for day in (1, 2):
        own = [item for item in items if item["day"] == day]
        articles = [
            nutgraf.Document(
                item["link"],
                item_text(item["description"], is_markup=True) or item["title"],
                html_text(item["title"]),
                source=item["feed"],
                url=item["link"],
                published=datetime.datetime.fromisoformat(item["published"]),
            )
            for item in own
        ]
        yield own, articles
