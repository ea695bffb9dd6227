"""The entries that a feed reader gives as JSON: Miniflux's, and those of the Google Reader API,
which FreshRSS and others serve."""

from typing import Any, NamedTuple

from nutgraf.core.checksum import checksum
from nutgraf.errors import InputError
from nutgraf.readers.feeds.items import ID_DIGITS, item_text, item_times, web_link
from nutgraf.readers.feeds.json_feed import field_of
from nutgraf.readers.markup.fragments import html_text
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document


class _Entry(NamedTuple):
    id: str
    title: str
    markup: str
    link: str
    time: str
    outlet: str
    folder: str


def feed_reader_documents(values: list[Any], source: Source) -> list[Document]:
    """Nothing, unless these JSON values are such entries, or pages of them."""
    entries = []
    for value in values:
        for record in _records(value):
            if _has(record, "feed", "published_at"):
                entries.append(_from_miniflux(record))
            elif _has(record, "origin", "id") and "streamId" in record["origin"]:
                entries.append(_from_google_reader(record))
            else:
                return []
    if not entries:
        if values and all(map(_is_a_page, values)):  # as when nothing is unread
            raise InputError("the feed has no entries")
        return []
    texts = [item_text(entry.markup, is_markup=True) for entry in entries]
    times = item_times([entry.time for entry in entries], source.name, None, texts)
    documents = []
    for entry, text, when in zip(entries, texts, times, strict=True):
        url = web_link(entry.link, None)
        own_id = checksum(entry.id or entry.title or text, ID_DIGITS)
        documents.append(
            Document(
                id=url or f"{source.name}#{own_id}",
                text=text or entry.title,
                title=entry.title or None,
                date=when.date,
                source=entry.outlet or None,
                url=url,
                published=when.published,
                feed=source.name,
                feed_folder=entry.folder or None,
            )
        )
    return documents


def _records(value: Any) -> list[Any]:
    listed = value.get("entries", value.get("items")) if isinstance(value, dict) else value
    return listed if isinstance(listed, list) else [value]


def _is_a_page(value: Any) -> bool:
    keys = set(value) if isinstance(value, dict) else set()
    return keys >= {"total", "entries"} or keys >= {"id", "items"}


def _has(record: Any, inner_object: str, key: str) -> bool:
    return isinstance(record, dict) and isinstance(record.get(inner_object), dict) and key in record


def _from_miniflux(entry: dict[str, Any]) -> _Entry:
    return _Entry(
        id=field_of(entry, "id"),
        title=" ".join(field_of(entry, "title").split()),
        markup=field_of(entry, "content"),
        link=field_of(entry, "url"),
        time=field_of(entry, "published_at"),
        outlet=field_of(entry["feed"], "title"),
        folder=field_of(entry["feed"].get("category"), "title"),
    )


def _from_google_reader(item: dict[str, Any]) -> _Entry:
    """Its titles are HTML. Its labels may be the user's tags as well as folders, so none is
    taken for one."""
    links = item.get("canonical") or item.get("alternate")
    bodies = [field_of(item.get(name), "content") for name in ("content", "summary")]
    return _Entry(
        id=field_of(item, "id"),
        title=" ".join(html_text(field_of(item, "title")).split()),
        markup=max(bodies, key=len),
        link=field_of(links[0], "href") if links and isinstance(links, list) else "",
        time=field_of(item, "published", "updated"),
        outlet=" ".join(html_text(field_of(item["origin"], "title")).split()),
        folder="",
    )
