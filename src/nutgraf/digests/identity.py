"""When two articles are the same, or are versions of one."""

import re
from itertools import pairwise

from nutgraf.core.checksum import checksum
from nutgraf.core.privacy import without_secrets
from nutgraf.text.words import find_words, has_unspaced_script
from nutgraf.types.documents import Document

KEY_LENGTH = 24  # digits of a checksum, as state files hold them
_LEAST_SHARED_WORDS = 0.4  # of the shorter text, for an edit and not another article


def fingerprint(article: Document) -> str:
    """The same for the same words, whatever the id."""
    words = [*(article.title or "").split(), "\n", *article.text.split()]
    return checksum(" ".join(words), KEY_LENGTH)


def addresses(article: Document) -> tuple[str, str | None]:
    """What the versions of one article share: the id, less the "~2" of a repeat, or the URL."""
    name = re.sub(r"~\d+\Z", "", article.id)
    # An id that was upgraded from format 1 has its query hidden, and must still match.
    by_id = checksum(without_secrets(name), KEY_LENGTH)
    by_url = checksum(article.url, KEY_LENGTH) if article.url else None
    return by_id, by_url


def is_version(old: Document, new: Document) -> bool:
    """An id such as a row's number comes again for another article, so the words must agree too."""
    old_id, old_url = addresses(old)
    new_id, new_url = addresses(new)
    has_same_url = bool(old_url and old_url == new_url)
    if not (old_id == new_id or has_same_url):
        return False
    if old.text.strip() and new.text.strip():
        return _agree(old.text, new.text)
    return has_same_url or _agree(old.title or "", new.title or "")


def _agree(old: str, new: str) -> bool:
    old_words = _words(old)
    new_words = _words(new)
    fewest_words = min(len(old_words), len(new_words))
    return len(old_words & new_words) >= _LEAST_SHARED_WORDS * fewest_words


def _words(text: str) -> set[object]:
    """In a script without spaces, any two texts share many letters, so pairs of them count."""
    words = find_words(text.casefold())
    return set(pairwise(words) if has_unspaced_script(text) else words)
