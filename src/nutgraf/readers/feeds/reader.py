"""RSS and Atom: a document for each entry."""

import io
from collections import Counter
from typing import Any

import feedparser

from nutgraf.core.checksum import checksum
from nutgraf.errors import InputError, warn
from nutgraf.readers.feeds.items import base_address, item_text, item_times, web_link
from nutgraf.readers.markup.fragments import html_text
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document


def read(source: Source) -> list[Document]:
    feed = feedparser.parse(
        # A stream, because feedparser takes a string or bytes for a URL or a path if it can.
        io.BytesIO(source.text().lstrip().encode(errors="replace")),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        resolve_relative_uris=False,
        sanitize_html=False,  # it would take the "<k" of "n<k" for a tag, and no markup is kept
    )
    broken = feed.bozo and not isinstance(
        feed.bozo_exception, feedparser.ThingsNobodyCaresAboutButMe
    )
    if not feed.entries:
        raise InputError("malformed XML, not a feed" if broken else "the feed has no entries")
    if broken:
        warn(f"{source.name}: malformed XML; {len(feed.entries)} entries could be read")
    outlet, base = _title(feed.feed), base_address(source.name, feed.feed.get("link"))
    links = Counter(entry.get("link") for entry in feed.entries)
    titles, texts = list(map(_title, feed.entries)), list(map(_text, feed.entries))
    # `dict.get`, since feedparser's own `get` would give one date for the other, with a warning.
    dates = [dict.get(entry, "published") or dict.get(entry, "updated") for entry in feed.entries]
    times = item_times(dates, source.name, feed.feed.get("language"), titles + texts)
    documents = []
    for entry, title, text, when in zip(feed.entries, titles, texts, times, strict=True):
        link = entry.get("link", "")
        # feedparser puts an id in the place of a missing link, and that is no relative address.
        url = web_link(link, None if entry.get("guidislink") else base)
        # An entry keeps its id from one fetch to the next, so its place in the feed plays no part.
        identity = (url or link) if link and links[link] == 1 else entry.get("id")
        # An aggregator names each item's outlet, and puts that name after its title too.
        if own_outlet := entry.get("source", {}).get("title"):
            title = title.removesuffix(f" - {own_outlet}")
        documents.append(
            Document(
                identity or f"{link or source.name}#{checksum(title or text, 8)}",
                text or title,  # a link board's entry has nothing to say but its title
                title or None,
                when.date,
                source=own_outlet or outlet or None,
                url=url,
                published=when.published,
                feed_host=source.host,
            )
        )
    return documents


def _title(part: Any) -> str:
    """RSS does not say whether a text is HTML, and feedparser then calls it so."""
    title = part.get("title_detail") or {"value": "", "type": ""}
    return " ".join(
        (html_text(title["value"]) if "html" in title["type"] else title["value"]).split()
    )


def _text(entry: Any) -> str:
    summary = entry.get("summary_detail") or {"value": entry.get("summary", ""), "type": "html"}
    body = max([*entry.get("content", ()), summary], key=lambda part: len(part["value"]))
    return item_text(body["value"], is_markup="html" in body["type"])
