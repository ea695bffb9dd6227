"""RSS and Atom: a document for each entry."""

import io
import re
from collections import Counter
from typing import Any

import feedparser

from nutgraf.core.checksum import checksum
from nutgraf.errors import InputError, warn
from nutgraf.readers.feeds.items import ID_DIGITS, base_address, item_text, item_times, web_link
from nutgraf.readers.markup.fragments import html_text
from nutgraf.readers.notation.characters import with_sound_characters
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document

# The tags of extensions and of pictures' sizes, less those that hold text, links or dates.
_UNUSED_TAG = re.compile(
    r"<(/?)(?:(?!(?:a10|atom|content|dc|dcterms|rdf|xhtml):|itunes:summary|media:description)"
    r"[\w.-]+:|(?=(?:width|height)\b))"
)


def read(source: Source) -> list[Document]:
    feed = _parse(with_sound_characters(source.text().lstrip()))
    is_malformed = feed.bozo and not isinstance(
        feed.bozo_exception, feedparser.ThingsNobodyCaresAboutButMe
    )
    if not feed.entries:
        raise InputError("malformed XML, not a feed" if is_malformed else "the feed has no entries")
    documents = _documents(feed, source)
    if is_malformed:
        warn(f"{source.name}: malformed XML; {len(feed.entries)} entries could be read")
    return documents


def _parse(markup: str) -> Any:
    """feedparser fails on some elements that we have no use for, such as an empty place on a map.
    Under another name, it passes over them."""
    try:
        return _with_feedparser(markup)
    except Exception:
        markup = _UNUSED_TAG.sub(r"<\1unused-", markup)
    try:
        return _with_feedparser(markup)
    except Exception:
        raise InputError("its elements are not those of a feed") from None


def _with_feedparser(markup: str) -> Any:
    return feedparser.parse(
        # A stream, because feedparser takes a string or bytes for a URL or a path if it can.
        io.BytesIO(markup.encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        resolve_relative_uris=False,
        sanitize_html=False,  # it would take the "<k" of "n<k" for a tag, and no markup is kept
    )


def _documents(feed: Any, source: Source) -> list[Document]:
    outlet = _title(feed.feed)
    base = base_address(source.final_address, source.name, feed.feed.get("link"))
    uses_of_link = Counter(entry.get("link") for entry in feed.entries)
    titles = [_title(entry) for entry in feed.entries]
    texts = [_text(entry) for entry in feed.entries]
    # `dict.get`, since feedparser's own `get` would give one date for the other, with a warning.
    dates = [dict.get(entry, "published") or dict.get(entry, "updated") for entry in feed.entries]
    times = item_times(dates, source.name, feed.feed.get("language"), titles + texts)
    documents = []
    for entry, title, text, when in zip(feed.entries, titles, texts, times, strict=True):
        link = entry.get("link", "")
        # feedparser puts an id in the place of a missing link, and that is no relative address.
        url = web_link(link, None if entry.get("guidislink") else base)
        # An aggregator names each item's outlet, and puts that name after its title too.
        if own_outlet := entry.get("source", {}).get("title"):
            title = title.removesuffix(f" - {own_outlet}")
        # An entry keeps its id from one fetch to the next, so its place in the feed plays no part.
        if link and uses_of_link[link] == 1:
            id = url or link
        else:
            id = entry.get("id") or f"{link or source.name}#{checksum(title or text, ID_DIGITS)}"
        documents.append(
            Document(
                id=id,
                text=text or title,  # a link board's entry has nothing to say but its title
                title=title or None,
                date=when.date,
                source=own_outlet or outlet or None,
                url=url,
                published=when.published,
                feed_host=source.host,
                feed=source.name,
            )
        )
    return documents


def _title(part: Any) -> str:
    """RSS does not say whether a text is HTML, and feedparser then calls it so."""
    detail = part.get("title_detail")
    if not detail:
        return ""
    title = with_sound_characters(detail["value"])
    if "html" in detail["type"]:
        title = html_text(title)
    return " ".join(title.split())


def _text(entry: Any) -> str:
    summary = entry.get("summary_detail") or {"value": entry.get("summary", ""), "type": "html"}
    body = max([*entry.get("content", ()), summary], key=lambda part: len(part["value"]))
    return item_text(body["value"], is_markup="html" in body["type"])
