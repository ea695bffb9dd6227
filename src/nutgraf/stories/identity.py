"""When two articles are the same, or are versions of one."""

import re

from nutgraf.core.checksum import checksum
from nutgraf.types.documents import Document

KEY_LENGTH = 24
_WORDS_KEPT = 0.4


def fingerprint(article: Document) -> str:
    """The same for the same words, whatever the id."""
    words = [*(article.title or "").split(), "\n", *article.text.split()]
    return checksum(" ".join(words), KEY_LENGTH)


def addresses(article: Document) -> tuple[str, str | None]:
    """What the versions of one article share: the id, less the "~2" of a repeat, or the URL."""
    name = re.sub(r"~\d+\Z", "", article.id)
    return checksum(name, KEY_LENGTH), article.url and checksum(article.url, KEY_LENGTH)


def is_version(old: Document, new: Document) -> bool:
    """An id such as a row's number comes again for another article, so the words must agree too."""
    if not any(a and a == b for a, b in zip(addresses(old), addresses(new), strict=True)):
        return False
    first, second = (set(article.text.casefold().split()) for article in (old, new))
    return len(first & second) >= _WORDS_KEPT * min(len(first), len(second))
