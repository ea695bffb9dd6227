"""A web page's article, without its menus, captions and comments."""

import datetime
import re
from typing import Any

from nutgraf.errors import InputError
from nutgraf.readers.dates import date_or_none
from nutgraf.readers.markup.adverts import continuation, drop_adverts
from nutgraf.readers.markup.trees import paragraphs_of, parse_html, text_of
from nutgraf.readers.metadata import first_web_address, time_or_none
from nutgraf.readers.outline import Block, assemble
from nutgraf.readers.source import Source
from nutgraf.text.sentences import is_terminated
from nutgraf.types.documents import Document

_NOT_ARTICLE = [
    "//figcaption | //nav | //pre | //*[@role='doc-endnotes']",
    "//*[self::p or self::span or self::div][string-length(.) < 600]["
    + " or ".join(
        f"contains(@class, '{word}')" for word in ("caption", "credit", "consent", "cookie")
    )
    + "]",
]
_PUBLISHED = re.compile(
    r"(?:\w+[:.])*(?:published_time|date_?published|pub(?:lish|lication)?[_-]?date|date|issued)",
    re.IGNORECASE,
)
_PUBLISHED_IN_JSON = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')


def read(source: Source) -> list[Document]:
    import trafilatura

    page = parse_html(source.text())
    if page.xpath("//meta[@name='generator'][@content='nutgraf']"):
        raise InputError("a page that nutgraf made, not an article")
    published = _published(page)
    _keep_times_in_sentences(page)
    drop_adverts(page)
    article: Any = trafilatura.bare_extraction(
        page,
        include_comments=False,
        with_metadata=True,
        prune_xpath=_NOT_ARTICLE,
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if article is None:
        raise InputError("no article found in the page")
    blocks = []
    for element in article.body:
        level = int(element.get("rend", "h2")[-1]) if element.tag == "head" else 0
        blocks += [Block(text, level) for text in paragraphs_of(element)]
    blocks += continuation(page, blocks)
    if blocks and (blocks[0].level == 1 or blocks[0].text == article.title):
        article.title = blocks.pop(0).text
    url = first_web_address(source.name, article.url)
    host = re.match(r"\w+://(?:[^/@]*@)?(?:www\.)?([^/:?#]*)", url or "")
    outlet = article.sitename or (host[1] if host else None)
    date = published.date() if published else date_or_none(article.date)
    return [
        assemble(
            source.name, blocks, article.title, date, source=outlet, url=url, published=published
        )
    ]


def _published(page: Any) -> datetime.datetime | None:
    """trafilatura gives the day alone."""
    stamps = [
        element.get("content") or element.get("datetime")
        for element in page.iter("meta", "time")
        if "pubdate" in element.attrib
        or any(
            _PUBLISHED.fullmatch(element.get(key, "")) for key in ("property", "name", "itemprop")
        )
    ]
    for script in page.xpath("//script[@type='application/ld+json']"):
        stamps += _PUBLISHED_IN_JSON.findall(script.text or "")[:1]
    return next(filter(None, map(time_or_none, stamps)), None)


def _keep_times_in_sentences(page: Any) -> None:
    """trafilatura drops a <time>, even from "on <time>Tuesday</time>"."""
    for time in list(page.iter("time")):
        block = next(time.iterancestors("p", "li"), None)
        if block is not None and is_terminated(text_of(block)):
            time.tag = "span"
