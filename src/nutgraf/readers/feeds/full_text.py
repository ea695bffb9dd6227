"""The articles behind a feed's teasers."""

import dataclasses
import re
import threading
import time
from collections.abc import Sequence
from functools import partial
from urllib.parse import urljoin, urlsplit

from protego import Protego

from nutgraf.core.waiting import Progress, a_few_at_a_time, no_progress
from nutgraf.core.web import LinkGuard, StatusError, fetch
from nutgraf.errors import InputError, warn
from nutgraf.readers.markup import html
from nutgraf.readers.source import Source
from nutgraf.text.languages import detect_language
from nutgraf.text.sentences import split_sentences
from nutgraf.text.tokens import tokenize
from nutgraf.text.vectors import word_vectors
from nutgraf.types.documents import Document

PAUSE_SECONDS = 1.0  # between two pages of one host
_LONGEST_PAUSE = 5.0  # seconds; a site that asks for more gets one request a run
_AGENT = "nutgraf"
_PAYWALL = re.compile(rb'"isAccessibleForFree"\s*:\s*"?false', re.IGNORECASE)
_FEWEST_NEW_SENTENCES = 2  # one could share a word with the teaser by chance


def with_full_text(teasers: Sequence[Document], progress: Progress = no_progress) -> list[Document]:
    """Each teaser with the text of its page, or as it was if the page gives no more of the
    story."""
    hosts: dict[str, _Host] = {}
    articles = []
    causes = []

    def page_of(teaser: Document) -> Source:
        guard = LinkGuard(teaser.feed_host, partial(_wait_for_turn, hosts, teaser.feed_host))
        download = fetch(teaser.url or "", guard)
        return Source(teaser.url or "", download.data, charset=download.charset)

    pages = a_few_at_a_time(page_of, teasers, "Articles", progress)
    for teaser, page in zip(teasers, pages, strict=True):
        try:
            articles.append(dataclasses.replace(teaser, text=_article(page.result(), teaser)))
        except Exception as error:  # a page that trips a library must not end the digest
            articles.append(teaser)
            causes.append(f"{teaser.url}: {error}")
    if causes:
        warn(f"kept the teaser of {len(causes)} of {len(teasers)} articles, such as {causes[0]}")
    return articles


def _article(page: Source, teaser: Document) -> str:
    """The page's text, if it goes on with the teaser's subject. That of a paywall or a bot check
    does not, in any language."""
    if _PAYWALL.search(page.data):
        raise InputError("the page is behind a paywall")
    (article,) = html.read(page)
    known = " ".join(f"{teaser.title or ''} {teaser.text}".split())
    language = detect_language([article.text])
    sentences = (" ".join(text.split()) for text in split_sentences(article.text, language))
    new_sentences = [sentence for sentence in sentences if sentence not in known]
    vectors = word_vectors(tokenize([known, *new_sentences], language))
    on_subject = (vectors[1:] @ vectors[[0]].T).nnz
    if on_subject < _FEWEST_NEW_SENTENCES or len(article.text) <= len(teaser.text):
        raise InputError("the page has no more of the story")
    return article.text


@dataclasses.dataclass
class _Host:
    """What a server allows, and when it may next be asked."""

    lock: threading.Lock = dataclasses.field(default_factory=threading.Lock)
    robots: Protego | None = None
    free_at: float = 0.0


def _wait_for_turn(hosts: dict[str, _Host], feed_host: str | None, url: str) -> None:
    """Returns when the address may be asked for. Raises `InputError` if it may not."""
    host = hosts.setdefault(urlsplit(url).netloc.lower(), _Host())
    with host.lock:
        if host.robots is None:
            host.robots = _robots(url, feed_host)
        pause = max(PAUSE_SECONDS, host.robots.crawl_delay(_AGENT) or 0)
        was_asked = host.free_at > 0
        if not host.robots.can_fetch(url, _AGENT) or (was_asked and pause > _LONGEST_PAUSE):
            raise InputError("the site's robots.txt does not allow it")
        time.sleep(max(0, host.free_at - time.monotonic()))
        host.free_at = time.monotonic() + pause


def _robots(url: str, feed_host: str | None) -> Protego:
    """As RFC 9309 has it, a file that is absent allows all, and one that cannot be had allows
    nothing."""
    try:
        download = fetch(urljoin(url, "/robots.txt"), LinkGuard(feed_host))
    except InputError as error:
        is_absent = isinstance(error, StatusError) and not error.may_pass
        return Protego.parse("" if is_absent else "User-agent: *\nDisallow: /")
    return Protego.parse(download.data.decode("utf-8-sig", "replace"))
