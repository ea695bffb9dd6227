"""RSS and Atom: a document for each entry. Its link is never followed."""

import datetime
import io

import feedparser

from nutgraf.core.documents import Document
from nutgraf.errors import InputError, warn
from nutgraf.readers.markup import fragment_text
from nutgraf.readers.source import Source


def read(source: Source) -> list[Document]:
    # A stream, because feedparser takes a string or bytes for a URL or a path if it can.
    feed = feedparser.parse(io.BytesIO(source.data), resolve_relative_uris=False)
    broken = feed.bozo and not isinstance(
        feed.bozo_exception, feedparser.ThingsNobodyCaresAboutButMe
    )
    if not feed.entries:
        raise InputError("malformed XML, not a feed" if broken else "the feed has no entries")
    if broken:
        warn(f"{source.name}: malformed XML; {len(feed.entries)} entries could be read")
    documents = []
    for number, entry in enumerate(feed.entries, start=1):
        bodies = [content.value for content in entry.get("content", ())]
        body = max([*bodies, entry.get("summary", "")], key=len)
        stamp = entry.get("published_parsed") or dict.get(entry, "updated_parsed")
        title = fragment_text(entry.get("title", ""))
        documents.append(
            Document(
                id=entry.get("link") or entry.get("id") or f"{source.name}#{number}",
                text=fragment_text(body) if "<" in body or "&" in body else body or title,
                title=title or None,
                date=datetime.date(*stamp[:3]) if stamp and stamp[0] else None,
            )
        )
    return documents
