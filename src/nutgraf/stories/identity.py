"""When two articles are the same, or are versions of one."""

import hashlib
import re

from nutgraf.core.documents import Document

_WORDS_KEPT = 0.4


def fingerprint(article: Document) -> str:
    """The same for the same words, whatever the id."""
    return checksum(" ".join([*(article.title or "").split(), "\n", *article.text.split()]))


def addresses(article: Document) -> tuple[str, str | None]:
    """What the versions of one article share: the id, less the "~2" of a repeat, or the URL."""
    return checksum(re.sub(r"~\d+\Z", "", article.id)), article.url and checksum(article.url)


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:24]


def is_version(old: Document, new: Document) -> bool:
    """An id such as a row's number comes again for another article, so the words must agree too."""
    if not any(a and a == b for a, b in zip(addresses(old), addresses(new), strict=True)):
        return False
    first, second = (set(article.text.casefold().split()) for article in (old, new))
    return len(first & second) >= _WORDS_KEPT * min(len(first), len(second))
