"""What servers send in the place of a feed or an article: a parked domain, a browser check, an
error. Such a page comes with the status 200, and must not be told as news."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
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


def is_named_as_a_feed(path: str, *, is_address: bool) -> bool:
    """Whether a file's name or an address says that a feed is to be found there."""
    if not is_address:
        return PurePosixPath(path.lower().removesuffix(".gz")).suffix in _FEED_SUFFIXES
    address = urlsplit(path)
    return bool(
        address.path.lower().endswith(_FEED_SUFFIXES)
        or _FEED_PATH.search(address.path)
        or _FEED_QUERY.search(address.query)
        or _FEED_HOST.match(address.hostname or "")
    )


def is_substitute_page(documents: Sequence[Document]) -> bool:
    """For an address that could as well be an article's. Only the commonest wordings are known."""
    if len(documents) != 1:
        return False
    page = documents[0]
    if page.published or len(page.text) > _LONGEST_SUBSTITUTE:
        return False
    return bool(_SUBSTITUTE_WORDS.search(f"{page.title or ''} {page.text}"))
