"""What servers send in the place of a feed or an article: a parked domain, a browser check, an
error. Such a page comes with the status 200, and must not be told as news."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from nutgraf.types.documents import Document

_FEED_SUFFIXES = (".atom", ".rdf", ".rss", ".xml")
_FEED_PATH = re.compile(
    r"/(?:feeds?|rss2?|atom)(?:\.(?:php|aspx?|cgi|json))?/?\Z|/(?:feeds|rss)/[^.]*\Z", re.IGNORECASE
)
_FEED_QUERY = re.compile(r"(?:\A|&)\w+=(?:rss2?|atom)(?:&|\Z)", re.IGNORECASE)
_FEED_HOST = re.compile(r"(?:feeds?\d?|rss)\.", re.IGNORECASE)
_SUBSTITUTE_WORDS = re.compile(
    r"domain(?: name)?(?: \S+)? (?:is|may be|might be|has) (?:for sale|parked|expired)"
    r"|buy this domain|parked (?:free|domain)"
    r"|(?:checking|verifying) (?:your browser|if the site connection)"
    r"|verify(?:ing)? (?:that )?you(?: are|'re|’re) (?:a human|human|not a (?:ro)?bot)"
    r"|(?:enable|turn on) javascript and cookies|security of your connection",
    re.IGNORECASE,
)
_LONGEST_SUBSTITUTE = 1_000  # characters; an article on such a subject is longer, or has a time
_SHORTEST_ARTICLE = 2_000  # characters; such as an encyclopedia's at /wiki/Atom


def has_feed_suffix(path: str) -> bool:
    """Of a file's name or an address."""
    name = path.partition("?")[0].lower()
    return name.removesuffix(".gz").endswith(_FEED_SUFFIXES)


def looks_like_a_feed(address: str) -> bool:
    parts = urlsplit(address)
    return bool(
        _FEED_PATH.search(parts.path)
        or _FEED_QUERY.search(parts.query)
        or _FEED_HOST.match(parts.hostname or "")
    )


def is_whole_article(documents: Sequence[Document]) -> bool:
    """Then its address only happens to look like a feed's."""
    return sum(len(document.text) for document in documents) >= _SHORTEST_ARTICLE


def is_substitute_page(documents: Sequence[Document]) -> bool:
    """For an address that could as well be an article's. Only the commonest wordings are known."""
    if len(documents) != 1:
        return False
    page = documents[0]
    if page.published or len(page.text) > _LONGEST_SUBSTITUTE:
        return False
    return bool(_SUBSTITUTE_WORDS.search(f"{page.title or ''} {page.text}"))
