"""The rows of published data sets, as clusters.

Multi-News      `document`, its articles each followed by "|||||", and `summary`
CNN/DailyMail   `article`, and `highlights` with a sentence a line
WCEP            `articles`, a list of objects with `title`, `text`, `time` and `url`, and `summary`
WCEP-10         `document`, a list of texts or texts joined by "</s>", and `summary`
"""

import re
from collections.abc import Collection, Mapping
from typing import Any

from nutgraf.errors import InputError
from nutgraf.readers.dates import when_or_never
from nutgraf.readers.records.clusters import identifier, to_cluster
from nutgraf.types.documents import Cluster

SHAPES = (
    ("document", "summary"),
    ("article", "highlights"),
    ("articles", "summary"),
    ("article", "abstract"),
    ("article", "summary"),
    ("text", "summary"),
)
"""The field of the documents, and the field of the reference."""
EXPECTED = (
    "'documents'; or 'document' and 'summary' (Multi-News), 'article' and 'highlights' "
    "(CNN/DailyMail), or 'articles' and 'summary' (WCEP)"
)

_BETWEEN_ARTICLES = re.compile(r"\|{5,}|story_separator_special_tag|</s>|<doc-sep>")
_LINE_BREAK = re.compile(r" ?NEWLINE_CHAR ?")
_BETWEEN_SENTENCES = re.compile(r"\s*(?:</?[st]>|<[nq]>|NEWLINE_CHAR)\s*")


def shape_of(fields: Collection[str]) -> tuple[str, str] | None:
    for source, target in SHAPES:
        if source in fields and target in fields:
            return source, target
    return None


def any_cluster(record: Any, default_id: str) -> Cluster:
    """From a record of nutgraf's own or a published row."""
    if not isinstance(record, Mapping):
        raise InputError(f"a cluster must be an object with {EXPECTED}")
    if "documents" in record:
        return to_cluster(dict(record), default_id)
    shape = shape_of(record)
    if shape is None:
        found = ", ".join(map(str, list(record)[:8])) or "nothing"
        raise InputError(f"it has {found}, but a cluster needs {EXPECTED}")
    source, target = shape
    documents = _articles(record[source], source)
    if not documents:
        raise InputError(f"no text in '{source}'")
    own = {key: record.get(key) for key in ("language", "budget", "query")}
    own |= {"documents": documents, "references": _references(record[target], target)}
    return to_cluster(own, identifier(dict(record), default_id))


def with_line_breaks(summary: str) -> str:
    """Data sets and models mark the end of a sentence by a token, where a line cannot break."""
    return _BETWEEN_SENTENCES.sub("\n", summary).replace("\n\n", "\n").strip()


def _articles(value: Any, field: str) -> list[dict[str, Any]]:
    if isinstance(value, str):
        value = _BETWEEN_ARTICLES.split(value) if field == "document" else [value]
    if not isinstance(value, list | None):
        raise InputError(f"'{field}' must be a text or a list")
    articles = []
    for item in value or ():
        article = item if isinstance(item, Mapping) else {"text": item}
        text = article.get("text") or ""
        if not isinstance(text, str):
            raise InputError(f"each article in '{field}' must be a text, or have one as 'text'")
        if text := _LINE_BREAK.sub("\n", text).strip():
            # The times were scraped, and the user cannot mend them.
            when = when_or_never(article.get("time"))
            kept = {key: article.get(key) for key in ("id", "title", "url")}
            articles.append(kept | {"text": text, "date": when.date, "published": when.published})
    return articles


def _references(value: Any, field: str) -> list[str]:
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str | None) for text in texts):
        raise InputError(f"'{field}' must be a text or a list of texts")
    # Each summary of Multi-News opens with a dash, the remains of a byline.
    return [re.sub(r"^–\s+", "", with_line_breaks(text)) for text in texts if text]
