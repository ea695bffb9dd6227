"""A web page's article, without its menus, captions and comments."""

import datetime
import re
from typing import Any

from lxml import etree

from nutgraf.errors import InputError
from nutgraf.readers.dates import date_or_none
from nutgraf.readers.markup.adverts import continuation, drop_adverts
from nutgraf.readers.markup.tables import put_back, take_data_tables
from nutgraf.readers.markup.trees import paragraphs_of, parse_html, text_of
from nutgraf.readers.metadata import first_web_address, time_or_none
from nutgraf.readers.outline import Block, assemble, with_lead_as_text
from nutgraf.readers.source import Source
from nutgraf.text.sentences import is_terminated
from nutgraf.types.documents import Document

_NOT_ARTICLE = [
    "//figcaption | //nav | //pre[.//code or @class] | //*[@role='doc-endnotes']",
    "//*[@role='note'][contains(@class, 'hatnote')]",  # a wiki's "For other uses, see"
    "//span[contains(@class, 'editsection')]",  # and the "[edit]" after its headings
    "//*[self::p or self::span or self::div][string-length(.) < 600][contains(@class, 'caption')]",
]
_IN_A_SENTENCE = ("a", "abbr", "button", "cite", "label", "mark", "small", "span", "time")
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
    drop_adverts(page)
    tables = take_data_tables(page)
    _keep_sentences_whole(page)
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
    blocks = with_lead_as_text(put_back(blocks, tables))
    # The page's own address is preferred to one with a query, which may hold a token.
    canonical = article.url if "?" in source.name else None
    url = first_web_address(canonical, source.name, article.url)
    document = assemble(
        source.name,
        blocks,
        title=article.title,
        date=published.date() if published else date_or_none(article.date),
        source=article.sitename or _host(url or ""),
        url=url,
        published=published,
    )
    return [document]


def _host(url: str) -> str | None:
    found = re.match(r"\w+://(?:[^/@]*@)?(?:www\.)?([^/:?#]*)", url)
    return found[1] if found else None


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


def _keep_sentences_whole(page: Any) -> None:
    """trafilatura drops a <time> or a <button>, and whatever has a class such as "share-price",
    even from the middle of a sentence, or of a run of paragraphs."""
    for block in page.iter("p", "li", "dd", "td", "div", "blockquote"):
        own = "".join([block.text or "", *(child.tail or "" for child in block)])
        if not (own.strip() and is_terminated(text_of(block))):
            continue
        for inner in block.xpath("*[not(.//p or self::p or self::div)]/descendant-or-self::*"):
            if inner.tag in _IN_A_SENTENCE:
                inner.tag = "a" if inner.tag == "a" else "span"
                etree.strip_attributes(inner, "class", "id", "role", "aria-hidden")
        neighbours = (block.getprevious(), block.getnext())
        in_a_run = any(other is not None and other.tag == "p" for other in neighbours)
        if block.tag == "p" and in_a_run and "caption" not in block.get("class", ""):
            block.attrib.clear()
