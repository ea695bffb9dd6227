"""JSON Feed: a document for each item."""

from typing import Any

from nutgraf.core.checksum import checksum
from nutgraf.readers.feeds.items import base_address, item_text, item_times, web_link
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document


def is_json_feed(value: Any) -> bool:
    return "jsonfeed.org" in _field(value, "version") and isinstance(value.get("items"), list)


def json_feed_documents(feed: dict[str, Any], source: Source) -> list[Document]:
    items, base = (
        feed["items"],
        base_address(source.name, feed.get("feed_url"), feed.get("home_page_url")),
    )
    titles, texts = [_field(item, "title") for item in items], list(map(_text, items))
    dates = [_field(item, "date_published", "date_modified") for item in items]
    times = item_times(dates, source.name, feed.get("language"), titles + texts)
    urls = [web_link(_field(item, "url", "external_url"), base) for item in items]
    return [
        Document(
            url or f"{source.name}#{_field(item, 'id') or checksum(title or text, 8)}",
            text or title,
            title or None,
            when.date,
            source=_field(feed, "title") or None,
            url=url,
            published=when.published,
            feed_host=source.host,
        )
        for item, title, text, when, url in zip(items, titles, texts, times, urls, strict=True)
    ]


def _text(item: Any) -> str:
    plain = _field(item, "content_text")
    return item_text(plain or _field(item, "content_html", "summary"), is_markup=not plain)


def _field(record: Any, *names: str) -> str:
    """The first of these fields that the record fills with a text or a number, or ''."""
    values = (record.get(name) for name in names if isinstance(record, dict))
    return next((str(v).strip() for v in values if v and isinstance(v, str | int)), "")
