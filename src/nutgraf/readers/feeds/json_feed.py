"""JSON Feed: a document for each item."""

from typing import Any

from nutgraf.core.checksum import checksum
from nutgraf.readers.feeds.items import ID_DIGITS, base_address, item_text, item_times, web_link
from nutgraf.readers.notation.characters import with_whole_characters
from nutgraf.readers.source import Source
from nutgraf.types.documents import Document


def is_json_feed(value: Any) -> bool:
    return "jsonfeed.org" in field_of(value, "version") and isinstance(value.get("items"), list)


def json_feed_documents(feed: dict[str, Any], source: Source) -> list[Document]:
    items = feed["items"]
    base = base_address(
        source.final_address, source.name, feed.get("feed_url"), feed.get("home_page_url")
    )
    titles = [field_of(item, "title") for item in items]
    texts = [_text(item) for item in items]
    dates = [field_of(item, "date_published", "date_modified") for item in items]
    times = item_times(dates, source.name, feed.get("language"), titles + texts)
    documents = []
    for item, title, text, when in zip(items, titles, texts, times, strict=True):
        url = web_link(field_of(item, "url", "external_url"), base)
        own_id = field_of(item, "id") or checksum(title or text, ID_DIGITS)
        documents.append(
            Document(
                id=url or f"{source.name}#{own_id}",
                text=text or title,
                title=title or None,
                date=when.date,
                source=field_of(feed, "title") or None,
                url=url,
                published=when.published,
                feed_host=source.host,
                feed=source.name,
            )
        )
    return documents


def _text(item: Any) -> str:
    plain = field_of(item, "content_text")
    return item_text(plain or field_of(item, "content_html", "summary"), is_markup=not plain)


def field_of(record: Any, *names: str) -> str:
    """The first of these fields that the record fills with a text or a number, or ''."""
    if not isinstance(record, dict):
        return ""
    for name in names:
        value = record.get(name)
        if isinstance(value, float) and value.is_integer():  # as a table's export writes a time
            value = int(value)
        if value and isinstance(value, str | int):
            return with_whole_characters(str(value)).strip()
    return ""
